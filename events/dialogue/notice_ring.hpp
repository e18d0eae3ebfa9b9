#pragma once

#include "events/dialogue/dialogue_table.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>

namespace throng::events {

/// Carries dialogue's notices from the audio thread to the game.
class NoticeRing {
 public:
  /// A notice as the audio thread can make it.
  struct Entry {
    DialogueNotice::Kind kind = DialogueNotice::Kind::line_started;
    DialogueEnd why = DialogueEnd::finished;
    std::int64_t frame = 0;
    DialogueId dialogue{};
    Emitter emitter{};
    Voice voice{};
    std::shared_ptr<const Subtitle> subtitle{};
  };

  /// Audio thread. With no room it is lost, but a line's end is kept just if its start was.
  void post(Entry entry) noexcept;
  /// Any other thread.
  std::optional<DialogueNotice> take();

 private:
  std::array<Entry, kMaxDialogueNotices> entries_{};
  std::atomic<std::uint64_t> posted_ = 0;
  std::atomic<std::uint64_t> taken_ = 0;
  std::mutex readers_;
  /// It belongs to the audio thread.
  bool owes_line_end_ = false;
};

}  // namespace throng::events
