#pragma once

#include "dsp/course.hpp"
#include "dsp/prefilter.hpp"

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace throng::dsp {

/// The latest frames of endless audio, with the very values that a `Waveform` of it would have.
/// One thread writes and another may read; which frames are whose is for them to agree.
class FrameRing {
 public:
  FrameRing(int channels, int capacity);

  int channels() const noexcept { return channels_; }
  int capacity() const noexcept { return capacity_; }
  std::size_t memory_bytes() const noexcept { return values_.size() * sizeof(float); }

  // The writer.

  /// Makes `frame` the end. The prefilter needs the samples from `kPrefilterReach` before it.
  void restart(std::int64_t frame) noexcept;
  /// The frame with which `append` goes on.
  std::int64_t next_input() const noexcept { return next_input_; }
  /// The first frame that has no value yet. It lags the input by `kPrefilterReach`.
  std::int64_t end() const noexcept { return end_; }
  void append(std::span<const float> interleaved) noexcept;
  /// Enough to bring out all ringing, or to stand for all time before the audio.
  void append_silence() noexcept { append(prefilter_.silence()); }

  // The reader.

  void copy(int channel, std::int64_t first, int count, float* out) const noexcept;

 private:
  std::size_t place_of(int channel, std::int64_t frame) const noexcept;
  int frames_to_edge(std::int64_t frame) const noexcept;

  Prefilter prefilter_;
  int channels_;
  int capacity_;
  std::vector<float> values_;
  std::int64_t next_input_ = 0;
  std::int64_t end_ = 0;
};

/// The frames of a ring that may be read.
struct Stretch {
  const FrameRing* ring = nullptr;
  std::int64_t begin = 0;
  std::int64_t end = 0;

  bool holds(std::int64_t frame) const noexcept { return frame >= begin && frame < end; }
};

/// What the resampler reads in place of a `Timeline` when a voice streams. The rings count frames
/// as they are heard, with the loop unrolled.
struct RingView {
  const Course* followed = nullptr;
  int channel_count = 1;
  /// The rings' frame at frame 0 of the playhead's present lap.
  std::int64_t origin = 0;
  /// The preloaded start, and what has been read since.
  Stretch head;
  Stretch body;

  int channels() const noexcept { return channel_count; }
  const Course& course() const noexcept { return *followed; }

  /// True if no frame of the rings in the range is missing.
  bool covers(std::int64_t begin, std::int64_t end) const noexcept;
  /// As `Timeline::window`. Missing frames are silence.
  const float* window(int channel, std::int64_t first, int count, int laps,
                      float* scratch) const noexcept;
};

}  // namespace throng::dsp
