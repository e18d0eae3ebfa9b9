#pragma once

#include "events/director/event_table.hpp"
#include "events/director/loop_table.hpp"
#include "events/director/recorder.hpp"
#include "events/director/replaceable.hpp"

#include <throng/mixer.hpp>

#include <memory>
#include <string_view>

namespace throng::events {

/// Turns posts into plays and stops.
class Poster {
 public:
  Poster(Mixer& mixer, Recorder& recorder);

  /// One thread at a time. When it returns, no post uses the old table.
  void install(std::unique_ptr<const EventTable> table) { table_.replace(std::move(table)); }

  /// Any thread. `name` may be empty.
  Voice post(EventId event, std::string_view name, const PlayOptions& options) noexcept;

 private:
  Voice perform(const EventEntry& event, const PlayOptions& options) noexcept;
  Voice play(const EventEntry& event, const PlayOptions& options) noexcept;
  Voice start_loop(const EventEntry& event, const PlayOptions& options) noexcept;
  void stop_loop(const EventEntry& event, const PlayOptions& options) noexcept;
  void record(const EventEntry& event, const PlayOptions& options, Fate fate,
              Voice voice = {}) noexcept;
  std::int64_t frame_of(const PlayOptions& options) const noexcept;

  Mixer& mixer_;
  Recorder& recorder_;
  Replaceable<EventTable> table_;
  LoopTable loops_;
};

}  // namespace throng::events
