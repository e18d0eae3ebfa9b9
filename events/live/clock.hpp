#pragma once

#include <throng/mixer.hpp>

#include <cmath>
#include <cstdint>
#include <limits>

namespace throng::events {

/// Later than any frame, with room to add to it.
inline constexpr std::int64_t kNever = std::numeric_limits<std::int64_t>::max() / 2;

/// The frames of the mixer's clock that are about to be mixed.
struct Tick {
  std::int64_t start = 0;
  /// Exclusive.
  std::int64_t end = 0;
  std::int64_t frames() const noexcept { return end - start; }
};

/// Clamped as every duration is. NaN is none.
inline std::int64_t frames_in(Seconds duration, const Mixer& mixer) noexcept {
  return std::llround(kDurationSecondsRange.clamp(duration.count()) * mixer.config().sample_rate);
}

inline Seconds duration_of(std::int64_t frames, const Mixer& mixer) noexcept {
  return Seconds(static_cast<double>(frames) / mixer.config().sample_rate);
}

}  // namespace throng::events
