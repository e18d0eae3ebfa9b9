#include "dsp/effects/echoing.hpp"

#include <cmath>

namespace throng::dsp {
namespace {

/// The magnitude of a chunk: one sample at -120 dBFS, or all of them at -150.
constexpr float kQuiet = 1e-6f;

}  // namespace

int EchoingEffect::frames_in(Seconds time) const noexcept {
  return static_cast<int>(std::lround(time.count() * format_.sample_rate));
}

void EchoingEffect::aim(Ramp<Straight>& ramp, float value, bool at_once) const noexcept {
  ramp.aim(value, at_once ? 0 : glide_frames(format_.sample_rate));
}

void EchoingEffect::aim_mix(float wet, float dry, bool at_once) noexcept {
  aim(wet_gain_, wet, at_once);
  aim(dry_gain_, dry, at_once);
}

void EchoingEffect::allocate(const EffectFormat& format) {
  format_ = format;
  kernels_ = effect_kernels_for(format.simd);
  allocate_lines();
  forget();
}

void EchoingEffect::forget() noexcept {
  clear_lines();
  wet_ = {};
  holds_audio_ = false;
}

void EchoingEffect::make_wet(const EffectBlock& chunk) noexcept {
  float input = 0;
  for (int i = 0; i < chunk.channels; ++i) input += kernels_.magnitude(chunk.channel(i).data());
  if (input == 0 && !holds_audio_) return;

  holds_audio_ = true;
  const float written = echo(chunk, wet_);
  quiet_frames_ = input == 0 && written < kQuiet ? quiet_frames_ + kChunkFrames : 0;
  // NaN would go round for ever.
  if (quiet_frames_ > reach_frames() || !std::isfinite(input + written)) forget();
}

bool EchoingEffect::render(const EffectBlock& block) noexcept {
  for (int frame = 0; frame < block.frames; frame += kChunkFrames) {
    const EffectBlock chunk{block.first + frame, block.stride, block.channels, kChunkFrames};
    make_wet(chunk);
    const Sweep dry = next_sweep(dry_gain_);
    const Sweep wet = next_sweep(wet_gain_);
    for (int i = 0; i < chunk.channels; ++i) {
      kernels_.blend(chunk.channel(i).data(), dry, wet_[static_cast<std::size_t>(i)].data(), wet);
    }
  }
  return holds_audio_;
}

}  // namespace throng::dsp
