#pragma once

#include "dsp/prefilter.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace throng::dsp {

/// Audio in the form that the kernel reads: planar and prefiltered. Immutable.
class Waveform {
 public:
  class Builder;

  Waveform(std::span<const float> interleaved, int channels);

  int channels() const noexcept { return channels_; }
  std::int64_t frames() const noexcept { return frames_; }
  std::size_t memory_bytes() const noexcept;

  /// `frame` may be up to `kPrefilterReach` outside the audio, where the prefilter rings.
  const float* at(int channel, std::int64_t frame) const noexcept {
    return values_.get() + channel * stride_ + kPrefilterReach + frame;
  }

  /// Writes the original samples from frame `first` on, interleaved, and zeros outside the audio.
  void restore(std::int64_t first, std::span<float> interleaved) const noexcept;

 private:
  Waveform(std::int64_t frames, int channels);

  int channels_ = 0;
  std::int64_t frames_ = 0;
  std::int64_t stride_ = 0;
  std::unique_ptr<float[]> values_;
};

/// Takes the samples in blocks, so that loading needs no second copy of a clip.
class Waveform::Builder {
 public:
  Builder(std::int64_t frames, int channels) : waveform_(frames, channels), prefilter_(channels) {}

  void append(std::span<const float> interleaved) noexcept;
  /// After exactly the promised frames.
  Waveform finish() && noexcept;

 private:
  Waveform waveform_;
  Prefilter prefilter_;
  std::int64_t written_ = 0;
};

}  // namespace throng::dsp
