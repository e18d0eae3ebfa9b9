#include "core/route.hpp"

#include <throng/ranges.hpp>

#include <algorithm>
#include <cmath>

namespace throng::core {
namespace {

/// It hides an end in mid-clip. It is part of the audio, so nothing past the end is ever heard.
constexpr double kEndFadeSeconds = 0.005;

std::int64_t frame_within(const ClipData& clip, Seconds time) {
  const Range<double> frames{0, static_cast<double>(clip.frames)};
  return std::llround(frames.clamp(time.count() * clip.exact_rate));
}

dsp::Course straight_course(const ClipData& clip, std::int64_t start, std::optional<Seconds> time) {
  const std::int64_t end = time ? frame_within(clip, *time) : clip.frames;
  if (end <= start || end == clip.frames) return dsp::Course::straight(clip.frames);
  const std::int64_t fade = std::llround(kEndFadeSeconds * clip.exact_rate);
  return dsp::Course::straight(end, std::min(fade, end - start));
}

}  // namespace

Extent::Extent(const ClipData& clip, const SoundSettings& settings)
    : start(frame_within(clip, settings.start)),
      straight(straight_course(clip, start, settings.end)) {
  if (clip.pushed != nullptr) {
    // It has no end, and a playhead must wrap somewhere.
    looped = dsp::Course::looping(0, kStreamFramesRange.max);
    return;
  }
  if (!settings.loop) return;
  const std::int64_t end = straight.loop_end();
  start = std::min(start, end - 1);
  const Range<std::int64_t> frames{0, end};
  const LoopRegion own = clip.format.loop.value_or(LoopRegion{start, end});
  const std::int64_t loop_start = frames.clamp(settings.loop_start.value_or(own.start));
  const std::int64_t loop_end = frames.clamp(settings.loop_end.value_or(own.end));
  looped = std::max(start, loop_start) < loop_end ? dsp::Course::looping(loop_start, loop_end)
                                                  : dsp::Course::looping(start, end);
}

Route::Route(const ClipData& clip, const dsp::Course& followed, std::int64_t earliest)
    : course(followed), envelope(&clip.envelope) {
  if (!clip.waveform) return;
  timeline.emplace(*clip.waveform, course);
  if (!course.loops() && course.plain_end() == clip.frames) return;
  own_envelope_ = std::make_unique<const dsp::Envelope>(clip.envelope, *timeline, earliest);
  envelope = own_envelope_.get();
}

}  // namespace throng::core
