#pragma once

#include "dsp/kernels.hpp"

#include <array>
#include <span>

namespace throng::dsp {

/// The prefilter spreads a frame no farther than this to each side.
inline constexpr int kPrefilterReach = 40;

/// Turns samples into the values that the kernel reads. It is the inverse of the kernel's weights
/// on a frame, so that interpolating at whole positions gives the samples back. The values do not
/// depend on how the input is cut into blocks, or on the instruction set.
class Prefilter {
 public:
  static constexpr int kMostFrames = 1024;

  /// It starts after silence.
  explicit Prefilter(int channels) : channels_(channels) {}

  /// Writes as many values as it is given frames, each `kPrefilterReach` behind its input. The
  /// outputs need `kPadding` to spare.
  void run(std::span<const float> interleaved, std::array<float*, 2> out) noexcept;
  /// Silence for long enough that all ringing comes out.
  std::span<const float> silence() const noexcept;

 private:
  static constexpr int kHistory = 2 * kPrefilterReach;

  Kernels kernels_ = kernels_for();
  int channels_;
  std::array<std::array<float, kHistory>, 2> history_{};
};

}  // namespace throng::dsp
