#pragma once

#include "core/dimensions.hpp"
#include "core/voice.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace throng::core {

/// Answers "is it mixed now?": the best `max_voices` tracks are real. Audio thread.
class Ranking {
 public:
  explicit Ranking(const Dimensions& dimensions);

  struct Result {
    /// Slots that were real, and have nothing audible left to cut.
    std::span<const std::uint32_t> silenced;
    /// Slots that were real, and have lost their places to better ones.
    std::span<const std::uint32_t> outranked;
    int real;
  };

  /// Sets each track's `real`. `bus_gains` is by bus index. The result lasts until the next call.
  Result rank(std::span<Track> tracks, std::span<const float> bus_gains,
              std::span<const float> space_gains) noexcept;

 private:
  /// A weight above a track's index, so no two are equal.
  using Key = std::uint64_t;

  std::span<Key> choose(std::span<Key> keys, std::size_t incumbents, Key weakest) const noexcept;

  std::size_t budget_;
  std::uint8_t hold_ticks_;
  int crowd_review_ticks_;
  int ticks_to_review_ = 0;
  /// As of the last tick. -1 if the budget was not full.
  int lowest_real_priority_ = -1;
  std::vector<Key> keys_;
  std::vector<Key> incumbents_;
  std::vector<std::uint32_t> silenced_;
  std::vector<std::uint32_t> outranked_;
};

}  // namespace throng::core
