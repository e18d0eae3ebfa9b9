#pragma once

#include <throng/handles.hpp>
#include <throng/ranges.hpp>
#include <throng/settings.hpp>

#include <array>
#include <cstdint>
#include <string_view>

// What a mixer tells the game.

namespace throng {

enum class Outcome : std::uint8_t { finished, stopped, stolen, refused };

enum class Reason : std::uint8_t {
  /// With `finished`.
  end_of_clip,
  /// With `stopped`.
  requested,
  /// With `refused`.
  cooldown,
  /// With `stolen` or `refused`.
  sound_limit,
  group_limit,
  bus_limit,
  tracked_limit,
  /// `max_streams` are playing, or the sound's `PcmQueue` has a voice already.
  stream_limit,
  /// With `stopped`. `Mixer::error_of` says why.
  stream_failed,
  /// With `stolen` or `refused`: the emitter's `max_instances`, or the sound's `max_per_emitter`.
  emitter_limit,
  /// With `stopped` or `refused`.
  emitter_removed,
};

/// The enumerator's name.
std::string_view to_string(Outcome outcome) noexcept;
std::string_view to_string(Reason reason) noexcept;
std::string_view to_string(WhenFull rule) noexcept;

/// How a play ended. Every queued play gets exactly one.
struct Notice {
  Voice voice{};
  Sound sound{};
  /// From `PlayOptions`.
  std::uint64_t tag = 0;
  /// On the mixer's clock. For `finished`, the first frame after the sound; for `stopped`, the
  /// end of the fade that was asked for, unless the sound ran out first.
  std::int64_t frame = 0;
  /// For `stolen`, the play that took its place. None if a limit was lowered.
  Voice by{};
  /// For `bus_limit`, the bus that was full.
  Bus bus{};
  Outcome outcome = Outcome::finished;
  Reason reason = Reason::end_of_clip;
  /// For the limits, the rule that chose.
  WhenFull rule = WhenFull::quietest;
};

enum class VoiceState : std::uint8_t {
  /// Queued, or waiting for its scheduled frame.
  pending,
  real,
  /// Keeping time without being mixed.
  virtualized,
  paused,
  ended,
};

struct VoiceInfo {
  VoiceState state = VoiceState::ended;
  Sound sound{};
  /// The playhead, in frames of the clip and as a time.
  std::int64_t frame = 0;
  Seconds position{};
};

/// A bus's output, by channel, as linear amplitudes. Both fall with a time constant of 300 ms, so
/// a game that looks once a frame misses no peak. A mono mixer shows a left and a right.
struct Meter {
  std::array<float, kMaxChannels> peak{};
  std::array<float, kMaxChannels> rms{};
  /// By the compressor and, on `master`, the limiter. Zero or positive.
  float reduction_db = 0;
  /// By its ducks. Zero or positive.
  float ducked_db = 0;
  /// The times that one of its effects has given NaN, infinity or a sample outside `kSampleRange`.
  std::uint32_t effect_faults = 0;
};

/// As of the last tick. `plays` is the sum of the four outcomes and `live`.
struct Stats {
  /// Plays that have reached the audio thread.
  std::uint64_t plays = 0;
  std::uint64_t finished = 0;
  std::uint64_t stopped = 0;
  std::uint64_t stolen = 0;
  std::uint64_t refused = 0;
  /// Plays that found the queue full. They got no voice and no notice.
  std::uint64_t not_queued = 0;
  /// Notices that found the ring full.
  std::uint64_t notices_lost = 0;
  /// Times that a stream's frames, or a `PcmQueue`'s, ran out while it played.
  std::uint64_t underruns = 0;
  /// Real, virtual, paused and scheduled voices.
  int live = 0;
  /// Without those that are fading from reserve slots.
  int real = 0;
  /// Paused voices count as virtual.
  int virtualized = 0;
  int peak_real = 0;
  int peak_virtualized = 0;
};

}  // namespace throng
