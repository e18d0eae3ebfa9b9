#include "core/sound_data.hpp"

#include <throng/ranges.hpp>

#include "core/clip_data.hpp"
#include "core/sound_edition.hpp"
#include "dsp/coherence.hpp"
#include "dsp/decibels.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace throng::core {
namespace {

int attack_coherence(const Route& route, std::int64_t start) {
  // A stream's attack is not at hand. This is a tone of 200 Hz.
  constexpr int kUnknown = 50;
  if (!route.timeline) return kUnknown;
  constexpr std::size_t kFrames = 2048;
  std::array<float, 2 * kFrames> buffer;
  const int channels = route.timeline->channels();
  const auto attack = std::span(buffer).first(kFrames * static_cast<std::size_t>(channels));
  route.timeline->restore(start, attack);
  return dsp::coherence_frames(attack, channels);
}

std::int64_t earliest_frame(const Extent& extent) {
  return extent.looped ? std::min(extent.start, extent.looped->loop_start()) : extent.start;
}

}  // namespace

SoundData::SoundData(const Clip& source, const SoundSettings& settings,
                     const Dimensions& dimensions)
    : extent(ClipData::of(source), settings),
      straight(ClipData::of(source), extent.straight, earliest_frame(extent)),
      pushed(ClipData::of(source).pushed.get()),
      channels(source.format().channels),
      space(settings.space, dimensions),
      clip_rate(ClipData::of(source).exact_rate),
      unit_speed(clip_rate / dimensions.sample_rate),
      gain(volume_to_gain(settings.volume_db)),
      pitch(kPitchRange.clamp(settings.pitch, 1)),
      pitch_spread(kPitchSpreadRange.clamp(settings.pitch_spread)),
      volume_spread_db(kVolumeSpreadDbRange.clamp(settings.volume_spread_db)),
      lowpass_hz(kCutoffRange.clamp(settings.lowpass_hz, kNoLowpass)),
      highpass_hz(kCutoffRange.clamp(settings.highpass_hz, kNoHighpass)),
      pans(dimensions.channels > 1),
      clip(source),
      wanted_bus(settings.bus),
      wanted_sends(settings.sends) {
  for (const ParameterCurve& wanted : settings.curves) {
    if (Curve curve(wanted); !curve.is_empty() && curves.size() < kMaxCurves) {
      curves.push_back(std::move(curve));
    }
  }
  shaped = !settings.sends.empty() || std::ranges::any_of(curves, &Curve::filters);
  if (source.is_stream()) stream.emplace(ClipData::of(source), extent, unit_speed, dimensions);
  if (loops()) {
    looped.emplace(ClipData::of(source), *extent.looped, earliest_frame(extent));
  } else if (settings.stack_db) {
    stack_ceiling =
        dsp::db_to_gain(kStackDbRange.clamp(*settings.stack_db, *SoundSettings{}.stack_db));
    coherence_frames = attack_coherence(straight, extent.start);
  }
}

std::uint32_t SoundData::frame_at(Seconds position) const noexcept {
  if (position == Seconds::zero() || pushed != nullptr)
    return static_cast<std::uint32_t>(extent.start);
  // Far past any clip, and still exact in a double.
  constexpr Range<double> kFrames{0, 1e15};
  const std::int64_t frame = std::max<std::int64_t>(
      extent.start, std::llround(kFrames.clamp(position.count() * clip_rate)));
  const std::int64_t end = extent.straight.loop_end();
  if (frame <= end) return static_cast<std::uint32_t>(frame);
  return static_cast<std::uint32_t>(end + (loops() ? (frame - end) % extent.looped->period() : 0));
}

std::uint32_t SoundData::frame_at_mark(std::uint32_t mark) const noexcept {
  return frame_at(mark == 0 ? Seconds::zero() : Seconds(mark / edition->mark_rate));
}

}  // namespace throng::core
