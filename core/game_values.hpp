#pragma once

#include <throng/name.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <limits>

namespace throng::core {

/// The values that the game has given its parameters, for a mixer or one emitter. Any thread
/// overwrites them, and the audio thread reads the latest. Times are counts of ticks, which wrap.
template <std::size_t kCapacity>
class GameValues {
 public:
  /// `value` is not NaN. False if there is no room.
  bool set(GameParameter parameter, float value, std::uint32_t now, std::uint32_t ticks) noexcept {
    for (std::size_t probe = 0; probe < kCapacity; ++probe) {
      Cell& cell = cells_[(parameter.hash + probe) % kCapacity];
      std::uint64_t name = cell.name.load(std::memory_order_relaxed);
      if (name == 0 && cell.name.compare_exchange_strong(name, parameter.hash)) {
        name = parameter.hash;
      }
      if (name != parameter.hash) continue;
      const Fade old = cell.load();
      // A game may repeat a call on every frame, and that can only hasten its fade.
      if (old.to.value == value && old.ticks_left(now) <= ticks) return true;
      cell.from.store({old.at(now, old.to.value), now}, std::memory_order_relaxed);
      cell.to.store({value, now + ticks}, std::memory_order_release);
      return true;
    }
    return false;
  }

  /// At the end of the tick `now`. Sets `moving` if the value is then still on its way.
  float value(GameParameter parameter, float if_unset, std::uint32_t now,
              bool& moving) const noexcept {
    for (std::size_t probe = 0; probe < kCapacity; ++probe) {
      const Cell& cell = cells_[(parameter.hash + probe) % kCapacity];
      const std::uint64_t name = cell.name.load(std::memory_order_relaxed);
      if (name == 0) break;
      if (name != parameter.hash) continue;
      const Fade fade = cell.load();
      if (std::isnan(fade.to.value)) break;
      moving |= fade.ticks_left(now + 1) > 0;
      return fade.at(now + 1, if_unset);
    }
    return if_unset;
  }

  void clear() noexcept {
    for (Cell& cell : cells_) {
      cell.name.store(0, std::memory_order_relaxed);
      cell.to.store(kUnset, std::memory_order_relaxed);
    }
  }

 private:
  struct alignas(8) Point {
    float value;
    std::uint32_t tick;
  };
  static constexpr Point kUnset{std::numeric_limits<float>::quiet_NaN(), 0};

  /// It goes on by the clock, even while no voice looks.
  struct Fade {
    Point to;
    Point from;

    std::uint32_t ticks_left(std::uint32_t now) const noexcept {
      const auto left = static_cast<std::int32_t>(to.tick - now);
      const auto length = static_cast<std::int32_t>(to.tick - from.tick);
      // The clock may be read a tick early, or have wrapped since.
      if (std::isnan(to.value) || left <= 0 || length <= 0 || left > length + 1) return 0;
      return static_cast<std::uint32_t>(std::min(left, length));
    }
    float at(std::uint32_t now, float if_unset) const noexcept {
      const std::uint32_t left = ticks_left(now);
      if (left == 0) return to.value;
      return std::lerp(to.value, std::isnan(from.value) ? if_unset : from.value,
                       static_cast<float>(left) / static_cast<float>(to.tick - from.tick));
    }
  };

  struct Cell {
    std::atomic<std::uint64_t> name{0};
    std::atomic<Point> from{kUnset};
    std::atomic<Point> to{kUnset};

    /// Pairs with the release in `set`, so that a new target never meets an old start.
    Fade load() const noexcept {
      return {to.load(std::memory_order_acquire), from.load(std::memory_order_relaxed)};
    }
  };

  std::array<Cell, kCapacity> cells_;
};

}  // namespace throng::core
