#pragma once

#include <throng/trace.hpp>

#include <cstdint>
#include <vector>

namespace throng::events {

struct LoadedSound;

/// All that a post needs to know, in one cache line.
struct alignas(64) EventEntry {
  EventId id{};
  /// None if it has no sound that is loaded.
  Sound sound{};
  std::uint64_t origin = 0;
  EventId stops{};
  /// Null if it has no sound at all. Its bank outlasts the table.
  const LoadedSound* source = nullptr;
  float volume_db = 0;
  float pitch = 1;
  /// In seconds.
  float fade_in = 0;
  float fade = 0;
  bool loops = false;
  /// By its own `loop` key.
  bool loops_all_layers = false;
  bool releases = false;
  bool is_switched_off = false;
};

/// The events of all banks, by id. It does not change once posts can see it.
class EventTable {
 public:
  explicit EventTable(std::size_t most_events);

  /// Does nothing if the id is taken.
  void add(const EventEntry& entry);
  const EventEntry* find(EventId id) const noexcept {
    const EventEntry& entry = entries_[place_of(id)];
    return entry.id ? &entry : nullptr;
  }

 private:
  /// The id's place, or the empty one where it would go.
  std::size_t place_of(EventId id) const noexcept {
    auto place = static_cast<std::size_t>(id.hash * 0x9E37'79B9'7F4A'7C15 >> shift_);
    while (entries_[place].id != id && entries_[place].id) place = (place + 1) & last_;
    return place;
  }

  std::vector<EventEntry> entries_;
  std::size_t last_;
  int shift_;
};

}  // namespace throng::events
