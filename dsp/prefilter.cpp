#include "dsp/prefilter.hpp"

#include "dsp/denormals.hpp"
#include "dsp/kernel.hpp"

#include <algorithm>

namespace throng::dsp {
namespace {

/// Cyclic reduction. A filter followed by itself with the odd taps negated leaves a filter with
/// half as many taps per frame, which are far smaller. After five such stages only the centre
/// matters, so they undo the kernel's weights with 21 taps, where a plain filter would need 77.
constexpr std::array<SparseFir, 5> design_stages() {
  std::array<SparseFir, 5> stages{};
  std::array<double, 3> left = weights_on_frame();
  int spacing = 1;
  for (SparseFir& stage : stages) {
    const double near = left[1];
    const double far = spacing < 8 ? left[2] : 0;
    const double centre = left[0] * left[0] - 2 * near * near + 2 * far * far;
    stage = {{static_cast<float>(left[0] / centre), static_cast<float>(-near / centre),
              static_cast<float>(far / centre)},
             spacing};
    left = {1, (2 * left[0] * far - near * near) / centre, far * far / centre};
    spacing *= 2;
  }
  return stages;
}

constexpr auto kStages = design_stages();
constexpr std::array<float, 4 * kPrefilterReach> kSilence{};

}  // namespace

void Prefilter::run(std::span<const float> interleaved, std::array<float*, 2> out) noexcept {
  const FlushDenormals flush;
  const auto channels = static_cast<std::size_t>(channels_);
  const std::size_t frames = interleaved.size() / channels;
  // The stages pass the block back and forth, each with less margin than the last.
  alignas(64) std::array<std::array<float, kHistory + kMostFrames + kPadding>, 2> buffers;
  auto& input = buffers[0];
  float* const samples = input.data() + kHistory;
  for (std::size_t channel = 0; channel < channels; ++channel) {
    std::copy_n(history_[channel].begin(), kHistory, input.begin());
    if (channels == 1) {
      std::copy(interleaved.begin(), interleaved.end(), samples);
    } else {
      for (std::size_t frame = 0; frame < frames; ++frame)
        samples[frame] = interleaved[2 * frame + channel];
    }
    std::copy_n(input.data() + frames, kHistory, history_[channel].begin());
    std::fill_n(samples + frames, kPadding, 0.0f);

    int margin = kPrefilterReach;
    for (std::size_t stage = 0; stage + 1 < kStages.size(); ++stage) {
      const SparseFir& fir = kStages[stage];
      margin -= fir.reach();
      const int count = static_cast<int>(frames) + 2 * margin;
      float* const to = buffers[(stage + 1) % 2].data();
      kernels_.sparse_fir(buffers[stage % 2].data() + fir.reach(), count, fir, to);
      std::fill_n(to + count, kPadding, 0.0f);
    }
    kernels_.sparse_fir(input.data() + margin, static_cast<int>(frames), kStages.back(),
                        out[channel]);
  }
}

std::span<const float> Prefilter::silence() const noexcept {
  return std::span(kSilence).first(kSilence.size() / 2 * static_cast<std::size_t>(channels_));
}

}  // namespace throng::dsp
