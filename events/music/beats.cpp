#include "events/music/beats.hpp"

#include <algorithm>
#include <cmath>

namespace throng::events {
namespace {

/// A loop that was cut this many seconds after a beat still starts on that beat.
constexpr double kSeamTolerance = 0.001;

}  // namespace

std::int64_t next_boundary(const Beats& beats, MusicSync sync, const Playhead& playhead,
                           std::int64_t from) noexcept {
  if (sync == MusicSync::now || beats.period == 0) return from;
  const double period = beats.period * (sync == MusicSync::bar ? beats.per_bar : 1);
  const auto first_from = [&](double position) {
    return beats.first + std::ceil((position - beats.first) / period) * period;
  };
  const Course& course = playhead.course();
  // Whatever rounds to `from` is still to come.
  const double position = playhead.position_on(static_cast<double>(from) - 0.5);
  double boundary = first_from(position);
  if (course.loops()) {
    const double lap = course.loop_end - course.loop_start;
    const double in_loop = first_from(course.loop_start - kSeamTolerance) - course.loop_start;
    const double after_seam = in_loop < lap ? std::max(in_loop, 0.0) : 0;
    if (position > course.loop_end) {
      boundary = first_from(position - lap) + lap;
      if (position <= course.loop_end + after_seam) boundary = course.loop_end + after_seam;
    } else if (boundary >= course.loop_end) {
      boundary = course.loop_end + after_seam;
    }
    const bool is_on_seam = position <= course.loop_start &&
                            playhead.position_on(static_cast<double>(from) + 2) > course.loop_start;
    if (is_on_seam && after_seam == 0) boundary = course.loop_start;
  }
  return std::max<std::int64_t>(from, std::llround(playhead.frame_at(boundary)));
}

}  // namespace throng::events
