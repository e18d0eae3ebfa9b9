#pragma once

#include "events/dialogue/notice_ring.hpp"
#include "events/live/playhead.hpp"

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <memory>

namespace throng::events {

/// Takes one dialogue at a time through its lines. It belongs to the audio thread.
class Speaker {
 public:
  Speaker(Mixer& mixer, NoticeRing& notices) : mixer_(mixer), notices_(notices) {}

  /// Follows the line's voice, and any reload of its dialogue.
  void begin_tick(const DialogueTable& table, Tick tick) noexcept;
  void end_tick() noexcept;
  void note_end(const Notice& notice) noexcept;

  /// None while it is idle.
  DialogueId dialogue() const noexcept { return dialogue_; }
  bool is_waiting() const noexcept { return phase_ == Phase::waiting; }
  bool yields_to(int priority) const noexcept { return is_interruptible_ && priority > priority_; }
  /// True if a pause keeps a line on this bus from starting or going on.
  bool holds(Bus bus) const noexcept;
  /// The earliest frame for anything new: in this tick, and not before what has been done.
  std::int64_t now() const noexcept;

  /// Only while it is idle.
  void start(DialogueId id, const Script& script, Emitter emitter, int priority,
             std::int64_t frame) noexcept;
  /// The frame on which `step` is due, as far as this tick can tell.
  std::int64_t next_step() const noexcept;
  void step() noexcept;
  void advance() noexcept;
  void skip() noexcept;
  void set_paused(bool is_paused) noexcept;
  void stop(DialogueEnd why, std::int64_t frame) noexcept;

  /// Any thread.
  void stop_voice() const noexcept { mixer_.stop(voice_.load()); }

 private:
  enum class Phase : std::uint8_t {
    idle,
    /// Before a line, or after the last.
    resting,
    speaking,
    /// For the game, with the line's subtitle still up.
    waiting,
  };

  void find_place(const Script& script) noexcept;
  void begin_line(std::int64_t frame) noexcept;
  void end_line(DialogueEnd why, std::int64_t frame) noexcept;
  void notify(DialogueNotice::Kind kind, DialogueEnd why, std::int64_t frame) noexcept;

  Mixer& mixer_;
  NoticeRing& notices_;
  const DialogueTable* table_ = nullptr;
  Tick tick_;
  /// Of the last notice.
  std::int64_t latest_ = 0;
  bool is_paused_ = false;

  Phase phase_ = Phase::idle;
  DialogueId dialogue_{};
  Emitter emitter_{};
  int priority_ = 0;
  bool is_interruptible_ = true;
  bool waits_for_game_ = false;
  /// How many of its lines have begun.
  std::size_t begun_ = 0;
  /// The last of them.
  Line line_;
  /// The bus whose pause holds it, and whose stop ends it.
  Bus bus_{};
  std::uint32_t bus_stops_ = 0;
  /// The end of a rest, or the earliest end of a line.
  std::int64_t until_ = 0;
  /// The end of the line if its sound is lost.
  std::int64_t until_if_unheard_ = 0;
  /// True until the end of the voice is known.
  bool is_sounding_ = false;
  Playhead playhead_;
  /// See `Runner` for why its order is sequential.
  std::atomic<Voice> voice_{};
};

}  // namespace throng::events
