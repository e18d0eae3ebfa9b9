#pragma once

#include "dsp/ramp.hpp"

#include <algorithm>
#include <array>

namespace throng::dsp {

/// Effects work in steps of this many frames. No feedback path is shorter, so a whole step can be
/// done with vectors along time.
inline constexpr int kChunkFrames = 32;
inline constexpr int kMaxEffectChannels = 8;

struct alignas(64) Chunk : std::array<float, kChunkFrames> {};

/// A gain that goes in a straight line through one chunk.
struct Sweep {
  float from;
  float to;
};

/// At least one chunk.
constexpr int whole_chunks(double frames) noexcept {
  return std::max(1, static_cast<int>(frames / kChunkFrames + 0.5)) * kChunkFrames;
}

/// How long a parameter takes to arrive.
constexpr int glide_frames(int sample_rate) noexcept { return whole_chunks(0.03 * sample_rate); }

/// Takes a ramp through one chunk.
inline Sweep next_sweep(Ramp<Straight>& ramp) noexcept {
  const float from = ramp.value();
  ramp.advance(kChunkFrames);
  return {from, ramp.value()};
}

}  // namespace throng::dsp
