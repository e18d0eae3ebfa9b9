#include "dsp/timeline.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace throng::dsp {

Timeline::Timeline(const Waveform& clip, const Course& course)
    : clip_(&clip), plain_end_(clip.frames() + kPrefilterReach), course_(course) {
  if (!course.loops() && course.plain_end() == clip.frames()) return;
  plain_end_ = course.plain_end() - kPrefilterReach;
  const std::int64_t frames = whole_frames(course.end()) - course.plain_end() + 4 * kPrefilterReach;
  std::vector<float> samples(static_cast<std::size_t>(frames * channels()));
  restore(plain_end_ - kPrefilterReach, samples);
  seam_.emplace(samples, channels());
}

void Timeline::restore(std::int64_t first, std::span<float> interleaved) const noexcept {
  course_.read(first, interleaved, channels(), [this](std::int64_t frame, std::span<float> run) {
    clip_->restore(frame, run);
    return true;
  });
}

Timeline::Run Timeline::run_at(int channel, std::int64_t frame) const noexcept {
  if (frame < -kPrefilterReach) return {nullptr, -kPrefilterReach - frame};
  const std::int64_t seam_end = whole_frames(course_.end()) + kPrefilterReach;
  if (frame >= seam_end) {
    if (!course_.loops()) return {nullptr, std::numeric_limits<int>::max()};
    frame -= ((frame - seam_end) / course_.lap_frames() + 1) * course_.lap_frames();
  }
  if (frame < plain_end_) return {clip_->at(channel, frame), plain_end_ - frame};
  return {seam_->at(channel, frame - plain_end_ + kPrefilterReach), seam_end - frame};
}

const float* Timeline::gather(int channel, std::int64_t first, int count,
                              float* scratch) const noexcept {
  for (int done = 0; done < count;) {
    const Run run = run_at(channel, first + done);
    const auto frames = static_cast<int>(std::min<std::int64_t>(run.frames, count - done));
    if (run.values == nullptr) {
      std::fill_n(scratch + done, frames, 0.0f);
    } else if (frames == count) {
      return run.values;
    } else {
      std::copy_n(run.values, frames, scratch + done);
    }
    done += frames;
  }
  return scratch;
}

}  // namespace throng::dsp
