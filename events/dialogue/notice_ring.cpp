#include "events/dialogue/notice_ring.hpp"

#include <utility>

namespace throng::events {

void NoticeRing::post(Entry entry) noexcept {
  using enum DialogueNotice::Kind;
  const std::uint64_t next = posted_.load(std::memory_order_relaxed);
  // Pairs with the release in `take`.
  const std::uint64_t room = entries_.size() - (next - taken_.load(std::memory_order_acquire));
  if (entry.kind == line_ended) {
    if (!std::exchange(owes_line_end_, false)) return;
  } else {
    const bool will_owe = owes_line_end_ || entry.kind == line_started;
    if (room < (will_owe ? 2u : 1u)) return;
    owes_line_end_ = will_owe;
  }
  entries_[next % entries_.size()] = std::move(entry);
  posted_.store(next + 1, std::memory_order_release);
}

std::optional<DialogueNotice> NoticeRing::take() {
  const std::scoped_lock lock(readers_);
  const std::uint64_t next = taken_.load(std::memory_order_relaxed);
  // Pairs with the release in `post`.
  if (next == posted_.load(std::memory_order_acquire)) return std::nullopt;
  const Entry entry = std::move(entries_[next % entries_.size()]);
  taken_.store(next + 1, std::memory_order_release);

  DialogueNotice notice{entry.kind,     entry.why,     entry.frame,
                        entry.dialogue, entry.emitter, entry.voice};
  if (entry.subtitle) {
    notice.line = entry.subtitle->line;
    notice.speaker = entry.subtitle->speaker;
    notice.text = entry.subtitle->text;
  }
  return notice;
}

}  // namespace throng::events
