#pragma once

#include "core/dimensions.hpp"
#include "core/lanes.hpp"
#include "core/overflow.hpp"

namespace throng::core {

/// The one way from the game's playback calls to the audio thread. Lock-free at both ends.
class CommandQueue {
 public:
  /// A play holds a slot while it waits, so the lanes have room for as many as there can be.
  explicit CommandQueue(const Dimensions& dimensions)
      : max_depth_(4 * static_cast<std::uint64_t>(dimensions.queue_capacity)),
        lanes_(dimensions.slots + static_cast<std::size_t>(max_depth_)),
        overflow_(dimensions.slots, static_cast<std::size_t>(dimensions.max_buses)) {}

  // Any thread.

  bool send_play(Voice voice) noexcept {
    return lanes_.push(Command::to(voice, Command::Kind::play));
  }

  /// Never fails. `still_valid` says whether the command's handle still is.
  template <class StillValid>
  void send(Command command, StillValid still_valid) noexcept {
    if (lanes_.depth() < max_depth_ && lanes_.push(command)) return;
    command.ticket = lanes_.tickets();
    overflow_.post(command, still_valid);
  }

  // Audio thread.

  /// Fixes which commands `drain` will give. Whatever their callers did before them is visible
  /// from here on. The overflow is read before the lanes, so that no mail overtakes a command.
  void open() noexcept {
    end_ = lanes_.tickets();
    overflow_.open(end_);
    lanes_.open(end_);
  }

  template <class Apply>
  void drain(Apply apply) noexcept {
    for (;;) {
      const Command* const queued = lanes_.front();
      while (overflow_.has_mail_up_to(queued != nullptr ? queued->ticket : end_)) {
        apply(overflow_.pop());
      }
      if (queued == nullptr) return;
      apply(*queued);
      lanes_.pop();
    }
  }

 private:
  std::uint64_t max_depth_;
  std::uint64_t end_ = 0;
  Lanes lanes_;
  Overflow overflow_;
};

}  // namespace throng::core
