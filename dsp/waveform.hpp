#pragma once

#include "dsp/block.hpp"

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>

namespace throng::dsp {

/// The prefilter spreads a frame this far to each side. Beyond it, its taps are under 1e-7.
inline constexpr int kPrefilterReach = 40;

/// Audio in the form that the kernel reads: planar, and filtered with the inverse of the kernel's
/// weights on a frame, so that interpolating at whole positions gives the samples back. Immutable.
class Waveform {
 public:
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
  int channels_;
  std::int64_t frames_;
  std::int64_t stride_;
  std::unique_ptr<float[]> values_;
};

}  // namespace throng::dsp
