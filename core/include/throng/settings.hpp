#pragma once

#include <throng/compressor_settings.hpp>
#include <throng/handles.hpp>
#include <throng/result.hpp>
#include <throng/simd.hpp>

#include <cstdint>
#include <optional>
#include <string>

// Values are clamped to the ranges in <throng/ranges.hpp>, and NaN stands for the default.

namespace throng {

struct MixerConfig {
  int sample_rate = 48'000;
  /// Voices that are mixed at once.
  int max_voices = 256;
  /// Voices that exist at once, real or virtual. At least `max_voices`.
  int max_tracked = 4096;
  /// Voices that stream at once, real or virtual. Each holds a buffer and an open file.
  int max_streams = 128;
  /// A look-ahead limiter at -1 dBFS on `master`. It adds `latency_frames()` of delay.
  bool limiter = true;
  /// For pitch spread.
  std::uint64_t seed = 1;
  /// The control step. Rounded up to a multiple of 32.
  int tick_frames = 256;
  /// Plays that can wait for the next tick or for their scheduled frame while the tracked table is
  /// full. Priorities above 128 have a quarter as many places again.
  int queue_capacity = 4096;
  /// Notices that can wait for `poll`.
  int notice_capacity = 4096;
  int max_buses = 256;
  /// The widest instruction set that the mixer may use.
  Simd max_simd = Simd::avx512;
};

/// The cap that the variable `THRONG_SIMD` asks for, for a program to pass on as `max_simd`.
/// The library itself never reads the environment.
Result<Simd> simd_from_environment();

/// Who gives way when a play meets a full limit. A voice never gives way to a lower priority, and
/// the lowest priority goes first.
enum class WhenFull : std::uint8_t {
  /// The voice with least left to give, which may be the newcomer. A loop goes virtual instead.
  quietest,
  oldest,
  /// The newcomer. With `max_instances = 1` this is "play once".
  refuse,
  /// All live on, and only the most audible are mixed.
  virtualize,
};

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
  /// 0 to 255, higher wins. None: the bus's.
  std::optional<int> priority{};
  /// 0: no limit.
  int max_instances = 0;
  WhenFull when_full = WhenFull::quietest;
  /// A play this soon after the last accepted one is refused.
  Seconds cooldown{};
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
};

struct GroupSettings {
  /// For `find_group`. A newer group takes the name over.
  std::string name{};
  /// 0: no limit.
  int max_instances = 0;
  WhenFull when_full = WhenFull::quietest;
};

struct BusSettings {
  /// For `find_bus`. Unique, or empty.
  std::string name{};
  /// None for `master` alone.
  Bus parent = Bus::master;
  /// The designer's volume. It comes after the compressor.
  float volume_db = 0;
  /// For sounds that have none of their own. None: the parent's.
  std::optional<int> priority{};
  /// Counts the voices of the buses below too. 0: no limit.
  int max_instances = 0;
  WhenFull when_full = WhenFull::quietest;
  std::optional<CompressorSettings> compressor{};
};

struct PlayOptions {
  /// Added to the sound's.
  float volume_db = 0;
  /// Multiplies the sound's.
  float pitch = 1;
  /// -1 is left and 1 is right.
  float pan = 0;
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
};

}  // namespace throng
