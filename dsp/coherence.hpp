#pragma once

#include <span>

namespace throng::dsp {

/// The least delay, in frames, at which the audio is no longer in phase with itself: about a fifth
/// of the period of its lowest strong tone, and 1 for noise or silence.
int coherence_frames(std::span<const float> interleaved, int channels) noexcept;

}  // namespace throng::dsp
