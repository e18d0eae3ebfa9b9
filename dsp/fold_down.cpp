#include "dsp/fold_down.hpp"

#include <array>
#include <numbers>

namespace throng::dsp {
namespace {

constexpr float kHalfPower = std::numbers::sqrt2_v<float> / 2;
/// The pair of the centre and the LFE, which belong to neither side.
constexpr int kMiddlePair = 1;

}  // namespace

void fold_down(Block block, int frames, int pairs) noexcept {
  const Stereo kept = block.pair(pairs - 1);
  for (int pair = pairs; pair < block.pairs; ++pair) {
    const Stereo lost = block.pair(pair);
    for (int i = 0; i < frames; ++i) {
      const float middle = kHalfPower * (lost.left[i] + lost.right[i]);
      kept.left[i] += pair == kMiddlePair ? middle : lost.left[i];
      kept.right[i] += pair == kMiddlePair ? middle : lost.right[i];
    }
  }
}

void fold_to_mono(Block block, int frames, float from, float to) noexcept {
  const float slope = (to - from) / static_cast<float>(frames);
  std::array<float, kMaxBlockFrames> storage{};
  float* const mono = storage.data();
  for (int channel = 0; channel < 2 * block.pairs; ++channel) {
    float* const samples = block.channel(channel);
    const float weight = channel / 2 == kMiddlePair ? kHalfPower : 0.5f;
    for (int i = 0; i < frames; ++i) {
      const float share = from + slope * static_cast<float>(i);
      mono[i] += samples[i] * share * weight;
      samples[i] *= 1 - share;
    }
  }
  for (float* const samples : {block.channel(0), block.channel(1)}) {
    for (int i = 0; i < frames; ++i) samples[i] += mono[i];
  }
}

void interleave(Block block, int frames, int channels, float* out) noexcept {
  const Stereo front = block.pair(0);
  for (int i = 0; i < frames; ++i, out += channels) {
    if (channels == 1) {
      *out = 0.5f * (front.left[i] + front.right[i]);
    } else {
      for (int channel = 0; channel < channels; ++channel) out[channel] = block.channel(channel)[i];
    }
  }
}

void deinterleave(const float* in, int frames, Block block) noexcept {
  for (int i = 0; i < frames; ++i) {
    for (int channel = 0; channel < 2 * block.pairs; ++channel) block.channel(channel)[i] = *in++;
  }
}

}  // namespace throng::dsp
