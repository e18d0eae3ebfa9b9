#pragma once

#include <throng/status.hpp>

#include "core/containers.hpp"
#include "core/policy.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>

namespace throng::core {

/// A cap on the voices of a sound, a group, a bus or the whole mixer, and those that count against
/// it. Made at set-up; after that only the audio thread touches `seats` and `weighed_at`.
struct Limit {
  Limit(std::size_t count, WhenFull when_full, Reason why, HeapPlaces places, Bus owner = {})
      : capacity(count), rule(when_full), reason(why), bus(owner), seats(count, std::move(places)) {
    seats.forget_order();
  }

  bool full() const noexcept { return seats.size() >= capacity; }

  std::size_t capacity;
  WhenFull rule;
  const Reason reason;
  const Bus bus;

  /// Ordered only while the limit is near full, which is when the weakest is asked for.
  SlotHeap<Claim> seats;
  /// Which state of the world the order is for. See `Seating::moment_for`.
  std::uint64_t weighed_at = 0;
};

/// Makes the limits of one mixer. Any thread.
class LimitMaker {
 public:
  LimitMaker(std::size_t slots, int max_tracked)
      : slots_(slots),
        max_tracked_(max_tracked),
        sound_places_(make_heap_places(slots)),
        group_places_(make_heap_places(slots)) {}

  /// Null for no limit. `Settings` has `max_instances` and `when_full`.
  template <class Settings>
  std::shared_ptr<Limit> make(const Settings& settings, Reason reason, Bus bus = {}) const {
    if (settings.max_instances <= 0 || settings.max_instances > max_tracked_) return nullptr;
    // A voice has one sound and one group, but any number of buses above it.
    HeapPlaces places = reason == Reason::sound_limit   ? sound_places_
                        : reason == Reason::group_limit ? group_places_
                                                        : make_heap_places(slots_);
    return std::make_shared<Limit>(static_cast<std::size_t>(settings.max_instances),
                                   settings.when_full, reason, std::move(places), bus);
  }

 private:
  std::size_t slots_;
  int max_tracked_;
  HeapPlaces sound_places_;
  HeapPlaces group_places_;
};

}  // namespace throng::core
