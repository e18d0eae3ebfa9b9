#pragma once

#include "core/bus_graph.hpp"
#include "core/dimensions.hpp"
#include "core/limit.hpp"
#include "core/space.hpp"
#include "core/voice_pool.hpp"

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace throng::core {

/// Answers "may it exist?". A voice needs a seat under each limit above it: its sound's, its
/// group's, its buses', the tracked table's, and that on streams if it is one. Audio thread.
///
/// A seat is soft if the rule would spare the voice that loses it. A benched voice has given up
/// its soft seats and keeps the others.
class Seating {
 public:
  struct Eviction {
    std::uint32_t slot;
    const Limit* limit;
    /// It is benched instead of ended.
    bool spared;
  };

  struct Verdict {
    /// Null if the voice may exist.
    const Limit* refused_by = nullptr;
    bool benched = false;
    /// Who must give way first. Valid until the next verdict.
    std::span<const Eviction> evictions{};
  };

  Seating(const Dimensions& dimensions, VoicePool& voices, const BusGraph& buses,
          const Space& space);

  /// Every voice that has been let in, in no order.
  std::span<const Claim> everyone() const noexcept { return tracked_.seats.entries(); }

  /// What it would take to give the voice the seats that it lacks. Changes nothing, so a refusal
  /// never costs a voice.
  Verdict judge(std::uint32_t slot) noexcept;
  /// The slot that would give way under a full limit, unless its rule is `refuse`.
  std::uint32_t weakest(Limit& limit) noexcept { return weakest_claim(limit).slot; }

  /// After the verdict's evictions. A benched voice takes no soft seats.
  void seat(std::uint32_t slot) noexcept;
  void leave_soft_seats(std::uint32_t slot) noexcept;
  void leave_all_seats(std::uint32_t slot) noexcept;
  void leave_stream_seat(std::uint32_t slot) noexcept;
  /// For a voice on its way out, which stays tracked only until anyone needs its place.
  void retire(std::uint32_t slot) noexcept;
  /// Empties the limits of all buses, for after the tree has changed.
  void clear_buses() noexcept;

  /// Must follow any change to the voice's target gain, playhead or pause.
  void reweigh(std::uint32_t slot) noexcept;
  /// Declares every order by audibility out of date.
  void let_time_pass() noexcept { ++epoch_; }
  /// For when a benched voice should not wait for its turn to try for a seat.
  void call_for_review() noexcept { review_called_ = true; }
  bool take_call_for_review() noexcept { return std::exchange(review_called_, false); }

 private:
  template <class Visit>
  void for_each_limit(std::uint32_t slot, Visit visit) noexcept;
  void gather(Limit& limit, int capacity, WhenFull rule, std::uint32_t slot,
              const SoundRules* only) noexcept;
  Claim claim(std::uint32_t slot, const Limit& limit, float handicap = 1) noexcept;
  Weight weight_of(std::uint32_t slot, const Limit& limit, float handicap) noexcept;
  std::uint64_t moment_for(const Limit& limit) const noexcept;
  const Claim& weakest_claim(Limit& limit) noexcept;
  const Limit* plan(std::uint32_t slot, bool with_soft_seats) noexcept;
  bool frees(const Eviction& eviction, const Limit& limit) noexcept;
  void drop_needless_evictions() noexcept;

  VoicePool& voices_;
  const BusGraph& buses_;
  const Space& space_;
  /// Emitters are many and have few voices each, so these are filled afresh for each verdict.
  Limit sound_on_emitter_;
  Limit emitter_;
  Limit streams_;
  Limit tracked_;
  std::uint64_t epoch_ = 0;
  bool review_called_ = false;
  // Of the last plan.
  std::vector<Eviction> evictions_;
  std::vector<const Limit*> full_limits_;
};

}  // namespace throng::core
