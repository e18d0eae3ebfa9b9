#include "events/director/event_table.hpp"

#include <bit>

namespace throng::events {

// At most two thirds full, so a search looks at two entries or fewer on average.
EventTable::EventTable(std::size_t most_events)
    : entries_(std::bit_ceil(most_events + most_events / 2 + 2)),
      last_(entries_.size() - 1),
      shift_(std::countl_zero(std::uint64_t{last_})) {}

void EventTable::add(const EventEntry& entry) {
  EventEntry& place = entries_[place_of(entry.id)];
  if (!place.id) place = entry;
}

}  // namespace throng::events
