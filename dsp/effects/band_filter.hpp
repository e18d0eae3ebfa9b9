#pragma once

#include <throng/effect_settings.hpp>

#include "dsp/effects/effect_kernels.hpp"

#include <array>

namespace throng::dsp {

/// One band on every channel. It is a trapezoidal state-variable filter, which has the response of
/// a bilinear biquad, but stays precise at low cutoffs and quiet while they move.
class BandFilter {
 public:
  BandFilter() = default;
  BandFilter(const EffectKernels& kernels, int sample_rate) noexcept
      : kernels_(kernels), sample_rate_(sample_rate) {}

  void aim(const EqBand& band, bool at_once) noexcept;
  /// Returns false if it has rung out on every channel.
  bool process(const EffectBlock& block) noexcept;
  void forget() noexcept { states_ = {}; }

 private:
  bool moving() const noexcept { return hz_.moving() || gain_db_.moving() || q_.moving(); }
  EqBand present() const noexcept { return {shape_, hz_.value(), gain_db_.value(), q_.value()}; }
  void glide(const EffectBlock& block, int first_frame) noexcept;

  EffectKernels kernels_{};
  int sample_rate_ = 0;
  EqShape shape_ = EqShape::peak;
  Ramp<Geometric> hz_;
  Ramp<Straight> gain_db_;
  Ramp<Geometric> q_;
  FilterStride stride_;
  bool stride_is_stale_ = true;
  std::array<FilterState, kMaxEffectChannels> states_{};
};

}  // namespace throng::dsp
