#pragma once

#include "events/live/clock.hpp"
#include "events/live/piece.hpp"

#include <cstdint>

namespace throng::events {

/// Follows a voice from tick to tick, to tell when it will reach a place in its clip. The mixer
/// gives only whole frames of the clip; this keeps the fraction, through loops and pauses.
class Playhead {
 public:
  Playhead() = default;
  /// For a voice that starts on this frame.
  Playhead(const Course& course, std::int64_t frame, int sample_rate) noexcept;

  /// Once in each later tick.
  void follow(const VoiceInfo& info, Tick tick) noexcept;
  /// For a sound that was reloaded, or a loop that was released.
  void set_course(const Course& course) noexcept { course_ = course; }
  const Course& course() const noexcept { return course_; }

  /// As of the last tick.
  bool is_paused() const noexcept { return is_paused_; }
  /// Where it is on a frame near this tick, in seconds of the clip, as if there were no loop.
  double position_on(double frame) const noexcept;
  /// The reverse.
  double frame_at(double position) const noexcept;
  /// The first frame after the sound, if that is known and nothing holds the voice; else `kNever`.
  std::int64_t end() const noexcept;

 private:
  /// The shorter way from one position to another, around the loop or not.
  double distance(double from, double to) const noexcept;

  Course course_;
  double frame_seconds_ = 0;
  /// On `frame_`.
  double position_ = 0;
  std::int64_t frame_ = 0;
  /// What the mixer last said.
  double seen_ = 0;
  /// In seconds of the clip for each frame of the mixer.
  double speed_ = 0;
  bool is_paused_ = false;
};

}  // namespace throng::events
