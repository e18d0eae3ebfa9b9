#pragma once

#include <throng/handles.hpp>
#include <throng/name.hpp>
#include <throng/status.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng {

namespace events {
class Library;
}

/// An event's name as a number. `throng header` writes one for each event of a bank.
using EventId = Name<struct EventKind>;

/// What made a play.
enum class TraceSource : std::uint8_t { game, event, music, dialogue };

/// What became of a post or a play.
enum class Fate : std::uint8_t {
  // A play, and its four outcomes.
  playing,
  finished,
  stopped,
  stolen,
  refused,

  // A post that had no sound to play.
  /// No loaded bank has the event.
  unknown_event,
  /// It names no sound, and no assignment fits its tags.
  no_sound,
  /// The load group of its sound is not loaded.
  not_loaded,

  // Other posts that made no play.
  switched_off,
  /// Each layer needs a tag or a position that the post lacks.
  no_layer,
  bad_position,
  /// The mixer's queue was full.
  not_queued,
  /// It starts a loop that plays on that emitter already.
  already_playing,
  stopped_loop,
  nothing_to_stop,
};

/// The enumerator's name.
std::string_view to_string(TraceSource source) noexcept;
std::string_view to_string(Fate fate) noexcept;

/// Who played what.
struct TraceSubject {
  TraceSource source = TraceSource::game;
  /// The event, track or line. An unknown event that was posted by id is `#` and the id in hex.
  std::string name{};
  /// The tags of the assignment that chose the sound, as `[gui, button]`. Empty if none did.
  std::string assignment{};
  std::string sound{};
  Voice voice{};
};

struct TraceEntry : TraceSubject {
  /// Rises from one post or play to the next.
  std::uint64_t id = 0;
  /// When it was posted or was to start, on the mixer's clock.
  std::int64_t frame = 0;
  Seconds time{};
  Emitter emitter{};
  Fate fate = Fate::playing;
  /// How a play ended, once it has.
  std::optional<Notice> ending{};
  /// From its start to that end.
  Seconds length{};
  /// For `Reason::bus_limit`, the name of the bus that was full.
  std::string full_bus{};
  /// For `stolen`, the play that took its place.
  std::optional<TraceSubject> thief{};
};

/// One line in plain words, such as
/// `1.250 s: event "gui.ok" -> [gui] -> sound "click": finished after 0.100 s`.
std::string describe(const TraceEntry& entry);

/// An entry passes if it meets all that is set.
struct TraceFilter {
  std::optional<TraceSource> source{};
  /// Any of these.
  std::vector<Fate> fates{};
  /// A part of its name or its sound's.
  std::string text{};
  Emitter emitter{};

  /// The posts that a designer has yet to find a sound for.
  static TraceFilter without_sound() {
    return {.fates = {Fate::unknown_event, Fate::no_sound, Fate::not_loaded}};
  }
};

/// How far one reader has got. A new one starts at the oldest record.
struct TraceCursor {
  std::uint64_t next = 0;
  /// The records that were overwritten before it could read them.
  std::uint64_t lost = 0;
};

/// A director's record of the latest posts and plays, those made straight on the mixer too. A play
/// shows from the tick that takes it up. Any thread but the audio thread may read it; reading takes
/// nothing away, and holds up neither posts nor the audio.
class Trace {
 public:
  /// `Director` makes it.
  explicit Trace(const events::Library& library) : library_(library) {}

  /// All that is still held, in the order of their ids.
  std::vector<TraceEntry> entries(const TraceFilter& filter = {}) const;
  /// What is new since the cursor, which it moves on. A play that was read as `playing` comes again
  /// with the same id when it has ended.
  std::vector<TraceEntry> read(TraceCursor& cursor, const TraceFilter& filter = {}) const;
  /// What the `origin` that an `Observer` sees stands for, even with the trace off. It has no
  /// voice.
  TraceSubject subject_of(std::uint64_t origin) const;

 private:
  const events::Library& library_;
};

}  // namespace throng
