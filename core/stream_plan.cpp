#include "core/stream_plan.hpp"

#include <throng/ranges.hpp>

#include "dsp/resampler.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::core {
namespace {

constexpr double kHeadSeconds = 0.2;
constexpr double kRingSeconds = 0.4;
/// Above this rate they hold less time, and no more memory.
constexpr double kHighestBufferedRate = 48'000;
constexpr std::int64_t kLongestCachedLoop = 4096;

int frames_for(const ClipData& clip, double seconds) {
  return static_cast<int>(std::min(clip.exact_rate, kHighestBufferedRate) * seconds);
}

}  // namespace

std::int64_t parting_frame(const Extent& extent, std::int64_t exit) noexcept {
  if (!extent.looped) return kNoExit;
  // The fade of an early end may begin within the last lap.
  return exit - std::max<std::int64_t>(extent.looped->loop_end() - extent.straight.plain_end(), 0);
}

Result<void> StreamCursor::append_to(dsp::FrameRing& ring, int frames, std::int64_t exit) {
  const int channels = clip_.format.channels;
  std::array<float, std::size_t{2} * kStreamChunkFrames> buffer;
  const auto part = [&](std::int64_t begin, std::int64_t end) {
    return std::span(buffer.data() + begin * channels, buffer.data() + end * channels);
  };
  Result<void> result;
  const auto read = [&](std::int64_t frame, std::span<float> run) {
    return static_cast<bool>(result = read_clip(frame, run));
  };

  const std::int64_t first = ring.next_input();
  const std::int64_t before =
      std::clamp<std::int64_t>(parting_frame(extent_, exit) - first, 0, frames);
  const std::int64_t unrolled = exit - extent_.first_course().loop_end();
  if (extent_.first_course().read(first, part(0, before), channels, read) &&
      extent_.straight.read(first + before - unrolled, part(before, frames), channels, read)) {
    ring.append(part(0, frames));
  }
  return result;
}

Result<void> StreamCursor::read_clip(std::int64_t first, std::span<float> interleaved) {
  const dsp::Course& loop = extent_.first_course();
  const int channels = clip_.format.channels;
  const bool in_short_loop = loop.loops() && loop.period() <= kLongestCachedLoop &&
                             first >= loop.loop_start() &&
                             first + std::ssize(interleaved) / channels <= loop.loop_end();
  if (!in_short_loop) return read_source(first, interleaved);
  if (loop_.empty()) {
    loop_.resize(static_cast<std::size_t>(loop.period() * channels));
    if (auto read = read_source(loop.loop_start(), loop_); !read) return read;
  }
  std::copy_n(loop_.begin() + (first - loop.loop_start()) * channels, interleaved.size(),
              interleaved.begin());
  return {};
}

Result<void> StreamCursor::read_source(std::int64_t first, std::span<float> interleaved) {
  if (reader_ == nullptr) {
    auto opened = clip_.source->open();
    if (!opened) return opened.error();
    reader_ = *std::move(opened);
  }
  if (auto read = reader_->read(first, interleaved); !read) return read;
  if (auto checked = check_samples(interleaved, clip_.format.channels, first); !checked) {
    return Error{clip_.source->name() + ": " + checked.error().message};
  }
  return {};
}

Result<std::shared_ptr<const dsp::FrameRing>> read_head(const ClipData& clip, const Extent& extent,
                                                        std::int64_t first) {
  first = std::max<std::int64_t>(first, -dsp::kPrefilterReach);
  const std::int64_t end = extent.start + frames_for(clip, kHeadSeconds);
  auto head = std::make_shared<dsp::FrameRing>(clip.format.channels, static_cast<int>(end - first));
  StreamCursor cursor(clip, extent);
  for (head->restart(first); head->end() < end;) {
    const auto frames = static_cast<int>(std::min<std::int64_t>(
        end + dsp::kPrefilterReach - head->next_input(), kStreamChunkFrames));
    if (auto read = cursor.append_to(*head, frames, kNoExit); !read) return read.error();
  }
  return {std::move(head)};
}

StreamPlan::StreamPlan(const ClipData& clip, const Extent& extent, double unit_speed,
                       const Dimensions& dimensions)
    : head(clip.head) {
  // A glide's step may overshoot the highest pitch by half.
  const double fastest = std::min(unit_speed * kPitchRange.max * 1.5, dsp::kMaxSpeed) + 1;
  look_behind = dsp::Resampler::reach(dsp::to_fixed(static_cast<std::int64_t>(std::ceil(fastest))));
  const double fastest_tick = fastest * (dimensions.tick_frames + dimensions.declick_frames);
  ring_frames = std::max(frames_for(clip, kRingSeconds), 2 * (look_behind + kStreamChunkFrames));
  widest_ring_frames = std::max(
      ring_frames, static_cast<int>(fastest_tick) + 2 * (look_behind + kStreamChunkFrames));
  if (clip.source == nullptr) return;

  const dsp::Course& course = extent.first_course();
  const bool whole = !course.loops() && course.plain_end() == clip.frames;
  if (extent.start == 0 && (whole || course.plain_end() >= head->end() + dsp::kPrefilterReach)) {
    return;
  }
  auto own = read_head(clip, extent, extent.start - look_behind);
  head = own ? *std::move(own) : nullptr;
}

dsp::Stretch StreamPlan::head_for(const Extent& extent, std::int64_t exit) const noexcept {
  if (head == nullptr) return {};
  return {head.get(), head->end() - head->capacity(),
          std::min(head->end(), parting_frame(extent, exit) - dsp::kPrefilterReach)};
}

}  // namespace throng::core
