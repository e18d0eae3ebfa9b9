#pragma once

#include "dsp/block.hpp"

// From more speakers to fewer. Channels are in WAV order: L R C LFE, then Ls Rs, or Lb Rb Ls Rs.

namespace throng::dsp {

/// Moves the channels after the first `pairs`, which is 1 or 3, into those. Each keeps its side and
/// its power, so a sound behind the listener is as loud as in a stereo mix.
void fold_down(Block block, int frames, int pairs) noexcept;

/// Crossfades to the mean of the stereo fold-down in front left and right, and silence elsewhere.
/// The share of that goes from `from` to `to`.
void fold_to_mono(Block block, int frames, float from, float to) noexcept;

/// Writes the first `channels` of each frame. One channel is the mean of left and right, which
/// cannot pass a limiter's ceiling as a sum would.
void interleave(Block block, int frames, int channels, float* out) noexcept;
/// Fills every channel of the block.
void deinterleave(const float* in, int frames, Block block) noexcept;

}  // namespace throng::dsp
