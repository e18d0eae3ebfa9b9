#include <throng/offline.hpp>

#include <algorithm>

namespace throng {
namespace {

// `collect` takes a lock, which would be most of the cost of very small blocks.
constexpr std::int64_t kFramesBetweenCollects = 4096;

std::size_t samples_in(const Mixer& mixer, std::int64_t frames) {
  return static_cast<std::size_t>(frames * mixer.config().channels);
}

}  // namespace

Result<void> render_offline(Mixer& mixer, std::int64_t frames, const BlockSink& sink,
                            int block_frames) {
  if (frames <= 0) return {};
  const std::int64_t latency = mixer.now() == 0 ? mixer.latency_frames() : 0;
  const std::int64_t step = std::max(block_frames, 1);
  std::vector<float> buffer(samples_in(mixer, std::min(step, std::min(step, frames) + latency)));

  std::int64_t uncollected = 0;
  for (std::int64_t frame = -latency; frame < frames;) {
    const std::int64_t count = std::min(frame + step, frames) - frame;
    const std::span block(buffer.data(), samples_in(mixer, count));
    mixer.render_waiting(block);
    frame += count;
    uncollected += count;
    if (uncollected >= kFramesBetweenCollects || frame == frames) {
      mixer.collect();
      uncollected = 0;
    }
    if (frame <= 0) continue;
    if (auto taken = sink(block.last(samples_in(mixer, std::min(count, frame)))); !taken)
      return taken;
  }
  return {};
}

std::vector<float> render_offline(Mixer& mixer, std::int64_t frames, int block_frames) {
  std::vector<float> samples;
  samples.reserve(samples_in(mixer, std::max<std::int64_t>(frames, 0)));
  const auto append = [&samples](std::span<const float> block) -> Result<void> {
    samples.insert(samples.end(), block.begin(), block.end());
    return {};
  };
  // Only a sink can fail, and this one does not.
  static_cast<void>(render_offline(mixer, frames, append, block_frames));
  return samples;
}

}  // namespace throng
