#include "core/dimensions.hpp"

#include <throng/ranges.hpp>

#include "dsp/decibels.hpp"
#include "dsp/kernels.hpp"
#include "dsp/resampler.hpp"

#include <algorithm>
#include <cmath>

namespace throng::core {

static_assert(kTickFramesRange.max <= dsp::kMaxBlockFrames);

Dimensions::Dimensions(const MixerConfig& wanted) : MixerConfig(wanted) {
  constexpr int kTickMultiple = dsp::Motion::kGlideFrames;
  constexpr Seconds kDeclickTime{0.005};

  sample_rate = kMixerRateRange.clamp(sample_rate);
  if (channels != 1 && channels != 6 && channels != 8) channels = 2;
  units_per_metre = kUnitsPerMetreRange.clamp(units_per_metre, MixerConfig{}.units_per_metre);
  speed_of_sound = kSpeedOfSoundRange.clamp(speed_of_sound, MixerConfig{}.speed_of_sound);
  max_voices = kVoiceCountRange.clamp(max_voices);
  max_tracked = std::max(max_voices, kVoiceCountRange.clamp(max_tracked));
  max_streams = kStreamCountRange.clamp(max_streams);
  tick_frames =
      (kTickFramesRange.clamp(tick_frames) + kTickMultiple - 1) / kTickMultiple * kTickMultiple;
  queue_capacity = kQueueCapacityRange.clamp(queue_capacity);
  notice_capacity = kNoticeCapacityRange.clamp(notice_capacity);
  max_buses = kBusCountRange.clamp(max_buses);
  max_simd = dsp::kernels_for(max_simd).simd;

  ordinary_slots = tracked() + static_cast<std::size_t>(queue_capacity);
  slots = ordinary_slots + static_cast<std::size_t>(queue_capacity / 4);
  declick_frames = ticks_in(kDeclickTime) * tick_frames;
  follow_frames = frames_in(Seconds(1.0 / 60));
  frame_seconds = 1 / static_cast<float>(sample_rate);
  cut_frames = std::min(declick_frames, frames_in(2 * kDeclickTime));
}

int Dimensions::ticks_in(Seconds duration) const noexcept {
  return std::max(1, (frames_in(duration) + tick_frames / 2) / tick_frames);
}

int Dimensions::frames_in(Seconds duration) const noexcept {
  if (duration == Seconds::zero()) return 0;
  return static_cast<int>(std::lround(kDurationSecondsRange.clamp(duration.count()) * sample_rate));
}

float volume_to_gain(float volume_db) noexcept {
  if (volume_db == 0) return 1;
  const float db = kVolumeDbRange.clamp(volume_db);
  return db == kVolumeDbRange.min ? 0 : dsp::db_to_gain(db);
}

}  // namespace throng::core
