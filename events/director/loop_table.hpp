#pragma once

#include <throng/mixer.hpp>
#include <throng/trace.hpp>

#include <atomic>
#include <cstdint>
#include <vector>

namespace throng::events {

/// The voice of each loop event on each emitter. Any thread, without a lock. A place is free again
/// once its voice has ended, so nobody has to report that.
class LoopTable {
 public:
  explicit LoopTable(Mixer& mixer);

  static std::uint64_t key_of(EventId event, Emitter emitter) noexcept;

  /// None unless it is playing.
  Voice find(std::uint64_t key) const noexcept;
  /// Gives the one voice that the key now has, and stops any other: two threads may both have found
  /// none. With no room, it stops this one and gives none.
  Voice add(std::uint64_t key, Voice voice) noexcept;
  /// Gives the voice that is playing, if any, and forgets it.
  Voice take(std::uint64_t key) noexcept;
  /// True the first time that it is asked about a voice.
  bool is_first_repeat(Voice voice) noexcept {
    return repeated_[voice.id & (repeated_.size() - 1)].exchange(voice.id) != voice.id;
  }

 private:
  /// Calls `visit(place, voice)` for each playing voice of the key, until it gives true.
  template <class Visit>
  void for_each(std::uint64_t key, Visit visit) const noexcept;
  bool claim_place(std::uint64_t key, Voice voice) noexcept;

  Mixer& mixer_;
  std::vector<std::atomic<std::uint64_t>> keys_;
  std::vector<std::atomic<std::uint64_t>> voices_;
  std::vector<std::atomic<std::uint64_t>> repeated_;
  std::uint64_t mask_;
};

}  // namespace throng::events
