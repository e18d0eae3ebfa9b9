#pragma once

#include <throng/simd.hpp>

#include "dsp/block.hpp"

#include <array>
#include <cstdint>

namespace throng::dsp {

/// A position or a step in frames, with 32 bits of fraction. Integer arithmetic never drifts, and
/// takes a virtual voice to the same place as a real one.
using Fixed = std::int64_t;
inline constexpr int kFractionBits = 32;
inline constexpr Fixed kOneFrame = Fixed{1} << kFractionBits;
/// Past this the kernel would alias below 18 kHz, and outrun the frames that one pass loads.
inline constexpr Fixed kMaxKernelStep = kOneFrame * 5 / 4;

constexpr Fixed to_fixed(std::int64_t frames) noexcept { return frames * kOneFrame; }
constexpr std::int64_t whole_frames(Fixed position) noexcept { return position >> kFractionBits; }

/// Prefiltered audio to interpolate.
struct Reading {
  /// Each points at the first tap of the first output. Mono has no second.
  std::array<const float*, 2> channels{};
  std::uint32_t fraction = 0;
  /// At most `kMaxKernelStep`.
  Fixed step = 0;
};

/// A symmetric filter whose taps are `spacing` frames apart.
struct SparseFir {
  /// From the centre outward.
  std::array<float, 3> taps{};
  int spacing = 1;

  constexpr int reach() const noexcept { return taps[2] != 0 ? 2 * spacing : spacing; }
};

/// Two poles, laid out for a group of frames at a time. A high-pass is the input less what it
/// removes: fed with the highs themselves, low poles would blow up their rounding errors.
struct TwoPole {
  /// The poles get this much of `x[0] + 2 x[-1] + x[-2]`,
  float of_sum = 0;
  /// and this much of `x[0] - x[-2]`.
  float of_difference = 0;
  /// The result is taken from the input.
  bool subtracts = false;
  /// Times `response`: how the output goes on from a last step of 1.
  float of_slope = 0;
  /// A group of zeros, then the poles' impulse response.
  std::array<float, 2 * kGroupFrames> response{};
  /// How the output departs from a steady 1.
  std::array<float, kGroupFrames> of_level{};
};

struct TwoPoleState {
  /// The older first.
  std::array<float, 2> inputs{};
  /// The poles' last output, and the step that led to it.
  float level = 0;
  float slope = 0;
};

struct Levels {
  std::array<float, 2> peak{};
  /// The sum of squares.
  std::array<float, 2> energy{};
};

/// The vector code for one instruction set. A `block` is a whole number of groups.
struct Kernels {
  Simd simd;

  /// Interpolates and adds to `out`. Mono goes to both sides.
  void (*mix)(const Reading& in, int frames, const GainRamp& gain, Stereo out);
  /// Interpolates the first channel into `out`.
  void (*interpolate)(const Reading& in, int frames, float* out);
  /// Halves the rate in place: output n stands where input `2n + kHalfBandReach` did.
  void (*decimate)(float* samples, int frames_out, float* scratch);
  /// `in` is read as far as the filter reaches. The result is the same on every instruction set.
  void (*sparse_fir)(const float* in, int frames, const SparseFir& fir, float* out);

  /// In place, on a block. It overwrites the two floats before `samples`.
  void (*two_pole)(float* samples, int frames, const TwoPole& filter, TwoPoleState& state,
                   float* scratch);

  void (*add)(Stereo in, int frames, const GainRamp& gain, Stereo out);
  /// Scales in place, and measures the result.
  Levels (*scale)(Stereo block, int frames, const GainRamp& gain);
  /// The largest magnitude in each group, over both channels.
  void (*group_peaks)(Stereo block, int frames, float* peaks);
  /// Scales group n from `gains[n]` to `gains[n + 1]`, then clips at `ceiling`.
  void (*scale_groups)(Stereo block, int frames, const float* gains, float ceiling);
  void (*interleave)(Stereo block, int frames, float* out);
};

/// The widest that the processor runs and that is no wider than `cap`.
Kernels kernels_for(Simd cap = Simd::avx512);

}  // namespace throng::dsp
