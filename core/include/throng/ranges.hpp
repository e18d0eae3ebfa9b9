#pragma once

#include <cstdint>

// The values that Throng accepts. Calls clamp to these ranges; files that leave them are errors.

namespace throng {

template <class T>
struct Range {
  T min;
  T max;

  /// False for NaN.
  constexpr bool contains(T value) const noexcept { return value >= min && value <= max; }
  /// NaN gives `fallback`.
  constexpr T clamp(T value, T fallback = {}) const noexcept {
    if (value < min) return min;
    if (value > max) return max;
    return contains(value) ? value : fallback;
  }
};

/// The lowest volume is exact silence.
inline constexpr Range<float> kVolumeDbRange{-144, 48};
inline constexpr Range<float> kLevelRange{0, 1};
inline constexpr Range<float> kPitchRange{1.0f / 16, 16};
inline constexpr Range<float> kPitchSpreadRange{0, 0.9f};
inline constexpr Range<float> kVolumeSpreadDbRange{0, 48};
inline constexpr Range<float> kPanRange{-1, 1};
inline constexpr Range<float> kStackDbRange{0, 96};
inline constexpr Range<int> kPriorityRange{0, 255};
/// Fades, cooldowns and the times of a duck.
inline constexpr Range<double> kDurationSecondsRange{0, 3600};

/// A cutoff is also kept under 45% of the mixer's rate.
inline constexpr Range<float> kCutoffRange{10, 20'000};
inline constexpr int kMaxSends = 4;
/// On each bus.
inline constexpr int kMaxDucks = 8;
inline constexpr int kMaxEffects = 16;
/// In each mixer. Only the parameters that `find_parameter` has been asked for count.
inline constexpr int kMaxSnapshots = 256;
inline constexpr int kMaxParameters = 1024;
inline constexpr int kMaxChannels = 8;

/// In one sound.
inline constexpr int kMaxLayers = 32;
inline constexpr int kMaxVariations = 1024;
inline constexpr int kMaxCurves = 16;
/// The different game parameters that can be set on a mixer, and on each emitter.
inline constexpr int kMaxGameParameters = 1024;
inline constexpr int kMaxEmitterParameters = 16;
inline constexpr Range<float> kGameParameterRange{-1e9f, 1e9f};

/// Each part of a position or velocity, in the game's units.
inline constexpr Range<float> kCoordinateRange{-1e9f, 1e9f};
inline constexpr Range<float> kDistanceRange{0.001f, 1e9f};
inline constexpr Range<float> kUnitsPerMetreRange{1e-4f, 1e6f};
inline constexpr Range<float> kSpeedOfSoundRange{1, 1e6f};
inline constexpr Range<float> kConeAngleRange{0, 360};
/// A cone's `outer_db`, `occlusion_db` and a duck's volume.
inline constexpr Range<float> kAttenuationDbRange{-144, 0};
inline constexpr Range<float> kDopplerRange{0, 10};
/// The factor of pitch that Doppler can reach.
inline constexpr Range<float> kDopplerShiftRange{0.25f, 4};

/// A compressor's or a duck's.
inline constexpr Range<float> kThresholdDbRange{-96, 24};
inline constexpr Range<float> kRatioRange{1, 1000};
inline constexpr Range<float> kKneeDbRange{0, 48};
inline constexpr Range<float> kMakeupDbRange{-48, 48};
inline constexpr Range<double> kCompressorSecondsRange{0, 10};

inline constexpr Range<int> kMixerRateRange{8000, 192'000};
/// `max_voices`, `max_tracked` and every `max_instances`.
inline constexpr Range<int> kVoiceCountRange{1, 65'536};
inline constexpr Range<int> kTickFramesRange{64, 1024};
inline constexpr Range<int> kQueueCapacityRange{64, 262'144};
inline constexpr Range<int> kNoticeCapacityRange{1, 4'194'304};
inline constexpr Range<int> kBusCountRange{6, 4096};
inline constexpr Range<int> kStreamCountRange{1, 4096};

inline constexpr Range<int> kClipRateRange{1000, 768'000};
/// The longest is 93 minutes at 48 kHz.
inline constexpr Range<std::int64_t> kClipFramesRange{1, std::int64_t{1} << 28};
/// The longest is 6 hours at 48 kHz.
inline constexpr Range<std::int64_t> kStreamFramesRange{1, 1'070'000'000};
/// 120 dB over full scale.
inline constexpr Range<float> kSampleRange{-1e6f, 1e6f};

}  // namespace throng
