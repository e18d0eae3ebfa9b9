#pragma once

#include <throng/handles.hpp>
#include <throng/status.hpp>

#include <cstdint>

namespace throng {

/// A play as it reaches the audio thread, before any limit has judged it.
struct PlayNote {
  Voice voice{};
  Sound sound{};
  Emitter emitter{};
  /// Both from `PlayOptions`.
  std::uint64_t tag = 0;
  std::uint64_t origin = 0;
  /// When it is to start, on the mixer's clock.
  std::int64_t frame = 0;
  /// Below `Mixer::voice_capacity()`, and no other play's until this one's `on_end`.
  std::uint32_t index = 0;
};

/// Follows a mixer on its audio thread, beside the game's own hook and notices. It must not lock,
/// allocate or wait. Playback calls and queries are allowed.
class Observer {
 public:
  virtual ~Observer() = default;

  /// After the tick hook. Playback calls act in this same tick.
  virtual void before_tick(std::int64_t /*frame*/) noexcept {}
  virtual void on_play(const PlayNote& /*play*/) noexcept {}
  /// For every notice, even one that finds the ring full. `index` is its play's. The play may be
  /// from before this observer was added.
  virtual void on_end(const Notice& /*notice*/, std::uint32_t /*index*/) noexcept {}
};

}  // namespace throng
