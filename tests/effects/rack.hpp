#pragma once

#include <throng/effect_settings.hpp>

#include "tests/dsp/each_simd.hpp"

#include <algorithm>
#include <vector>

namespace throng::test {

using Channels = std::vector<Samples>;

inline Samples impulse(std::size_t frames) {
  Samples samples(frames);
  samples[0] = 1;
  return samples;
}

/// One effect, run as a bus runs it. Its blocks have no padding, so a sanitizer sees any overrun.
class Rack {
 public:
  Rack(const EffectSettings& settings, const EffectFormat& format)
      : settings_(settings), format_(format), effect_(make_effect(settings)) {
    effect_->prepare(format);
  }

  Effect* operator->() { return effect_.get(); }
  void set(std::string_view key, float value, int band = 0) {
    effect_->set_parameter(find_parameter(settings_, key, band).value(), value);
  }

  /// The length is rounded up to a multiple of 32.
  Channels run(Channels audio) {
    const std::size_t length = (audio[0].size() + 31) / 32 * 32;
    audio.resize(static_cast<std::size_t>(format_.channels));
    for (Samples& channel : audio) channel.resize(length);
    for (std::size_t at = 0; at < length; at += format_.max_frames) {
      const int frames = std::min(format_.max_frames, static_cast<int>(length - at));
      Samples block(audio.size() * frames);
      const EffectBlock view{block.data(), frames, format_.channels, frames};
      for (int i = 0; i < view.channels; ++i)
        std::copy_n(&audio[i][at], frames, view.channel(i).begin());
      effect_->process(view);
      for (int i = 0; i < view.channels; ++i) std::ranges::copy(view.channel(i), &audio[i][at]);
    }
    return audio;
  }
  /// With the other channels silent.
  Samples left(Samples input) { return run({std::move(input)})[0]; }

 private:
  EffectSettings settings_;
  EffectFormat format_;
  std::shared_ptr<Effect> effect_;
};

}  // namespace throng::test
