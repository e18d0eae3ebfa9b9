#pragma once

#include "dsp/course.hpp"
#include "dsp/waveform.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace throng::dsp {

/// A waveform laid along a course, for the resampler to read.
///
/// The prefilter mixes neighbouring frames, so the values near a loop's seam or an early end differ
/// from the clip's. They get a small waveform of their own. Immutable; the clip must outlive it.
class Timeline {
 public:
  /// All of the clip, once.
  explicit Timeline(const Waveform& clip) : Timeline(clip, Course::straight(clip.frames())) {}
  /// The course must lie within the clip.
  Timeline(const Waveform& clip, const Course& course);

  int channels() const noexcept { return clip_->channels(); }
  const Course& course() const noexcept { return course_; }

  /// Like `Waveform::restore`, along the course.
  void restore(std::int64_t first, std::span<float> interleaved) const noexcept;

  /// `count` prefiltered frames from `first`, for a playhead with this many laps. They are
  /// gathered in `scratch` only if they do not lie together.
  const float* window(int channel, std::int64_t first, int count, int laps,
                      float* scratch) const noexcept {
    if (first >= (laps == 0 ? -kPrefilterReach : course_.loop_start() + kPrefilterReach) &&
        first + count <= plain_end_) {
      return clip_->at(channel, first);
    }
    return gather(channel, first + laps * course_.lap_frames(), count, scratch);
  }

 private:
  /// Frames that lie together. No values stands for silence.
  struct Run {
    const float* values;
    std::int64_t frames;
  };

  Run run_at(int channel, std::int64_t frame) const noexcept;
  const float* gather(int channel, std::int64_t first, int count, float* scratch) const noexcept;

  const Waveform* clip_;
  /// The clip's own values hold up to here.
  std::int64_t plain_end_;
  Course course_;
  /// Starts `kPrefilterReach` before `plain_end_`.
  std::optional<Waveform> seam_;
};

}  // namespace throng::dsp
