#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <cstring>
#include <type_traits>
#include <vector>

namespace throng::events {

/// The latest records of any number of writers, none of whom ever waits, for any number of readers.
template <class Record>
class RecordRing {
  static_assert(std::is_trivially_copyable_v<Record>);

 public:
  /// With no capacity, it keeps nothing.
  explicit RecordRing(std::size_t capacity) : slots_(capacity > 0 ? std::bit_ceil(capacity) : 0) {}

  /// Gives the record's number. They count from 0.
  std::uint64_t write(const Record& record) noexcept {
    if (slots_.empty()) return 0;
    const std::uint64_t number = count_.fetch_add(1, std::memory_order_relaxed);
    Slot& slot = slots_[place_of(number)];
    const std::uint64_t mine = state_for(number, kBusy);
    std::uint64_t state = slot.state.load(std::memory_order_relaxed);
    do {
      if (state > mine) return number;
    } while (!slot.state.compare_exchange_weak(state, mine, std::memory_order_acquire,
                                               std::memory_order_relaxed));
    // A writer of an earlier lap is still at it, and will mark both records as lost.
    if (state % kPhases == kBusy) return number;

    Words words{};
    std::memcpy(words.data(), &record, sizeof(Record));
    for (std::size_t i = 0; i < kWords; ++i)
      slot.words[i].store(words[i], std::memory_order_release);
    state = mine;
    while (
        !slot.state.compare_exchange_weak(state, state - kBusy + (state == mine ? kWhole : kLost),
                                          std::memory_order_release, std::memory_order_relaxed)) {
    }
    return number;
  }

  /// Calls `take(number, record)` for each from `next` on, up to the first that is not yet whole.
  /// Moves `next` on, and gives how many were lost.
  template <class Take>
  std::uint64_t read(std::uint64_t& next, Take take) const {
    const std::uint64_t end = count_.load(std::memory_order_relaxed);
    const std::uint64_t oldest = end - std::min<std::uint64_t>(end, slots_.size());
    std::uint64_t lost = oldest - std::min(oldest, next);
    for (next += lost; next < end; ++next) {
      const Slot& slot = slots_[place_of(next)];
      // Both pair with the releases in `write`: a word of a later record shows as a later state.
      const std::uint64_t state = slot.state.load(std::memory_order_acquire);
      if (state < state_for(next, kWhole)) break;
      Words words;
      for (std::size_t i = 0; i < kWords; ++i)
        words[i] = slot.words[i].load(std::memory_order_acquire);
      if (state != state_for(next, kWhole) || state != slot.state.load(std::memory_order_relaxed)) {
        ++lost;
        continue;
      }
      Record record;
      std::memcpy(static_cast<void*>(&record), words.data(), sizeof(Record));
      take(next, record);
    }
    return lost;
  }

 private:
  static constexpr std::size_t kWords = (sizeof(Record) + 7) / 8;
  using Words = std::array<std::uint64_t, kWords>;

  // A slot's state is the number of its record and one of these. It only rises.
  static constexpr std::uint64_t kBusy = 1;
  static constexpr std::uint64_t kWhole = 2;
  static constexpr std::uint64_t kLost = 3;
  static constexpr std::uint64_t kPhases = 4;

  struct alignas(64) Slot {
    std::atomic<std::uint64_t> state;
    std::array<std::atomic<std::uint64_t>, kWords> words;
  };

  static std::uint64_t state_for(std::uint64_t number, std::uint64_t phase) noexcept {
    return number * kPhases + phase;
  }
  std::size_t place_of(std::uint64_t number) const noexcept {
    return static_cast<std::size_t>(number) & (slots_.size() - 1);
  }

  std::vector<Slot> slots_;
  alignas(64) std::atomic<std::uint64_t> count_ = 0;
};

}  // namespace throng::events
