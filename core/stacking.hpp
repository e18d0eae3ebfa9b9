#pragma once

#include "core/dimensions.hpp"
#include "core/seating.hpp"
#include "core/voice_pool.hpp"

#include <algorithm>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

namespace throng::core {

/// Turns down one-shots of a sound that start together, as `stack_db` asks. Audio thread.
///
/// Turned down, each would lose its place to far quieter sounds. So the loudest leads the stack: it
/// is ranked at its full level, and makes up for the members that are not heard.
class Stacking {
 public:
  Stacking(const Dimensions& dimensions, VoicePool& voices, Seating& seating, const Space& space);

  /// For a voice that starts for the first time, on `frame`.
  void join(std::uint32_t slot, std::int64_t frame) noexcept;

  // Once a tick. `now` is its first frame.

  /// After all of its starts.
  void balance(std::int64_t now) noexcept;
  /// After ranking.
  void follow(std::int64_t now) noexcept;

 private:
  /// Members with the same one add as amplitudes.
  struct Tone {
    float pitch = 0;
    std::uint32_t variation = 0;
    auto operator<=>(const Tone&) const = default;
  };

  struct Member {
    /// Rises with each new stack, of whichever sound.
    std::uint64_t stack;
    /// The voice's, which tells whether the slot still holds it.
    std::uint64_t serial;
    /// The last frame on which its stack takes in another.
    std::int64_t open_until;
    Tone tone;
    std::uint32_t slot : 19;
    /// Frames from its start to `open_until`.
    std::uint32_t lead : 11;
    std::uint32_t is_new : 1;
    std::uint32_t turned_down : 1;
  };

  /// A stack that is turned down. Members of unequal pitch start in phase and drift apart, so its
  /// gain rises from that for a sum of amplitudes to that for a sum of powers.
  struct Stack {
    std::uint64_t id;
    std::int64_t since;
    float first_gain;
    float last_gain;
    float drift_frames;
    /// The sum of the members' amplitudes, if all that can be are heard.
    float amplitude;

    float gain_at(std::int64_t frame) const noexcept;
  };

  float amplitude_of(const Member& member) const noexcept {
    return voices_[member.slot].play_gain() * space_.gains()[member.slot];
  }
  static bool is_turned_down(std::span<const Member> members) noexcept {
    return std::ranges::any_of(members,
                               [](const Member& member) { return member.turned_down != 0; });
  }
  void forget_stale(std::int64_t now) noexcept;
  void balance(std::span<Member> members, std::int64_t now) noexcept;
  void follow(const Stack& stack, std::span<Member> members, std::int64_t now) noexcept;
  void elect_leader(std::span<const Member> members) noexcept;
  void aim(std::uint32_t slot, float gain) noexcept;

  const Dimensions& dimensions_;
  VoicePool& voices_;
  Seating& seating_;
  const Space& space_;
  int window_frames_;
  std::uint64_t last_id_ = 0;
  // Both are in the order of the stacks' ids, but for this tick's new members.
  std::vector<Member> members_;
  std::vector<Stack> stacks_;
  /// The first stack that has gained a second or later member in this tick, or 0.
  std::uint64_t grown_ = 0;
};

}  // namespace throng::core
