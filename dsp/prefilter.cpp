#include "dsp/prefilter.hpp"

#include "dsp/denormals.hpp"
#include "dsp/kernel.hpp"

#include <algorithm>

namespace throng::dsp {
namespace {

constexpr std::array<double, 3> kOnFrame = weights_on_frame();

/// Solves "filter * kOnFrame = impulse", on a stretch so long that its ends do not matter.
constexpr std::array<float, kPrefilterReach + 1> design_prefilter() {
  constexpr std::size_t kCentre = 2 * kPrefilterReach;
  constexpr std::size_t kSize = 2 * kCentre + 1;
  // The matrix is banded and symmetric, so each row keeps its diagonal and the two to the right.
  std::array<std::array<double, 3>, kSize + 2> rows{};
  rows.fill(kOnFrame);
  std::array<double, kSize + 2> values{};
  values[kCentre] = 1;
  for (std::size_t i = 0; i < kSize; ++i) {
    for (std::size_t below = 1; below <= 2; ++below) {
      const double factor = rows[i][below] / rows[i][0];
      for (std::size_t k = below; k <= 2; ++k) rows[i + below][k - below] -= factor * rows[i][k];
      values[i + below] -= factor * values[i];
    }
  }
  for (std::size_t i = kSize; i-- > 0;) {
    values[i] = (values[i] - rows[i][1] * values[i + 1] - rows[i][2] * values[i + 2]) / rows[i][0];
  }
  std::array<float, kPrefilterReach + 1> taps{};
  for (std::size_t i = 0; i < taps.size(); ++i) taps[i] = static_cast<float>(values[kCentre + i]);
  return taps;
}

constexpr auto kPrefilter = design_prefilter();

constexpr std::array<float, 4 * kPrefilterReach> kSilence{};

}  // namespace

void Prefilter::run(std::span<const float> interleaved, std::array<float*, 2> out) noexcept {
  const FlushDenormals flush;
  const auto channels = static_cast<std::size_t>(channels_);
  const std::size_t frames = interleaved.size() / channels;
  std::array<float, kHistory + kMostFrames + kPadding> input;
  float* const samples = input.data() + kHistory;
  std::fill_n(samples + frames, kPadding, 0.0f);
  for (std::size_t channel = 0; channel < channels; ++channel) {
    std::copy_n(history_[channel].begin(), kHistory, input.begin());
    if (channels == 1) {
      std::copy(interleaved.begin(), interleaved.end(), samples);
    } else {
      for (std::size_t frame = 0; frame < frames; ++frame)
        samples[frame] = interleaved[2 * frame + channel];
    }
    std::copy_n(input.data() + frames, kHistory, history_[channel].begin());
    kernels_.symmetric_fir(input.data() + kPrefilterReach, static_cast<int>(frames), kPrefilter,
                           out[channel]);
  }
}

std::span<const float> Prefilter::silence() const noexcept {
  return std::span(kSilence).first(kSilence.size() / 2 * static_cast<std::size_t>(channels_));
}

}  // namespace throng::dsp
