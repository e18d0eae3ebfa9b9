#pragma once

#include "core/chance.hpp"
#include "core/containers.hpp"
#include "core/cooldowns.hpp"
#include "core/lifecycle.hpp"

#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace throng::core {

/// Lets plays in when their time has come, and carries out the verdicts of `Seating`.
/// admission_again.cpp judges those that are already in. Audio thread.
class Admission : private VoiceParts {
 public:
  Admission(const VoiceParts& parts, Lifecycle& lifecycle);

  /// For a play that has come out of the queue.
  void receive(std::uint32_t slot) noexcept;
  /// Once a tick, after the queue: the scheduled plays that start in it, and the benched voices.
  void admit_due() noexcept;
  /// Judges every voice again, oldest first, for after a bus has got a new parent or limit.
  void judge_everyone() noexcept;
  /// Once a tick: moves the voices of replaced sounds over to the new editions. The plan of the
  /// buses must be no older than the count.
  void renew_voices(std::uint64_t replacements) noexcept;

 private:
  struct Event {
    std::int64_t frame;
    /// Breaks ties. For a play, its number.
    std::uint64_t order;
    std::uint32_t slot;

    auto operator<=>(const Event&) const = default;
  };

  void admit(const Event& event) noexcept;
  void choose_variations(std::uint32_t leader, const Chance& chance) noexcept;
  bool is_late_orphan(std::uint32_t leader, const Cooldowns::Play& play) noexcept;
  std::optional<Ending> objection_to(std::uint32_t leader, const Cooldowns::Play& play) noexcept;
  bool seat_layer(std::uint32_t slot, std::int64_t frame) noexcept;
  std::span<const Event> leaders_by_age() noexcept;
  bool judge_again(std::uint32_t leader) noexcept;
  bool move_to_newest_edition(std::uint32_t leader) noexcept;
  static Ending lost_to(const Limit& limit, Outcome outcome, std::int64_t frame,
                        Voice by = {}) noexcept;
  void evict(const Seating::Verdict& verdict, Voice by, std::int64_t frame) noexcept;
  void seat(std::uint32_t slot, bool benched) noexcept;
  void set_benched(std::uint32_t leader, bool benched) noexcept;
  void review_bench() noexcept;
  void foresee_end(std::uint32_t slot) noexcept;
  void retire_ended_by(std::int64_t frame) noexcept;

  Lifecycle& lifecycle_;
  Cooldowns cooldowns_;
  std::uint64_t received_ = 0;
  std::uint64_t judged_ = 0;
  std::uint64_t replacements_ = 0;
  /// A play that has been stopped stays here until its slot is used again or its frame comes.
  SlotHeap<Event> scheduled_;
  /// A min-heap of the one-shots that run out within this tick.
  std::vector<Event> endings_;
  SlotList bench_;
  int review_ticks_;
  int ticks_to_review_ = 0;
};

}  // namespace throng::core
