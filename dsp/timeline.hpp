#pragma once

#include "dsp/kernels.hpp"
#include "dsp/waveform.hpp"

#include <cstdint>
#include <optional>
#include <span>

namespace throng::dsp {

/// A place on a timeline.
struct Playhead {
  Fixed position = 0;
  /// Times that it has wrapped, as far as that matters to what lies just behind it.
  int laps = 0;
};

/// A waveform as one voice hears it: silence, the clip, then silence or its loop for ever.
///
/// The prefilter mixes neighbouring frames, so the values near a loop's seam differ from the
/// clip's. They get a small waveform of their own, in which a tiny loop is also repeated until it
/// is long enough to be cheap. Immutable; the clip must outlive it.
class Timeline {
 public:
  explicit Timeline(const Waveform& clip) noexcept;
  /// `0 <= loop_start < loop_end <= clip.frames()`.
  Timeline(const Waveform& clip, std::int64_t loop_start, std::int64_t loop_end);

  int channels() const noexcept { return clip_->channels(); }
  bool loops() const noexcept { return seam_.has_value(); }
  std::int64_t loop_start() const noexcept { return loop_start_; }
  std::int64_t loop_end() const noexcept { return loop_end_; }
  /// Where a playhead finishes or wraps.
  Fixed end() const noexcept { return to_fixed(end_); }

  /// Brings a playhead that has passed the end back into the loop, or holds it at the end.
  Playhead wrapped(Playhead playhead) const noexcept;
  /// The frame of the clip that is heard at a frame of the timeline.
  std::int64_t clip_frame(std::int64_t frame) const noexcept;
  /// Like `Waveform::restore`, with the loop repeated for ever.
  void restore_looped(std::int64_t first, std::span<float> interleaved) const noexcept;

  /// `count` prefiltered frames from `first`, for a playhead with this many laps. They are
  /// gathered in `scratch` only if they do not lie together.
  const float* window(int channel, std::int64_t first, int count, int laps,
                      float* scratch) const noexcept {
    if (first >= (laps == 0 ? -kPrefilterReach : loop_start_ + kPrefilterReach) &&
        first + count <= plain_end_) {
      return clip_->at(channel, first);
    }
    return gather(channel, first + laps * lap_frames(), count, scratch);
  }

 private:
  /// Frames that lie together. No values stands for silence.
  struct Run {
    const float* values;
    std::int64_t frames;
  };

  std::int64_t lap_frames() const noexcept { return end_ - loop_start_; }
  Run run_at(int channel, std::int64_t frame) const noexcept;
  const float* gather(int channel, std::int64_t first, int count, float* scratch) const noexcept;

  const Waveform* clip_;
  std::int64_t loop_start_ = 0;
  std::int64_t loop_end_;
  std::int64_t end_;
  /// The clip's own values hold up to here.
  std::int64_t plain_end_;
  /// Starts `kPrefilterReach` before `plain_end_`.
  std::optional<Waveform> seam_;
};

}  // namespace throng::dsp
