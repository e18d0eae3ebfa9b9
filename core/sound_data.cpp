#include "core/sound_data.hpp"

#include <throng/ranges.hpp>

#include "core/clip_data.hpp"
#include "dsp/decibels.hpp"

#include <algorithm>
#include <cmath>

namespace throng::core {
namespace {

dsp::Timeline timeline_for(const ClipData& clip, const SoundSettings& settings) {
  if (!settings.loop) return dsp::Timeline(clip.waveform);
  const Range<std::int64_t> frames{0, clip.waveform.frames()};
  const LoopRegion own = clip.format.loop.value_or(LoopRegion{frames.min, frames.max});
  const std::int64_t start = frames.clamp(settings.loop_start.value_or(own.start));
  const std::int64_t end = frames.clamp(settings.loop_end.value_or(own.end));
  if (start >= end) return {clip.waveform, frames.min, frames.max};
  return {clip.waveform, start, end};
}

}  // namespace

SoundData::SoundData(const Clip& source, const SoundSettings& settings,
                     const Dimensions& dimensions, const LimitMaker& limits)
    : timeline(timeline_for(ClipData::of(source), settings)),
      envelope_in_use(&ClipData::of(source).envelope),
      limit(limits.make(settings, Reason::sound_limit)),
      clip_rate(ClipData::of(source).exact_rate),
      unit_speed(clip_rate / dimensions.sample_rate),
      gain(volume_to_gain(settings.volume_db)),
      pitch(kPitchRange.clamp(settings.pitch, 1)),
      pitch_spread(kPitchSpreadRange.clamp(settings.pitch_spread)),
      cooldown_frames(dimensions.frames_in(settings.cooldown)),
      ignore_pause(settings.ignore_pause),
      name(settings.name),
      clip(source) {
  if (settings.priority) priority = kPriorityRange.clamp(*settings.priority);
  if (timeline.loops()) {
    loop_envelope = std::make_unique<const dsp::Envelope>(envelope(), timeline);
    envelope_in_use = loop_envelope.get();
  } else if (settings.stack_db) {
    stack_ceiling =
        dsp::db_to_gain(kStackDbRange.clamp(*settings.stack_db, *SoundSettings{}.stack_db));
  }
}

std::uint32_t SoundData::frame_at(Seconds position) const noexcept {
  if (position == Seconds::zero()) return 0;
  // Far past any clip, and still exact in a double.
  constexpr Range<double> kFrames{0, 1e15};
  return static_cast<std::uint32_t>(
      timeline.clip_frame(std::llround(kFrames.clamp(position.count() * clip_rate))));
}

}  // namespace throng::core
