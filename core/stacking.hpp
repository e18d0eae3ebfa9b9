#pragma once

#include "core/dimensions.hpp"
#include "core/seating.hpp"
#include "core/voice_pool.hpp"

#include <cstdint>
#include <span>
#include <vector>

namespace throng::core {

/// Turns down one-shots of a sound that start together, as `stack_db` asks. Audio thread.
class Stacking {
 public:
  Stacking(const Dimensions& dimensions, VoicePool& voices, Seating& seating);

  /// For a voice that starts for the first time, on `frame`.
  void join(std::uint32_t slot, std::int64_t frame) noexcept;
  /// Once a tick, after all of its starts. `now` is the tick's first frame.
  void balance(std::int64_t now) noexcept;

 private:
  struct Member {
    /// Rises with each new stack, of whichever sound.
    std::uint64_t stack;
    /// The voice's, which tells whether the slot still holds it.
    std::uint64_t serial;
    /// The last frame on which its stack takes in another.
    std::int64_t open_until;
    float pitch;
    std::uint32_t slot : 31;
    std::uint32_t is_new : 1;
  };

  void forget_stale(std::int64_t now) noexcept;
  void balance(std::span<Member> stack) noexcept;

  const Dimensions& dimensions_;
  VoicePool& voices_;
  Seating& seating_;
  int window_frames_;
  std::uint64_t stacks_ = 0;
  std::vector<Member> members_;
  /// A stack has gained a second or later member in this tick.
  bool grown_ = false;
};

}  // namespace throng::core
