#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

// Containers that take all their memory at construction, for the audio thread.

namespace throng::core {

/// Empty, with room for `capacity` items in pages that have already been touched.
template <class T>
std::vector<T> with_room_for(std::size_t capacity) {
  std::vector<T> items(capacity);
  items.clear();
  return items;
}

/// Voice slots, each at most once. A slot stays listed when its voice ends, so whoever walks the
/// list checks that it still belongs there.
class SlotList {
 public:
  explicit SlotList(std::size_t slots)
      : items_(with_room_for<std::uint32_t>(2 * slots)), listed_(slots) {}

  std::span<const std::uint32_t> items() const noexcept { return items_; }

  bool contains(std::uint32_t slot) const noexcept { return listed_[slot] != 0; }

  void add(std::uint32_t slot) noexcept {
    if (listed_[slot] == 0) items_.push_back(slot);
    listed_[slot] = 1;
  }

  /// `keep` may add slots. They stay, and are not visited this time.
  template <class Predicate>
  void keep_if(Predicate keep) noexcept {
    const auto count = static_cast<std::ptrdiff_t>(items_.size());
    auto kept = items_.begin();
    for (const std::uint32_t slot : items()) {
      listed_[slot] = keep(slot) ? 1 : 0;
      if (listed_[slot] != 0) *kept++ = slot;
    }
    items_.erase(kept, items_.begin() + count);
  }

 private:
  std::vector<std::uint32_t> items_;
  std::vector<std::uint8_t> listed_;
};

/// For each slot, its place in a `SlotHeap`. Heaps can share one if no slot is ever in two of them.
using HeapPlaces = std::shared_ptr<std::uint32_t[]>;

inline HeapPlaces make_heap_places(std::size_t slots) {
  return HeapPlaces(new std::uint32_t[slots]());
}

/// A min-heap of entries with a `slot`, any of which can be found, changed or removed. While it is
/// not `ordered` it is a plain set, and costs next to nothing to keep.
template <class Entry>
class SlotHeap {
 public:
  SlotHeap(std::size_t capacity, HeapPlaces places)
      : entries_(with_room_for<Entry>(capacity)), places_(std::move(places)) {}

  std::size_t size() const noexcept { return entries_.size(); }
  bool empty() const noexcept { return entries_.empty(); }
  bool ordered() const noexcept { return ordered_; }
  std::span<const Entry> entries() const noexcept { return entries_; }
  /// The least, if it is ordered.
  const Entry& top() const noexcept { return entries_.front(); }

  bool contains(std::uint32_t slot) const noexcept {
    const std::uint32_t place = places_.get()[slot];
    return place < entries_.size() && entries_[place].slot == slot;
  }

  void push(const Entry& entry) noexcept {
    entries_.push_back(entry);
    settle(entries_.size() - 1, entry);
  }

  /// The slot must be in the heap.
  void update(const Entry& entry) noexcept { settle(places_.get()[entry.slot], entry); }

  /// Does nothing if the slot is not in the heap.
  void erase(std::uint32_t slot) noexcept {
    if (!contains(slot)) return;
    const Entry last = entries_.back();
    entries_.pop_back();
    if (last.slot != slot) settle(places_.get()[slot], last);
  }

  void clear() noexcept { entries_.clear(); }
  void forget_order() noexcept { ordered_ = false; }

  /// Lets `refresh` rewrite each entry, and orders them.
  template <class Refresh>
  void order(Refresh refresh) noexcept {
    for (Entry& entry : entries_) refresh(entry);
    for (std::size_t place = entries_.size() / 2; place-- > 0;) {
      const Entry entry = entries_[place];
      put(sink(place, entry), entry);
    }
    ordered_ = true;
  }

 private:
  void put(std::size_t place, const Entry& entry) noexcept {
    entries_[place] = entry;
    places_.get()[entry.slot] = static_cast<std::uint32_t>(place);
  }

  void settle(std::size_t place, const Entry& entry) noexcept {
    if (ordered_) {
      const std::size_t risen = rise(place, entry);
      place = risen != place ? risen : sink(place, entry);
    }
    put(place, entry);
  }

  // Each moves the hole at `place` to where `entry` belongs.

  std::size_t rise(std::size_t place, const Entry& entry) noexcept {
    for (; place > 0 && entry < entries_[(place - 1) / 2]; place = (place - 1) / 2) {
      put(place, entries_[(place - 1) / 2]);
    }
    return place;
  }

  std::size_t sink(std::size_t place, const Entry& entry) noexcept {
    const std::size_t count = entries_.size();
    for (std::size_t child = 2 * place + 1; child < count; child = 2 * place + 1) {
      if (child + 1 < count)
        child += static_cast<std::size_t>(entries_[child + 1] < entries_[child]);
      if (!(entries_[child] < entry)) break;
      put(place, entries_[child]);
      place = child;
    }
    return place;
  }

  std::vector<Entry> entries_;
  HeapPlaces places_;
  bool ordered_ = true;
};

}  // namespace throng::core
