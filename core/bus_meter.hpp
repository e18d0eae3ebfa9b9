#pragma once

#include <throng/status.hpp>

#include "dsp/kernels.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <span>

namespace throng::core {

/// The falling peak and RMS of each channel of a bus. Audio thread.
class BusMeter {
 public:
  /// -140 dBFS.
  static constexpr float kFloor = 1e-7f;

  /// Takes a tick's levels, by pair, and fills in the meter. True if all is at zero.
  bool update(std::span<const dsp::Levels> pairs, int frames, float decay, Meter& meter) noexcept {
    bool at_zero = true;
    for (std::size_t channel = 0; channel < 2 * pairs.size(); ++channel) {
      const dsp::Levels& levels = pairs[channel / 2];
      const float power = levels.energy[channel % 2] / static_cast<float>(frames);
      peak_[channel] = std::max(levels.peak[channel % 2], peak_[channel] * decay);
      // Power falls twice as fast as the amplitude that is shown.
      power_[channel] = power + (power_[channel] - power) * decay * decay;
      if (peak_[channel] < kFloor) peak_[channel] = power_[channel] = 0;
      meter.peak[channel] = peak_[channel];
      meter.rms[channel] = std::sqrt(power_[channel]);
      at_zero &= peak_[channel] == 0;
    }
    return at_zero;
  }

 private:
  std::array<float, kMaxChannels> peak_{};
  std::array<float, kMaxChannels> power_{};
};

}  // namespace throng::core
