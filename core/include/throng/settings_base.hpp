#pragma once

#include <throng/compressor_settings.hpp>
#include <throng/handles.hpp>

#include <cstdint>

// What the settings of sounds, buses and emitters have in common.

namespace throng {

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
  /// The voice farthest from any listener, which may be the newcomer. One with no position is
  /// nearest.
  farthest,
};

/// A copy of a voice's or bus's output, to another bus. It follows the volumes and levels of the
/// buses that it bypasses, so muting `sfx` mutes what its sounds send too.
struct Send {
  Bus bus{};
  float volume_db = 0;
};

/// A low-pass at or above this, or a high-pass at or below that, is off.
inline constexpr float kNoLowpass = 20'000;
inline constexpr float kNoHighpass = 10;

}  // namespace throng
