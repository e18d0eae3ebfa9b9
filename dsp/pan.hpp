#pragma once

#include "dsp/block.hpp"

#include <cmath>
#include <numbers>

namespace throng::dsp {

/// Constant power. In the centre, mono is 3 dB down on each side and stereo is unchanged.
inline StereoGain pan_gains(float pan, int channels) noexcept {
  constexpr float kCentre = 1 / std::numbers::sqrt2_v<float>;
  if (pan == 0) return channels == 1 ? StereoGain{kCentre, kCentre} : StereoGain{1, 1};
  constexpr float kEighthTurn = std::numbers::pi_v<float> / 4;
  const float scale = channels == 1 ? 1 : 1 / kCentre;
  return {scale * std::sin((1 - pan) * kEighthTurn), scale * std::sin((1 + pan) * kEighthTurn)};
}

}  // namespace throng::dsp
