#pragma once

#include <throng/ranges.hpp>

#include <algorithm>
#include <chrono>
#include <cstdint>

// Audio time against the steady clock. The caller reads the clock, so tests need not wait for it.

namespace throng::backends {

using TimePoint = std::chrono::steady_clock::time_point;

inline constexpr Range<int> kBlockFramesRange{32, 8192};

/// Exact to a nanosecond, and safe from overflow for centuries.
constexpr std::chrono::nanoseconds duration_of(std::int64_t frames, int sample_rate) noexcept {
  return std::chrono::seconds(frames / sample_rate) +
         std::chrono::nanoseconds(frames % sample_rate * 1'000'000'000 / sample_rate);
}

/// Says when each block is due. It counts frames from one origin, so no rounding adds up.
class Pacer {
 public:
  /// Enough for a busy scheduler or a coarse timer. More would be heard as a rush.
  static constexpr std::chrono::milliseconds kMaxCatchUp{100};

  Pacer(int sample_rate, TimePoint start) noexcept : sample_rate_(sample_rate), origin_(start) {}

  /// Counts a block that was delivered at `now`, and gives the time for the next.
  TimePoint advance(int frames, TimePoint now) noexcept {
    if (now - due() > kMaxCatchUp) *this = Pacer(sample_rate_, now);
    frames_ += frames;
    return due();
  }

 private:
  TimePoint due() const noexcept { return origin_ + duration_of(frames_, sample_rate_); }

  int sample_rate_;
  TimePoint origin_;
  std::int64_t frames_ = 0;
};

/// Spots a device that takes audio far faster than it could play it. That is the only sign that
/// RtAudio gives of a dead PulseAudio.
class RunawayDetector {
 public:
  /// More than any device takes at once to fill its buffers.
  static constexpr std::chrono::seconds kMaxBurst{1};

  /// Counts a block that was asked for at `now`.
  bool is_runaway(std::chrono::nanoseconds block, TimePoint now) noexcept {
    // The backlog drains at twice real time, so a device whose clock is fast builds none up.
    const auto drained = std::min<std::chrono::nanoseconds>(2 * (now - last_), backlog_);
    last_ = now;
    backlog_ -= drained;
    const bool runaway = backlog_ > kMaxBurst;
    backlog_ += block;
    return runaway;
  }

 private:
  TimePoint last_{};
  std::chrono::nanoseconds backlog_{};
};

}  // namespace throng::backends
