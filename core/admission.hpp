#pragma once

#include "core/containers.hpp"
#include "core/cooldowns.hpp"
#include "core/lifecycle.hpp"

#include <compare>
#include <cstdint>
#include <vector>

namespace throng::core {

/// Lets plays in when their time has come, and carries out the verdicts of `Seating`. Audio thread.
class Admission : private VoiceParts {
 public:
  Admission(const VoiceParts& parts, Lifecycle& lifecycle);

  /// For a play that has come out of the queue.
  void receive(std::uint32_t slot) noexcept;
  /// Once a tick, after the queue: the scheduled plays that start in it, and the benched voices.
  void admit_due() noexcept;
  /// Judges every voice again, oldest first, for after a bus has got a new parent or limit.
  void judge_everyone() noexcept;

 private:
  struct Event {
    std::int64_t frame;
    /// Breaks ties.
    std::uint64_t order;
    std::uint32_t slot;

    auto operator<=>(const Event&) const = default;
  };

  void admit(std::uint32_t slot, std::int64_t frame) noexcept;
  void evict(const Seating::Verdict& verdict, Voice by, std::int64_t frame) noexcept;
  void seat(std::uint32_t slot, bool benched) noexcept;
  void set_benched(std::uint32_t slot, bool benched) noexcept;
  void review_bench() noexcept;
  void foresee_end(std::uint32_t slot) noexcept;
  void retire_ended_by(std::int64_t frame) noexcept;

  Lifecycle& lifecycle_;
  Cooldowns cooldowns_;
  std::uint64_t received_ = 0;
  std::uint64_t judged_ = 0;
  /// A play that has been stopped stays here until its slot is used again or its frame comes.
  SlotHeap<Event> scheduled_;
  /// A min-heap of the one-shots that run out within this tick.
  std::vector<Event> endings_;
  SlotList bench_;
  int review_ticks_;
  int ticks_to_review_ = 0;
};

}  // namespace throng::core
