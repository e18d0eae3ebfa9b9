#include "dsp/waveform.hpp"

#include "dsp/kernel.hpp"

#include <algorithm>
#include <array>

namespace throng::dsp {
namespace {

constexpr std::array<double, 3> kOnFrame = weights_on_frame();

}  // namespace

Waveform::Waveform(std::int64_t frames, int channels)
    : channels_(channels),
      frames_(frames),
      stride_(frames_ + 2 * kPrefilterReach + kPadding),
      values_(new float[static_cast<std::size_t>(stride_ * channels)]) {}

Waveform::Waveform(std::span<const float> interleaved, int channels) {
  Builder builder(std::ssize(interleaved) / channels, channels);
  builder.append(interleaved);
  *this = std::move(builder).finish();
}

void Waveform::Builder::append(std::span<const float> interleaved) noexcept {
  const auto channels = static_cast<std::size_t>(waveform_.channels_);
  while (!interleaved.empty()) {
    const auto block =
        interleaved.first(std::min(interleaved.size(), Prefilter::kMostFrames * channels));
    float* const out = waveform_.values_.get() + written_;
    prefilter_.run(block, {out, channels == 2 ? out + waveform_.stride_ : nullptr});
    written_ += static_cast<std::int64_t>(block.size() / channels);
    interleaved = interleaved.subspan(block.size());
  }
}

Waveform Waveform::Builder::finish() && noexcept {
  append(prefilter_.silence());
  for (int channel = 0; channel < waveform_.channels_; ++channel) {
    std::fill_n(waveform_.values_.get() + channel * waveform_.stride_ + written_, kPadding, 0.0f);
  }
  return std::move(waveform_);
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
