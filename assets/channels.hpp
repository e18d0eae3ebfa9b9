#pragma once

#include <throng/decoder.hpp>

#include <array>

namespace throng::assets {

/// Refuses a number that no real file has.
Result<void> check_channels(std::int64_t channels);

/// Channels take the mask's bits in order. A mask of 0 gives the usual order of a WAV or FLAC.
std::vector<Speaker> speakers_of_mask(std::int64_t mask, int channels);
/// The order of Vorbis and Opus.
std::vector<Speaker> vorbis_speakers(int channels);

/// Folds speakers down to stereo as ITU-R BS.775 does, and stereo to its mean.
class Fold {
 public:
  Fold(std::span<const Speaker> speakers, int channels_out);

  /// Both hold the same number of frames.
  void apply(std::span<const float> in, std::span<float> out) const noexcept;

 private:
  /// For each channel in, to each channel out.
  std::vector<std::array<float, 2>> gains_;
  std::size_t channels_out_;
};

template <class Sample>
void interleave(const Sample* const* planes, std::size_t channels, std::size_t frames, float scale,
                float* out) noexcept {
  const auto at = [scale](const Sample* plane, std::size_t frame) {
    return static_cast<float>(plane[frame]) * scale;
  };
  // With a known stride, the two common cases run on vectors.
  if (channels == 1) {
    for (std::size_t i = 0; i < frames; ++i) out[i] = at(planes[0], i);
  } else if (channels == 2) {
    for (std::size_t i = 0; i < frames; ++i) {
      out[2 * i] = at(planes[0], i);
      out[2 * i + 1] = at(planes[1], i);
    }
  } else {
    for (std::size_t i = 0; i < frames; ++i) {
      for (std::size_t c = 0; c < channels; ++c) *out++ = at(planes[c], i);
    }
  }
}

}  // namespace throng::assets
