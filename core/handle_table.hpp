#pragma once

#include "core/ids.hpp"

#include <array>
#include <atomic>
#include <bit>
#include <cstdint>
#include <memory>
#include <vector>

namespace throng::core {

/// Holds items by handle, and counts who uses each. It grows without moving anything, so that any
/// thread can reach an item without a lock.
template <class Handle, class Item>
class HandleTable {
 public:
  /// What a user adds to an item's counts. A removed item is not reclaimed until both are zero.
  static constexpr std::uint64_t kPlaying = 1;
  static constexpr std::uint64_t kReference = kPlaying << 19;

  // Any thread.

  /// The caller must hold a reference.
  Item& at(Handle handle) const noexcept { return entry(handle)->item; }
  /// Null if it has been removed. It counts nothing, so the item may be reclaimed at any time.
  Item* peek(Handle handle) const noexcept {
    Entry* const found = entry(handle);
    if (found == nullptr) return nullptr;
    // Pairs with the release in `insert`.
    const std::uint64_t state = found->state.load(std::memory_order_acquire);
    return state / kRemoved == state_for(handle) / kRemoved &&
                   generation_of(handle) <= kLastGeneration
               ? &found->item
               : nullptr;
  }
  /// Takes back what was counted.
  void release(Handle handle, std::uint64_t counts) noexcept {
    entry(handle)->state.fetch_sub(counts, std::memory_order_release);
  }
  bool is_playing(Handle handle) const noexcept {
    const Entry* const found = entry(handle);
    if (found == nullptr) return false;
    const std::uint64_t state = found->state.load(std::memory_order_relaxed);
    return state >> kGenerationShift == generation_of(handle) && state % kReference != 0;
  }

 protected:
  static constexpr std::uint64_t kRemoved = kReference << 22;

  /// Adds the counts, unless the handle is stale or the state has any of `refused_if`.
  Item* acquire(Handle handle, std::uint64_t counts, std::uint64_t refused_if) noexcept {
    Entry* const found = entry(handle);
    if (found == nullptr || generation_of(handle) == 0) return nullptr;
    std::uint64_t state = found->state.load(std::memory_order_relaxed);
    do {
      if (state >> kGenerationShift != generation_of(handle) || (state & refused_if) != 0) {
        return nullptr;
      }
      // Pairs with the release in `insert`.
    } while (!found->state.compare_exchange_weak(state, state + counts, std::memory_order_acquire,
                                                 std::memory_order_relaxed));
    return &found->item;
  }

  /// Any thread. Calls `last_words(item)`, unless it has been removed before.
  template <class LastWords>
  void mark_removed(Handle handle, LastWords last_words) {
    Item* const item = acquire(handle, kRemoved, kRemoved);
    if (item == nullptr) return;
    last_words(*item);
    std::uint32_t& next = entry(handle)->next_removed;
    next = newly_removed_.load(std::memory_order_relaxed);
    while (!newly_removed_.compare_exchange_weak(next, index_of(handle), std::memory_order_release,
                                                 std::memory_order_relaxed)) {
    }
  }

  // Under a set-up lock.

  bool has_free_entry() const noexcept { return !free_.empty(); }

  /// `fill(item, handle)` runs before any other thread can see the item.
  template <class Fill>
  Handle insert(Fill fill) {
    if (free_.empty()) free_.push_back({make_id(1, used_entries_++)});
    const Handle handle = free_.back();
    if (entry(handle) == nullptr) {
      const std::size_t chunk = owned_chunks_.size();
      owned_chunks_.push_back(std::make_unique<Entry[]>(std::size_t{kFirstChunkSize} << chunk));
      chunks_[chunk].store(owned_chunks_.back().get(), std::memory_order_release);
    }
    fill(at(handle), handle);
    free_.pop_back();
    entry(handle)->state.store(state_for(handle), std::memory_order_release);
    return handle;
  }

  /// Frees the entries of the removed items that nobody uses any more, after `take(item)`.
  template <class Take>
  void reclaim(Take take) {
    // Pairs with the release in `mark_removed`.
    for (std::uint32_t index = newly_removed_.exchange(kNoSlot, std::memory_order_acquire);
         index != kNoSlot;) {
      const Entry& removed = *entry({index});
      const std::uint64_t generation =
          removed.state.load(std::memory_order_relaxed) >> kGenerationShift;
      removed_.push_back({make_id(static_cast<std::uint32_t>(generation), index)});
      index = removed.next_removed;
    }
    std::erase_if(removed_, [&](Handle handle) {
      std::atomic<std::uint64_t>& state = entry(handle)->state;
      std::uint64_t idle = state_for(handle) | kRemoved;
      // Pairs with `release`. Generation 0 matches no handle.
      if (state.load(std::memory_order_relaxed) != idle ||
          !state.compare_exchange_strong(idle, kRemoved, std::memory_order_acquire)) {
        return false;
      }
      take(at(handle));
      // An entry whose generations have run out is never used again.
      if (generation_of(handle) < kLastGeneration) {
        free_.push_back({make_id(generation_of(handle) + 1, index_of(handle))});
      }
      return true;
    });
  }

 private:
  static constexpr int kGenerationShift = 42;
  static constexpr std::uint32_t kLastGeneration = (1u << (64 - kGenerationShift)) - 1;
  static constexpr std::uint32_t kFirstChunkSize = 64;

  struct Entry {
    /// From the top: the generation, `kRemoved`, references, playing voices.
    std::atomic<std::uint64_t> state{kRemoved};
    Item item;
    std::uint32_t next_removed = kNoSlot;
  };

  static std::uint64_t state_for(Handle handle) noexcept {
    return std::uint64_t{generation_of(handle)} << kGenerationShift;
  }

  Entry* entry(Handle handle) const noexcept {
    const std::uint64_t place = std::uint64_t{index_of(handle)} + kFirstChunkSize;
    const auto chunk = static_cast<std::size_t>(std::bit_width(place / kFirstChunkSize)) - 1;
    // Pairs with the release in `insert`.
    Entry* const entries = chunks_[chunk].load(std::memory_order_acquire);
    return entries == nullptr ? nullptr
                              : entries + (place - (std::uint64_t{kFirstChunkSize} << chunk));
  }

  /// Each is twice the size of the one before.
  std::array<std::atomic<Entry*>, 27> chunks_{};
  std::vector<std::unique_ptr<Entry[]>> owned_chunks_;
  std::uint32_t used_entries_ = 0;
  /// The next handle for each free entry.
  std::vector<Handle> free_;
  std::vector<Handle> removed_;
  /// The top of a stack, from which `reclaim` takes them all.
  std::atomic<std::uint32_t> newly_removed_{kNoSlot};
};

}  // namespace throng::core
