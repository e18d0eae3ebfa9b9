#pragma once

#include <cmath>
#include <numbers>

namespace throng::dsp {

inline constexpr float kNepersPerDb = std::numbers::ln10_v<float> / 20;

inline float db_to_gain(float db) noexcept { return std::exp(db * kNepersPerDb); }
inline float gain_to_db(float gain) noexcept { return std::log(gain) / kNepersPerDb; }

/// What is left of a decay with this time constant after `frames`.
inline float decay_over(int frames, double time_constant_frames) noexcept {
  return time_constant_frames > 0 ? static_cast<float>(std::exp(-frames / time_constant_frames))
                                  : 0;
}

}  // namespace throng::dsp
