#include "dsp/coherence.hpp"

#include <cstddef>
#include <numeric>

namespace throng::dsp {

int coherence_frames(std::span<const float> interleaved, int channels) noexcept {
  constexpr float kInPhase = 0.25f;
  const auto correlation = [&](int frames) {
    const auto later = interleaved.begin() + std::ptrdiff_t{frames} * channels;
    return std::transform_reduce(later, interleaved.end(), interleaved.begin(), 0.0f);
  };
  const float threshold = kInPhase * correlation(0);
  int frames = 1;
  while (2 * frames < std::ssize(interleaved) / channels && correlation(frames) > threshold) {
    frames += frames / 4 + 1;
  }
  return frames;
}

}  // namespace throng::dsp
