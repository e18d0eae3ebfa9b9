#pragma once

#include "dsp/kernels.hpp"

#include <array>
#include <cstdint>

namespace throng::dsp {

/// A two-pole Butterworth low-pass or high-pass, whose cutoff can be thrown about without a click.
/// Cutoffs are in cycles a frame.
class VoiceFilter {
 public:
  enum class Pass : std::uint8_t { low, high };

  /// After silence. It is off at the cutoff `open`, and beyond.
  void start(Pass pass, float open, float cutoff) noexcept;

  bool is_on() const noexcept { return cutoff_ != open_; }
  /// False if `process` would do nothing.
  bool is_needed(float cutoff) const noexcept { return is_on() || bounded(cutoff) != open_; }

  /// In place, on whole groups of one or two channels. Each needs two floats to spare before it.
  void process(const Kernels& kernels, Stereo block, int channels, int frames,
               float cutoff) noexcept;

 private:
  float bounded(float cutoff) const noexcept;
  void design() noexcept;

  Pass pass_ = Pass::low;
  float open_ = 0;
  float cutoff_ = 0;
  std::array<TwoPoleState, 2> states_{};
  TwoPole filter_;
};

}  // namespace throng::dsp
