#include "core/reporter.hpp"

#include "core/containers.hpp"

#include <algorithm>
#include <array>

namespace throng::core {
namespace {

/// In the order of `Outcome`.
constexpr std::array kTotalFor{&Stats::finished, &Stats::stopped, &Stats::stolen, &Stats::refused};

}  // namespace

Reporter::Reporter(const Dimensions& dimensions, VoiceSlots& slots, SoundTable& sounds,
                   const Observers& observers)
    : slots_(slots),
      sounds_(sounds),
      observers_(observers),
      waiting_(with_room_for<Ending>(dimensions.slots)),
      spent_layers_(with_room_for<std::uint32_t>(dimensions.slots)),
      ring_(static_cast<std::size_t>(dimensions.notice_capacity)) {}

Stats Reporter::stats() const noexcept {
  Stats stats = published_.load();
  stats.not_queued = not_queued_.load(std::memory_order_relaxed);
  return stats;
}

std::optional<Notice> Reporter::take_notice() noexcept {
  const std::uint64_t next = taken_.load(std::memory_order_relaxed);
  // Pairs with the release in `post`.
  if (next == posted_.load(std::memory_order_acquire)) return std::nullopt;
  const Notice notice = ring_[next % ring_.size()];
  taken_.store(next + 1, std::memory_order_release);
  return notice;
}

void Reporter::post(const Notice& notice) noexcept {
  const std::uint64_t next = posted_.load(std::memory_order_relaxed);
  // Pairs with the release in `take_notice`.
  if (next - taken_.load(std::memory_order_acquire) == ring_.size()) {
    ++totals_.notices_lost;
    return;
  }
  ring_[next % ring_.size()] = notice;
  posted_.store(next + 1, std::memory_order_release);
}

void Reporter::note_play(std::uint32_t slot, std::int64_t now) noexcept {
  ++totals_.plays;
  ++totals_.live;
  const PlayRequest& request = slots_.request(slot);
  for (const auto& observer : observers_) {
    observer->on_play({slots_.voice_in(slot), request.edition->sound, request.emitter, request.tag,
                       request.origin, std::max(request.at_frame, now), slot});
  }
}

void Reporter::count_voices(int real, int virtualized) noexcept {
  totals_.real = real;
  totals_.virtualized = virtualized;
  totals_.peak_real = std::max(totals_.peak_real, real);
  totals_.peak_virtualized = std::max(totals_.peak_virtualized, virtualized);
}

void Reporter::mark_stopped(std::uint32_t slot) noexcept {
  if (!slots_.mark_stopped(slots_.voice_in(slot))) return;
  sounds_.release(slots_.request(slot).edition->sound, SoundTable::kPlaying);
}

void Reporter::publish(std::int64_t heard_until) noexcept {
  for (const std::uint32_t slot : spent_layers_) slots_.release(slots_.voice_in(slot));
  spent_layers_.clear();
  auto kept = waiting_.begin();
  for (const Ending& ending : waiting_) {
    if (ending.outcome == Outcome::finished && ending.frame > heard_until) {
      *kept++ = ending;
      continue;
    }
    const PlayRequest& request = slots_.request(ending.slot);
    const SoundEdition& edition = *request.edition;
    const Notice notice{slots_.voice_in(ending.slot),
                        edition.sound,
                        request.tag,
                        ending.frame,
                        ending.by,
                        ending.bus,
                        ending.outcome,
                        ending.reason,
                        ending.rule};
    sounds_.end_play(edition, slots_.release(notice.voice));
    ++(totals_.*kTotalFor[static_cast<std::size_t>(notice.outcome)]);
    --totals_.live;
    post(notice);
    for (const auto& observer : observers_) observer->on_end(notice, ending.slot);
  }
  waiting_.erase(kept, waiting_.end());
  published_.store(totals_);
}

}  // namespace throng::core
