#pragma once

#include <throng/mixer.hpp>
#include <throng/offline.hpp>

#include "tests/support/signals.hpp"

namespace throng::test {

/// On a bus with no compressor, so that a quiet sound comes out as it went in.
inline Sound add_stereo(Mixer& mixer, std::span<const float> stereo, bool loop = false) {
  const auto clip = Clip::from_samples(stereo, {mixer.config().sample_rate, 2});
  return mixer.add_sound(*clip, {.bus = Bus::ui, .loop = loop});
}

/// No stretch of it is like another, and its first frame is as loud as the rest.
inline Samples stereo_noise(std::size_t frames) { return noise(0.4f, 2 * frames); }

/// The first `frames` frames that a device should get when `stereo` is played at once.
inline Samples mix_of(std::span<const float> stereo, std::size_t frames) {
  Mixer mixer;
  mixer.play(add_stereo(mixer, stereo));
  Samples mix(2 * frames);
  mixer.render(mix);
  return mix;
}

/// Plays the samples as they are, in all of the mixer's channels, LFE included. They are
/// interleaved, and start with the next tick.
inline void inject(Mixer& mixer, Samples samples) {
  struct Source final : Effect {
    void process(const EffectBlock& block) noexcept override {
      for (int i = 0; i < block.frames * block.channels && next < samples.size(); ++i) {
        block.channel(i % block.channels)[i / block.channels] = samples[next++];
      }
    }
    Samples samples;
    std::size_t next = 0;
  };
  const auto source = std::make_shared<Source>();
  source->samples = std::move(samples);
  static_cast<void>(mixer.add_bus({.effects = {{source}}}));
}

/// A tick hook that the next tick will retire. It shows when `collect` has destroyed it.
inline std::weak_ptr<int> leave_garbage(Mixer& mixer) {
  auto token = std::make_shared<int>();
  mixer.set_tick_hook([token](std::int64_t) {});
  render_offline(mixer, 1);
  mixer.set_tick_hook({});
  return token;
}

}  // namespace throng::test
