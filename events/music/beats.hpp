#pragma once

#include "events/live/playhead.hpp"

#include <throng/music.hpp>

#include <cstdint>

namespace throng::events {

/// Where a track's beats lie, in seconds of its clip.
struct Beats {
  /// 0 for a track with no tempo.
  double period = 0;
  int per_bar = 4;
  /// The start of a bar. The beats go on to both sides of it.
  double first = 0;
};

/// The frame nearest to the next beat or bar, looking from frame `from` near this tick. A loop
/// that holds none has its seam in their place.
std::int64_t next_boundary(const Beats& beats, MusicSync sync, const Playhead& playhead,
                           std::int64_t from) noexcept;

}  // namespace throng::events
