#pragma once

#include "events/dialogue/speaker.hpp"

#include <atomic>
#include <cstdint>
#include <vector>

namespace throng::events {

/// One call of `Dialogue`.
struct DialogueMessage {
  enum class Kind : std::uint8_t { say, advance, skip, pause, resume, stop, stop_all };

  Kind kind = Kind::say;
  DialogueId dialogue{};
  SayOptions options{};
};

/// Decides whose turn it is. A `Runner` calls it on the audio thread.
class DialoguePlayer {
 public:
  using Table = DialogueTable;
  using Message = DialogueMessage;

  explicit DialoguePlayer(Mixer& mixer);

  void begin_tick(const DialogueTable& table, std::int64_t frame) noexcept;
  void take(const DialogueMessage& message) noexcept;
  void end_tick() noexcept;
  void note_end(const Notice& notice) noexcept { speaker_.note_end(notice); }

  // Any thread.

  NoticeRing& notices() noexcept { return notices_; }
  DialogueId current() const noexcept { return current_.load(std::memory_order_relaxed); }
  bool is_waiting() const noexcept { return is_waiting_.load(std::memory_order_relaxed); }
  void stop_voices() const noexcept { speaker_.stop_voice(); }

  /// For whoever holds the library's lock. It is here to last as long as any table.
  SubtitleKeeper& keeper() noexcept { return keeper_; }

 private:
  struct Turn {
    DialogueId dialogue;
    Emitter emitter;
    int priority;
    /// The first and the last frame on which it may start.
    std::int64_t from;
    std::int64_t deadline;
  };

  void enqueue(DialogueId dialogue, const SayOptions& options) noexcept;
  void drop(const Turn& turn, DialogueEnd why) noexcept;
  /// Null if its bank has gone.
  const Script* script_of(const Turn& turn) const noexcept { return table_->find(turn.dialogue); }
  bool is_held(const Turn& turn) const noexcept;
  void start(const Turn& turn, std::int64_t frame) noexcept;
  /// Does all that is due in this tick, in the order of its frames.
  void run() noexcept;

  Mixer& mixer_;
  SubtitleKeeper keeper_;
  NoticeRing notices_;
  Speaker speaker_;
  const DialogueTable* table_ = nullptr;
  Tick tick_;
  /// The highest priority first, and among equals the oldest. It has all the room that it needs.
  std::vector<Turn> queue_;
  std::atomic<DialogueId> current_{};
  std::atomic<bool> is_waiting_ = false;
};

}  // namespace throng::events
