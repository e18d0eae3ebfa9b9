#include "backends/downmix.hpp"

#include "dsp/fold_down.hpp"

#include <algorithm>

namespace throng::backends {

Downmix::Downmix(Mixer& mixer, int channels)
    : mixer_(mixer),
      channels_(channels),
      kernels_(dsp::kernels_for(mixer.config().max_simd)),
      planar_(kChunkFrames, mixer.config().channels / 2) {
  if (mixer.config().limiter) limiter_.emplace(mixer.config().sample_rate, channels / 2);
}

void Downmix::render(std::span<float> interleaved) noexcept {
  while (!interleaved.empty()) {
    if (unread_.empty()) fold_next_chunk();
    const std::size_t count = std::min(unread_.size(), interleaved.size());
    std::copy_n(unread_.begin(), count, interleaved.begin());
    unread_ = unread_.subspan(count);
    interleaved = interleaved.subspan(count);
  }
}

void Downmix::fold_next_chunk() noexcept {
  const auto chunk_of = [this](int channels) {
    return std::span(chunk_).first(kChunkFrames * static_cast<std::size_t>(channels));
  };
  dsp::Block block = planar_.view();
  mixer_.render(chunk_of(2 * block.pairs));
  dsp::deinterleave(chunk_.data(), kChunkFrames, block);
  dsp::fold_down(block, kChunkFrames, channels_ / 2);
  block.pairs = channels_ / 2;
  if (limiter_) limiter_->process(kernels_, block, kChunkFrames);
  dsp::interleave(block, kChunkFrames, channels_, chunk_.data());
  unread_ = chunk_of(channels_);
}

}  // namespace throng::backends
