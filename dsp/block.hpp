#pragma once

#include <array>
#include <cstddef>
#include <vector>

namespace throng::dsp {

/// The widest vector, in floats. It is also the step at which dynamics measure and change gain.
inline constexpr int kGroupFrames = 16;
inline constexpr int kMaxBlockFrames = 1024;
/// Vector code may read this many floats past the last that it needs, and rewrite half as many
/// unchanged. Every buffer that it is given has that many finite values to spare.
inline constexpr int kPadding = 2 * kGroupFrames;

using StereoGain = std::array<float, 2>;

/// Frame n is scaled by `start + n * slope`.
struct GainRamp {
  StereoGain start{};
  StereoGain slope{};

  static GainRamp between(StereoGain from, StereoGain to, int frames) noexcept {
    if (from == to) return {from, {}};
    const float per_frame = 1.0f / static_cast<float>(frames);
    return {from, {(to[0] - from[0]) * per_frame, (to[1] - from[1]) * per_frame}};
  }
  StereoGain at(int frame) const noexcept {
    const auto n = static_cast<float>(frame);
    return {start[0] + n * slope[0], start[1] + n * slope[1]};
  }
  GainRamp from(int frame) const noexcept { return {at(frame), slope}; }
};

/// A view of two planar channels.
struct Stereo {
  float* left;
  float* right;

  Stereo from(int frame) const noexcept { return {left + frame, right + frame}; }
};

/// Zeroed, padded floats that start on a cache line.
class Buffer {
 public:
  explicit Buffer(int frames)
      : lines_(static_cast<std::size_t>((frames + kPadding + kGroupFrames - 1) / kGroupFrames)) {}

  float* data() noexcept { return reinterpret_cast<float*>(lines_.data()); }

 private:
  struct alignas(kGroupFrames * sizeof(float)) Line {
    std::array<float, kGroupFrames> samples;
  };
  std::vector<Line> lines_;
};

class StereoBuffer {
 public:
  explicit StereoBuffer(int frames) : left_(frames), right_(frames) {}

  Stereo view() noexcept { return {left_.data(), right_.data()}; }

 private:
  Buffer left_;
  Buffer right_;
};

inline constexpr int kMaxPairs = 4;

/// A view of a bus's planar channels, in WAV order.
struct Block {
  float* first;
  /// From one channel to the next.
  int stride;
  int pairs;

  float* channel(int index) const noexcept { return first + std::ptrdiff_t{index} * stride; }
  Stereo pair(int index) const noexcept { return {channel(2 * index), channel(2 * index + 1)}; }
  Block from(int frame) const noexcept { return {first + frame, stride, pairs}; }
};

class BlockBuffer {
 public:
  BlockBuffer(int frames, int pairs)
      : stride_((frames + kPadding + kGroupFrames - 1) & -kGroupFrames),
        pairs_(pairs),
        samples_(2 * pairs * stride_) {}

  Block view() noexcept { return {samples_.data(), stride_, pairs_}; }

 private:
  int stride_;
  int pairs_;
  Buffer samples_;
};

}  // namespace throng::dsp
