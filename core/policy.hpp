#pragma once

#include <throng/settings.hpp>

#include <bit>
#include <cstddef>
#include <cstdint>

// Who gives way to whom, as pure functions. `Seating` applies them to the question "may it
// exist?", and `Ranking` to "is it mixed now?".

namespace throng::core {

/// A priority above a level, so that one comparison orders by both.
using Weight = std::uint32_t;

/// `level` is finite and not negative; the bits of such floats order as the floats do.
constexpr Weight weigh(std::uint8_t priority, float level) noexcept {
  return Weight{priority} << 24 | std::bit_cast<std::uint32_t>(level) >> 7;
}

/// A voice's standing under one limit.
struct Claim {
  Weight weight;
  std::uint32_t slot;
  /// Rises with each play.
  std::uint64_t serial;

  /// True if this one gives way first. On a tie the older one does.
  constexpr bool operator<(const Claim& other) const noexcept {
    // Without branches: in a heap the answer is a coin toss.
    return static_cast<bool>(
        static_cast<int>(weight < other.weight) |
        (static_cast<int>(weight == other.weight) & static_cast<int>(serial < other.serial)));
  }
};

/// What a voice has to offer, each including its whole chain of gains.
struct Worth {
  /// The peak of all that it has left to play.
  float remaining;
  /// Its loudness just ahead.
  float audibility;
  /// From the nearest listener.
  float distance;
};

constexpr float level_under(WhenFull rule, Worth worth) noexcept {
  if (rule == WhenFull::quietest) return worth.remaining;
  if (rule == WhenFull::farthest) return 1 / (worth.distance + 1e-6f);
  return rule == WhenFull::virtualize ? worth.audibility : 0;
}

/// True if a voice that loses its place under the rule lives on unmixed instead of ending.
constexpr bool spares(WhenFull rule, bool loops) noexcept {
  return rule == WhenFull::virtualize || (rule == WhenFull::quietest && loops);
}

/// Priorities above this may use the places that the queue keeps back.
inline constexpr int kOrdinaryPriority = 128;

/// -90 dBFS. A voice with nothing louder just ahead is virtual whatever the budget.
inline constexpr float kInaudible = 3.1623e-5f;

/// 2 dB. Without a margin, a voice at the edge of the budget would fade in and out on every tick.
inline constexpr float kIncumbentMargin = 1.259f;

/// For this long, a voice that the budget has made virtual displaces no other of its priority.
inline constexpr Seconds kHoldTime{0.05};

/// With more virtual voices than this, looking at each on every tick would cost as much as mixing.
/// Those that cannot win by priority then challenge the real ones only once in this period, which
/// is well within their view ahead.
inline constexpr std::size_t kCrowd = 1024;
inline constexpr Seconds kCrowdReviewPeriod{0.015};

/// How often the voices that a limit has spared try for their places again.
inline constexpr Seconds kBenchReviewPeriod{0.02};

/// One-shots of a sound that start this soon after the first are one stack.
inline constexpr Seconds kStackWindow{0.01};

}  // namespace throng::core
