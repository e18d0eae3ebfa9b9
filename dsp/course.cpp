#include "dsp/course.hpp"

namespace throng::dsp {
namespace {

constexpr std::int64_t kShortestLapFrames = 2048;
/// Laps that cover the farthest that the resampler looks back.
constexpr std::int64_t kLapsRemembered = 8;

}  // namespace

Course Course::straight(std::int64_t end, std::int64_t fade_frames) noexcept {
  Course course;
  course.loop_end_ = course.end_ = end;
  course.plain_end_ = end - fade_frames;
  return course;
}

Course Course::looping(std::int64_t loop_start, std::int64_t loop_end) noexcept {
  const std::int64_t period = loop_end - loop_start;
  Course course = straight(loop_end);
  course.loop_start_ = loop_start;
  course.end_ = loop_start + (kShortestLapFrames + period - 1) / period * period;
  course.loops_ = true;
  return course;
}

Playhead Course::wrapped(Playhead playhead) const noexcept {
  if (playhead.position < end()) return playhead;
  if (!loops()) return {end(), 0};
  const std::int64_t laps = (whole_frames(playhead.position) - loop_start_) / lap_frames();
  return {playhead.position - to_fixed(laps * lap_frames()),
          static_cast<int>(std::min(playhead.laps + laps, kLapsRemembered))};
}

std::int64_t Course::clip_frame(std::int64_t frame) const noexcept {
  if (frame < loop_end_) return frame;
  return loops() ? loop_start_ + (frame - loop_start_) % period() : loop_end_;
}

void Course::fade(std::int64_t first, std::span<float> interleaved, int channels) const noexcept {
  for (std::int64_t at = std::max<std::int64_t>(plain_end_ - first, 0) * channels;
       at < std::ssize(interleaved); ++at) {
    const std::int64_t frames_left = loop_end_ - first - at / channels;
    interleaved[static_cast<std::size_t>(at)] *=
        static_cast<float>(frames_left) / static_cast<float>(loop_end_ - plain_end_);
  }
}

}  // namespace throng::dsp
