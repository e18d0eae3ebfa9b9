#include <throng/pcm_queue.hpp>
#include <throng/ranges.hpp>

#include "core/clip_data.hpp"
#include "core/pushed_frames.hpp"
#include "dsp/resampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace throng {
namespace {

constexpr Range<double> kCapacitySecondsRange{0.05, 60};

int farthest_reach() noexcept {
  return dsp::Resampler::reach(dsp::to_fixed(2 * static_cast<std::int64_t>(dsp::kMaxSpeed)));
}

}  // namespace

core::PushedFrames::PushedFrames(int channels, std::int64_t capacity_frames,
                                 std::int64_t prebuffer_frames)
    : capacity(capacity_frames),
      prebuffer(prebuffer_frames),
      ring(channels, static_cast<int>(capacity) + farthest_reach() + 2 * dsp::kPrefilterReach) {
  ring.restart(-dsp::kPrefilterReach);
  ring.append_silence();
}

PcmQueue::PcmQueue(std::shared_ptr<core::PushedFrames> frames, Clip clip)
    : frames_(std::move(frames)), clip_(std::move(clip)) {}

Result<PcmQueue> PcmQueue::create(const PcmQueueSettings& settings) {
  const ClipFormat format{settings.sample_rate, settings.channels};
  if (auto checked = core::check_shape(format, 1, 1); !checked) return checked.error();
  const double capacity =
      kCapacitySecondsRange.clamp(settings.capacity.count(), PcmQueueSettings{}.capacity.count());
  const double prebuffer = Range<double>{0, capacity / 2}.clamp(settings.prebuffer.count());
  const auto frames = std::make_shared<core::PushedFrames>(
      format.channels, std::llround(capacity * format.sample_rate),
      std::llround(prebuffer * format.sample_rate));
  return PcmQueue(frames,
                  core::ClipData::share({.format = format,
                                         .exact_rate = static_cast<double>(format.sample_rate),
                                         .frames = 0,
                                         .envelope = dsp::Envelope::steady(format.channels),
                                         .pushed = frames}));
}

std::int64_t PcmQueue::write(std::span<const float> interleaved) noexcept {
  const int channels = frames_->ring.channels();
  const std::int64_t count =
      std::min<std::int64_t>(std::ssize(interleaved) / channels, frames_free());
  interleaved = interleaved.first(static_cast<std::size_t>(count * channels));
  std::array<float, 1024> clean;
  while (!interleaved.empty()) {
    const auto block = interleaved.first(std::min(interleaved.size(), clean.size()));
    std::transform(block.begin(), block.end(), clean.begin(),
                   [](float sample) { return kSampleRange.clamp(sample); });
    frames_->ring.append(std::span(clean).first(block.size()));
    interleaved = interleaved.subspan(block.size());
  }
  frames_->written.fetch_add(count, std::memory_order_release);
  return count;
}

void PcmQueue::finish() noexcept {
  if (frames_->finished.load(std::memory_order_relaxed)) return;
  frames_->ring.append_silence();
  frames_->finished.store(true, std::memory_order_release);
}

std::int64_t PcmQueue::frames_free() const noexcept {
  if (frames_->finished.load(std::memory_order_relaxed)) return 0;
  return std::max<std::int64_t>(frames_->capacity - frames_queued(), 0);
}

std::int64_t PcmQueue::frames_queued() const noexcept {
  const std::int64_t played = frames_played();
  return frames_->written.load(std::memory_order_relaxed) - played;
}

std::int64_t PcmQueue::frames_played() const noexcept {
  // Pairs with the release in `StreamVoices`.
  return frames_->played.load(std::memory_order_acquire);
}

}  // namespace throng
