#pragma once

#include "dsp/kernels.hpp"

#include <algorithm>
#include <cstdint>
#include <span>

namespace throng::dsp {

/// A place on a course.
struct Playhead {
  Fixed position = 0;
  /// Times that it has wrapped, as far as that matters to what lies just behind it.
  int laps = 0;
};

/// The order in which a voice hears a clip's frames: silence, the clip, then silence or its loop
/// for ever. It holds no audio, so loaded clips and streams follow the same one.
class Course {
 public:
  /// Ends at frame `end`, fading over the last `fade_frames`.
  static Course straight(std::int64_t end, std::int64_t fade_frames = 0) noexcept;
  /// `0 <= loop_start < loop_end`.
  static Course looping(std::int64_t loop_start, std::int64_t loop_end) noexcept;

  bool operator==(const Course&) const = default;

  bool loops() const noexcept { return loops_; }
  std::int64_t loop_start() const noexcept { return loop_start_; }
  /// With no loop, the end.
  std::int64_t loop_end() const noexcept { return loop_end_; }
  std::int64_t period() const noexcept { return loop_end_ - loop_start_; }
  /// A tiny loop is repeated within a lap until it is long enough to be cheap.
  std::int64_t lap_frames() const noexcept { return end_ - loop_start_; }
  /// Up to here its frames are the clip's own.
  std::int64_t plain_end() const noexcept { return plain_end_; }
  /// Where a playhead finishes or wraps.
  Fixed end() const noexcept { return to_fixed(end_); }

  /// Brings a playhead that has passed the end back into the loop, or holds it at the end.
  Playhead wrapped(Playhead playhead) const noexcept;
  /// The frame of the clip that is heard at a frame of the course.
  std::int64_t clip_frame(std::int64_t frame) const noexcept;

  /// Fills the buffer from any frame of the course on. `read_clip(frame, buffer)` is asked only for
  /// frames within the clip, and ends it all by returning false.
  template <class ReadClip>
  bool read(std::int64_t first, std::span<float> interleaved, int channels,
            ReadClip read_clip) const {
    while (!interleaved.empty()) {
      first = clip_frame(first);
      const std::int64_t all = std::ssize(interleaved) / channels;
      const bool silent = first < 0 || first == loop_end_;
      const std::int64_t frames =
          first == loop_end_ ? all : std::min(all, (silent ? 0 : loop_end_) - first);
      const std::span<float> run = interleaved.first(static_cast<std::size_t>(frames * channels));
      if (silent) {
        std::fill(run.begin(), run.end(), 0.0f);
      } else {
        if (!read_clip(first, run)) return false;
        fade(first, run, channels);
      }
      interleaved = interleaved.subspan(run.size());
      first += frames;
    }
    return true;
  }

 private:
  Course() = default;
  void fade(std::int64_t first, std::span<float> interleaved, int channels) const noexcept;

  std::int64_t loop_start_ = 0;
  std::int64_t loop_end_ = 0;
  std::int64_t end_ = 0;
  std::int64_t plain_end_ = 0;
  bool loops_ = false;
};

}  // namespace throng::dsp
