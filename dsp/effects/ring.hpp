#pragma once

#include "dsp/effects/chunk.hpp"

#include <array>
#include <cstddef>
#include <vector>

namespace throng::dsp {

inline constexpr int kMaxTapRadius = 8;
/// Enough for 192 kHz.
inline constexpr int kMaxTapSpacing = 4;
inline constexpr int kMaxTapReach = kMaxTapRadius * kMaxTapSpacing;

/// A place to read a `Ring`, with a gain and a symmetric low-pass. The filter needs no state and
/// delays nothing, so a crossfade between two taps can change all three.
struct Tap {
  int age = 0;
  int radius = 0;
  int spacing = 1;
  /// From the centre outward.
  std::array<float, kMaxTapRadius + 1> weights{};

  constexpr int reach() const noexcept { return radius * spacing; }
  bool operator==(const Tap&) const = default;
};

/// `line` is what `Ring::add_line` gave.
inline Tap plain_tap(int line, int delay, float gain) noexcept {
  return {.age = line + delay, .weights = {gain}};
}

/// It loses about `nepers * (f / 1 kHz)^2` more at frequency f, as air does. Its radius limits
/// that, and is kept out of the newest chunk, which a feedback path has yet to write.
Tap damped_tap(int line, int delay, float gain, double nepers, int sample_rate) noexcept;

/// One circular buffer that holds all the delay lines of an effect, end to end. A line is written
/// at a fixed age, and its audio grows older from there.
class Ring {
 public:
  /// Returns the age at which to write the line.
  int add_line(int longest_delay) noexcept;
  /// Once the lines are added.
  void allocate();

  /// From here a chunk can be written, or a chunk and a tap's reach on both sides read.
  float* at(int age) noexcept { return memory_.front().data() + index_of(age); }
  /// Between writing and reading.
  void publish() noexcept {
    std::copy_n(memory_.begin(), kSpareChunks, memory_.end() - kSpareChunks);
  }
  void advance() noexcept { now_ += kChunkFrames; }

  /// Silences the ages from `youngest` to `oldest`.
  void erase(int youngest, int oldest) noexcept;
  void clear() noexcept;

 private:
  /// The start is repeated after the end, so that no read has to wrap.
  static constexpr int kSpareChunks = 1 + 2 * kMaxTapReach / kChunkFrames;

  std::size_t index_of(int age) const noexcept {
    return (now_ - static_cast<unsigned>(age)) & mask_;
  }

  std::vector<Chunk> memory_;
  int used_ = 0;
  unsigned mask_ = 0;
  unsigned now_ = 0;
};

}  // namespace throng::dsp
