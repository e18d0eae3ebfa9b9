#pragma once

#include <throng/status.hpp>

#include "core/dimensions.hpp"
#include "core/exchange.hpp"
#include "core/observers.hpp"
#include "core/sound_table.hpp"
#include "core/voice_slots.hpp"

#include <atomic>
#include <cstdint>
#include <optional>
#include <vector>

namespace throng::core {

/// What a `Notice` says beyond whose it is.
struct Ending {
  std::int64_t frame = 0;
  Voice by{};
  Bus bus{};
  Outcome outcome = Outcome::finished;
  Reason reason = Reason::end_of_clip;
  WhenFull rule = WhenFull::quietest;
  /// Filled in by the reporter.
  std::uint32_t slot = 0;
};

/// Tells the game how its plays ended: frees their handles, posts their notices, keeps the totals.
class Reporter {
 public:
  Reporter(const Dimensions& dimensions, VoiceSlots& slots, SoundTable& sounds,
           const Observers& observers);

  // Any thread.

  void count_not_queued() noexcept { not_queued_.fetch_add(1, std::memory_order_relaxed); }
  Stats stats() const noexcept;
  /// One thread at a time.
  std::optional<Notice> take_notice() noexcept;

  // Audio thread.

  void note_play(std::uint32_t slot, std::int64_t now) noexcept;
  void count_underrun() noexcept { ++totals_.underruns; }
  void count_voices(int real, int virtualized) noexcept;
  /// The voice's slot stays taken until the notice is published.
  void add(std::uint32_t slot, const Ending& ending) noexcept {
    waiting_.push_back(ending);
    waiting_.back().slot = slot;
  }
  /// For the slot of a further layer, which has no notice. It too is freed by `publish`.
  void add_layer(std::uint32_t slot) noexcept { spent_layers_.push_back(slot); }
  /// Turns `is_playing` false, as the game's own stop does.
  void mark_stopped(std::uint32_t slot) noexcept;
  /// A voice that has finished waits until the output has reached its end: `heard_until`.
  void publish(std::int64_t heard_until) noexcept;

 private:
  void post(const Notice& notice) noexcept;

  VoiceSlots& slots_;
  SoundTable& sounds_;
  const Observers& observers_;
  Stats totals_;
  std::vector<Ending> waiting_;
  std::vector<std::uint32_t> spent_layers_;
  std::vector<Notice> ring_;
  Published<Stats> published_;

  alignas(64) std::atomic<std::uint64_t> posted_{0};
  alignas(64) std::atomic<std::uint64_t> taken_{0};
  std::atomic<std::uint64_t> not_queued_{0};
};

}  // namespace throng::core
