#include "events/live/playhead.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace throng::events {
namespace {

/// In frames. More than the mixer's fixed point and our floating point can differ by.
constexpr double kRounding = 1e-3;

}  // namespace

Playhead::Playhead(const Course& course, std::int64_t frame, int sample_rate) noexcept
    : course_(course),
      frame_seconds_(1.0 / sample_rate),
      position_(course.start),
      frame_(frame),
      seen_(course.start),
      speed_(course.pitch * frame_seconds_) {}

double Playhead::distance(double from, double to) const noexcept {
  if (!course_.loops() || to < course_.loop_start - course_.frame) return to - from;
  return std::remainder(to - from, course_.loop_end - course_.loop_start);
}

void Playhead::follow(const VoiceInfo& info, Tick tick) noexcept {
  const auto frames = static_cast<double>(tick.start - std::exchange(frame_, tick.start));
  is_paused_ = info.state == VoiceState::paused;
  if (info.state == VoiceState::pending || info.state == VoiceState::ended || frames <= 0) return;
  const double seen = info.position.count();
  const double before = std::exchange(seen_, seen);
  // In the last tick of its fade, a voice is called paused but has still moved.
  if (is_paused_ && std::abs(seen - before) < course_.frame / 2) return;

  speed_ = course_.pitch * frame_seconds_;
  const double fraction = distance(seen, position_ + speed_ * frames) / course_.frame;
  if (fraction > -kRounding && fraction < 1 + kRounding) {
    position_ = seen + std::clamp(fraction, 0.0, 1.0) * course_.frame;
    return;
  }
  // Something else bends its pitch, unless it has jumped.
  position_ = seen + course_.frame / 2;
  const double measured = distance(before, seen) / frames;
  if (kPitchRange.contains(static_cast<float>(measured / frame_seconds_))) speed_ = measured;
}

double Playhead::position_on(double frame) const noexcept {
  return position_ + (frame - static_cast<double>(frame_)) * speed_;
}

double Playhead::frame_at(double position) const noexcept {
  return static_cast<double>(frame_) + (position - position_) / speed_;
}

std::int64_t Playhead::end() const noexcept {
  if (!course_.is_end_known || is_paused_) return kNever;
  return std::max(frame_, static_cast<std::int64_t>(std::ceil(frame_at(course_.end) - kRounding)));
}

}  // namespace throng::events
