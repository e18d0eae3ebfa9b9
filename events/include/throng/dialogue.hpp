#pragma once

#include <throng/handles.hpp>
#include <throng/name.hpp>
#include <throng/settings_base.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace throng {

namespace events {
class Library;
}

/// A `[dialogue.NAME]`, or else a `[line.NAME]`, which is said by itself as a remark.
using DialogueId = Name<struct DialogueKind>;

/// The dialogues that can wait for their turn. Beyond that, the one that would come last goes.
inline constexpr int kMaxWaitingDialogues = 32;

/// The notices that can wait for `poll`. Later ones are lost, a line's start and end together.
inline constexpr int kMaxDialogueNotices = 1024;

struct SayOptions {
  /// Its lines follow this emitter.
  Emitter emitter{};
  /// Each replaces the bank's.
  std::optional<int> priority{};
  std::optional<Seconds> expiry{};
  /// Not before this frame of the mixer's clock.
  std::int64_t at_frame = 0;
};

/// Why a line or a dialogue ended.
enum class DialogueEnd : std::uint8_t {
  finished,
  /// Only a line.
  skipped,
  /// By a dialogue of a higher priority.
  interrupted,
  /// By `Dialogue::stop`, by a stop of its voice or bus, or because its emitter is gone.
  stopped,
  /// Only a dialogue: it waited too long, found the queue full, or is in no loaded bank.
  expired,
  crowded_out,
  unknown,
};

/// The enumerator's name.
std::string_view to_string(DialogueEnd end) noexcept;

struct DialogueNotice {
  /// Every `line_started` is followed by one `line_ended`, before any other line starts.
  enum class Kind : std::uint8_t { line_started, line_ended, dialogue_ended };

  Kind kind = Kind::line_started;
  /// For the two ends.
  DialogueEnd why = DialogueEnd::finished;
  /// On the mixer's clock.
  std::int64_t frame = 0;
  DialogueId dialogue{};
  Emitter emitter{};
  // The rest is empty for `dialogue_ended`.
  /// None for a line with no sound.
  Voice voice{};
  std::string line{};
  std::string speaker{};
  std::string text{};
};

/// A director's dialogue: one line at a time. It runs on the audio thread, so it keeps time when
/// the game hangs. Every call is safe from any thread.
class Dialogue {
 public:
  /// `Director` makes it.
  explicit Dialogue(events::Library& library);
  /// Stops the line that is being said.
  ~Dialogue();
  Dialogue(const Dialogue&) = delete;
  Dialogue& operator=(const Dialogue&) = delete;

  /// The oldest notice that has not been read. It may allocate and lock.
  std::optional<DialogueNotice> poll();

  // Playback. These are lock-free, never allocate, and act at the next tick in their order. The
  // same call twice within a tick counts once.

  /// Starts it, or queues it. If it is in the queue already for that emitter, it stays there once.
  /// False if too many calls have come since the last tick.
  bool say(DialogueId dialogue, const SayOptions& options = {}) noexcept;
  bool say(std::string_view dialogue, const SayOptions& options = {}) noexcept;
  /// Goes on to the next line, if this one is over and waits for the game.
  void advance() noexcept;
  /// Goes on to the next line at once.
  void skip() noexcept;
  /// Holds the line, its sound and the queue. A pause of the line's bus does that too.
  void pause() noexcept;
  void resume() noexcept;
  /// Ends the dialogue that is under way. The next in the queue follows.
  void stop() noexcept;
  /// Empties the queue too.
  void stop_all() noexcept;

  // Queries, as of the last tick.

  /// The dialogue that is under way, if any.
  DialogueId current() const noexcept;
  /// True while a line waits for `advance`.
  bool is_waiting() const noexcept;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace throng
