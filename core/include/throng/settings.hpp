#pragma once

#include <throng/bus_settings.hpp>
#include <throng/curves.hpp>
#include <throng/handles.hpp>
#include <throng/result.hpp>
#include <throng/settings_base.hpp>
#include <throng/simd.hpp>
#include <throng/space.hpp>

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Values are clamped to the ranges in <throng/ranges.hpp>, and NaN stands for the default.

namespace throng {

struct MixerConfig {
  int sample_rate = 48'000;
  /// 1, 2, 6 or 8, in WAV order: L R C LFE, then Ls Rs, or Lb Rb Ls Rs. Any other counts as 2.
  int channels = 2;
  /// Voices that are mixed at once.
  int max_voices = 256;
  /// Voices that exist at once, real or virtual. At least `max_voices`.
  int max_tracked = 4096;
  /// Voices that stream at once, real or virtual. Each holds a buffer and an open file.
  int max_streams = 128;
  /// A look-ahead limiter at -1 dBFS on `master`. It adds `latency_frames()` of delay.
  bool limiter = true;
  /// For spreads and variations.
  std::uint64_t seed = 1;
  /// The control step. Rounded up to a multiple of 32.
  int tick_frames = 256;
  /// Plays that can wait for the next tick or for their scheduled frame while the tracked table is
  /// full. Priorities above 128 have a quarter as many places again. Four times as many other
  /// calls can wait before only the latest of each kind is kept.
  int queue_capacity = 1024;
  /// Notices that can wait for `poll`.
  int notice_capacity = 4096;
  int max_buses = 256;
  /// The game's units of length in a metre, such as pixels. Sounds' distances are in metres.
  float units_per_metre = 1;
  /// In metres a second.
  float speed_of_sound = 343;
  /// The widest instruction set that the mixer may use.
  Simd max_simd = Simd::avx512;
};

/// The cap that the variable `THRONG_SIMD` asks for, for a program to pass on as `max_simd`.
/// The library itself never reads the environment.
Result<Simd> simd_from_environment();

struct SoundSettings {
  /// For `find_sound`. A newer sound takes the name over.
  std::string name{};
  /// A bus that the mixer does not have counts as `sfx`.
  Bus bus = Bus::sfx;
  Group group{};
  float volume_db = 0;
  float pitch = 1;
  /// 0.06 multiplies each play's pitch by a random factor from 0.94 to 1.06.
  float pitch_spread = 0;
  /// 3 adds a random -3 to 3 dB to each play's volume.
  float volume_spread_db = 0;
  /// 0 to 255, higher wins. None: the bus's.
  std::optional<int> priority{};
  /// 0: no limit.
  int max_instances = 0;
  /// The same for each emitter, under the same rule.
  int max_per_emitter = 0;
  WhenFull when_full = WhenFull::quietest;
  /// A play this soon after an accepted one is refused.
  Seconds cooldown{};
  /// Only if both are on one emitter. Plays with no emitter share one cooldown.
  bool cooldown_per_emitter = false;
  /// Only if they are within so many metres of each other. 0: anywhere. With the last, either
  /// refuses it.
  float cooldown_radius = 0;
  /// One-shots that start within 10 ms are turned down together, to at most this much over the
  /// loudest of them. None: they add up freely.
  std::optional<float> stack_db = 6.0f;
  /// The part of the clip that is played. A cut in mid-clip is faded. No `end`, or one that is not
  /// after `start`, is the clip's own.
  Seconds start{};
  std::optional<Seconds> end{};
  bool loop = false;
  /// In frames of the clip, the end exclusive. None: the clip's own. With no region, or an empty
  /// one, everything from `start` to `end` repeats.
  std::optional<std::int64_t> loop_start{};
  std::optional<std::int64_t> loop_end{};
  /// Plays on while its bus is paused.
  bool ignore_pause = false;
  /// The cutoffs of two-pole Butterworth filters.
  float lowpass_hz = kNoLowpass;
  float highpass_hz = kNoHighpass;
  /// The first `kMaxSends` to buses that the mixer has.
  std::vector<Send> sends{};
  SpaceSettings space{};
  /// The first `kMaxCurves`.
  std::vector<ParameterCurve> curves{};
  /// Makes this another form of that sound: the two share its limits, cooldown and stacks, in place
  /// of this one's own.
  Sound counts_as{};
};

struct GroupSettings {
  /// For `find_group`. A newer group takes the name over.
  std::string name{};
  /// 0: no limit.
  int max_instances = 0;
  WhenFull when_full = WhenFull::quietest;
};

struct PlayOptions {
  /// Added to the sound's.
  float volume_db = 0;
  /// Multiplies the sound's.
  float pitch = 1;
  /// -1 is left and 1 is right. A voice with a position has no use for it.
  float pan = 0;
  /// The voice follows this emitter. If it has been removed, the play is refused unless it has a
  /// `position`.
  Emitter emitter{};
  /// Without an emitter, the voice stays here.
  std::optional<Vec3> position{};
  /// 0 to 1, for a voice at a `position`. An emitter has its own.
  float occlusion = 0;
  /// The lower of this and the sound's applies, and the higher of the high-passes.
  float lowpass_hz = kNoLowpass;
  float highpass_hz = kNoHighpass;
  /// Added to each of the sound's sends.
  float send_db = 0;
  /// None: the sound's.
  std::optional<int> priority{};
  Seconds fade_in{};
  /// Where in the clip to begin, if that is after the sound's `start`.
  Seconds from{};
  /// The frame of the mixer's clock on which to start. One that has passed means the next tick.
  std::int64_t at_frame = 0;
  bool paused = false;
  /// Any value of the game's. It comes back in the notice.
  std::uint64_t tag = 0;
  /// They choose among the sound's layers. `play` does not keep them.
  std::span<const Tag> tags{};
  /// Any value, for an `Observer`.
  std::uint64_t origin = 0;
  /// Like `volume_db` and `pitch`, but no later call replaces them. An event's own go here.
  float trim_db = 0;
  float trim_pitch = 1;
};

}  // namespace throng
