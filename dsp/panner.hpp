#pragma once

#include "dsp/block.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::dsp {

/// A gain for each channel, in WAV order.
using SpeakerGains = std::array<StereoGain, kMaxPairs>;

/// Where a sound comes from, in the plane of the speakers. At length 1 it is a point; shorter, it
/// is spread wider, and at 0 it is in all speakers alike.
struct Bearing {
  float right = 0;
  float front = 0;
};

// Both keep the power at 1.

/// The same as `pan_gains` with the pan in proportion to the angle. Behind mirrors in front.
inline StereoGain stereo_gains(Bearing bearing) noexcept {
  // Rounding must not leave a trace in the far speaker.
  const float half = std::clamp(bearing.right * 0.5000005f, -0.5f, 0.5f);
  return {std::sqrt(0.5f - half), std::sqrt(0.5f + half)};
}

/// For 6 or 8 channels: between the two nearest speakers, and never in the LFE.
SpeakerGains surround_gains(Bearing bearing, int channels) noexcept;

}  // namespace throng::dsp
