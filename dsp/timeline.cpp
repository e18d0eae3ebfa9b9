#include "dsp/timeline.hpp"

#include <algorithm>
#include <limits>
#include <vector>

namespace throng::dsp {
namespace {

constexpr std::int64_t kShortestLapFrames = 2048;
/// Laps that cover the farthest that the resampler looks back.
constexpr std::int64_t kLapsRemembered = 8;

}  // namespace

Timeline::Timeline(const Waveform& clip) noexcept
    : clip_(&clip),
      loop_end_(clip.frames()),
      end_(clip.frames()),
      plain_end_(clip.frames() + kPrefilterReach) {}

Timeline::Timeline(const Waveform& clip, std::int64_t loop_start, std::int64_t loop_end)
    : clip_(&clip),
      loop_start_(loop_start),
      loop_end_(loop_end),
      plain_end_(loop_end - kPrefilterReach) {
  const std::int64_t period = loop_end - loop_start;
  end_ = loop_start + (kShortestLapFrames + period - 1) / period * period;

  const std::int64_t frames = end_ - loop_end + 4 * kPrefilterReach;
  std::vector<float> samples(static_cast<std::size_t>(frames * channels()));
  const std::int64_t first = plain_end_ - kPrefilterReach;
  restore_looped(first, samples);
  seam_.emplace(samples, channels());
}

Playhead Timeline::wrapped(Playhead playhead) const noexcept {
  if (playhead.position < end()) return playhead;
  if (!loops()) return {end(), 0};
  const std::int64_t laps = (whole_frames(playhead.position) - loop_start_) / lap_frames();
  return {playhead.position - to_fixed(laps * lap_frames()),
          static_cast<int>(std::min(playhead.laps + laps, kLapsRemembered))};
}

std::int64_t Timeline::clip_frame(std::int64_t frame) const noexcept {
  if (frame < loop_end_) return frame;
  return loops() ? loop_start_ + (frame - loop_start_) % (loop_end_ - loop_start_) : loop_end_;
}

void Timeline::restore_looped(std::int64_t first, std::span<float> interleaved) const noexcept {
  while (!interleaved.empty()) {
    if (first >= loop_end_) first = loop_start_ + (first - loop_start_) % (loop_end_ - loop_start_);
    const std::size_t count =
        std::min(interleaved.size(), static_cast<std::size_t>((loop_end_ - first) * channels()));
    clip_->restore(first, interleaved.first(count));
    interleaved = interleaved.subspan(count);
    first = loop_end_;
  }
}

Timeline::Run Timeline::run_at(int channel, std::int64_t frame) const noexcept {
  if (frame < -kPrefilterReach) return {nullptr, -kPrefilterReach - frame};
  const std::int64_t seam_end = end_ + kPrefilterReach;
  if (frame >= seam_end) {
    if (!loops()) return {nullptr, std::numeric_limits<int>::max()};
    frame -= ((frame - seam_end) / lap_frames() + 1) * lap_frames();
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
