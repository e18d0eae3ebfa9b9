#include "dsp/waveform.hpp"

#include "dsp/denormals.hpp"
#include "dsp/kernel.hpp"
#include "dsp/kernels.hpp"

#include <algorithm>
#include <array>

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

}  // namespace

Waveform::Waveform(std::span<const float> interleaved, int channels)
    : channels_(channels),
      frames_(static_cast<std::int64_t>(interleaved.size()) / channels),
      stride_(frames_ + 2 * kPrefilterReach + kPadding),
      values_(new float[static_cast<std::size_t>(stride_ * channels)]) {
  // A chunk at a time, so that loading needs no second copy of the clip.
  constexpr int kChunkFrames = 2048;
  const FlushDenormals flush;
  const Kernels kernels = kernels_for();
  std::array<float, kChunkFrames + 2 * kPrefilterReach + kPadding> input{};
  const std::int64_t end = frames_ + kPrefilterReach;

  for (int channel = 0; channel < channels; ++channel) {
    float* const out = values_.get() + channel * stride_ + kPrefilterReach;
    for (std::int64_t first = -kPrefilterReach; first < end; first += kChunkFrames) {
      const auto count = static_cast<int>(std::min<std::int64_t>(kChunkFrames, end - first));
      const std::int64_t origin = first - kPrefilterReach;
      const std::int64_t last = std::min(frames_, first + count + kPrefilterReach);
      input.fill(0);
      for (std::int64_t frame = std::max<std::int64_t>(origin, 0); frame < last; ++frame) {
        input[static_cast<std::size_t>(frame - origin)] =
            interleaved[static_cast<std::size_t>(frame * channels + channel)];
      }
      kernels.symmetric_fir(input.data() + kPrefilterReach, count, kPrefilter, out + first);
    }
    std::fill_n(out + end, kPadding, 0.0f);
  }
}

std::size_t Waveform::memory_bytes() const noexcept {
  return static_cast<std::size_t>(stride_ * channels_) * sizeof(float);
}

void Waveform::restore(std::int64_t first, std::span<float> interleaved) const noexcept {
  std::size_t next = 0;
  for (std::int64_t frame = first; next < interleaved.size(); ++frame) {
    for (int channel = 0; channel < channels_; ++channel) {
      double sample = 0;
      if (frame >= 0 && frame < frames_) {
        const float* const x = at(channel, frame);
        sample = kOnFrame[0] * x[0] + kOnFrame[1] * (double{x[-1]} + x[1]) +
                 kOnFrame[2] * (double{x[-2]} + x[2]);
      }
      interleaved[next++] = static_cast<float>(sample);
    }
  }
}

}  // namespace throng::dsp
