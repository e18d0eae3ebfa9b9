#pragma once

#include <atomic>
#include <cstdint>

namespace throng::core {

/// Tells the game's side when something that it has removed has faded out, and can be left out of
/// the next plan. It orders nothing: the plans keep the thing alive.
class Presence {
 public:
  /// Audio thread. False if it has been withdrawn.
  bool enter() noexcept { return from_idle_to(State::in_use) != State::withdrawn; }
  /// Audio thread.
  void leave() noexcept {
    State seen = State::in_use;
    state_.compare_exchange_strong(seen, State::idle, std::memory_order_relaxed);
  }
  /// True if the audio thread is not using it, and now never will.
  bool withdraw() noexcept { return from_idle_to(State::withdrawn) != State::in_use; }

 private:
  enum class State : std::uint8_t { idle, in_use, withdrawn };

  /// Gives the state before.
  State from_idle_to(State next) noexcept {
    State seen = State::idle;
    state_.compare_exchange_strong(seen, next, std::memory_order_relaxed);
    return seen;
  }

  std::atomic<State> state_{State::idle};
};

}  // namespace throng::core
