#pragma once

#include "dsp/effects/effect_kernels.hpp"
#include "dsp/effects/effects.hpp"

#include <array>

namespace throng::dsp {

/// What the delay and the reverb share: they add a wet signal to the dry one, a chunk at a time,
/// and end once their lines have been quiet for as long as they reach back.
class EchoingEffect : public BuiltinEffect {
 protected:
  using BuiltinEffect::BuiltinEffect;
  using Wet = std::array<Chunk, kMaxEffectChannels>;

  const EffectKernels& kernels() const noexcept { return kernels_; }
  const EffectFormat& format() const noexcept { return format_; }
  int frames_in(Seconds time) const noexcept;
  void aim(Ramp<Straight>& ramp, float value, bool at_once) const noexcept;
  void aim_mix(float wet, float dry, bool at_once) noexcept;

 private:
  virtual void allocate_lines() = 0;
  /// Fills `wet`, and returns the magnitude of what went into the lines.
  virtual float echo(const EffectBlock& chunk, Wet& wet) noexcept = 0;
  virtual int reach_frames() const noexcept = 0;
  virtual void clear_lines() noexcept = 0;

  void allocate(const EffectFormat& format) final;
  bool render(const EffectBlock& block) noexcept final;
  void forget() noexcept final;
  void make_wet(const EffectBlock& chunk) noexcept;

  Wet wet_{};
  EffectKernels kernels_{};
  EffectFormat format_;
  Ramp<Straight> wet_gain_;
  Ramp<Straight> dry_gain_;
  bool holds_audio_ = false;
  int quiet_frames_ = 0;
};

}  // namespace throng::dsp
