#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace throng::dsp {

/// Exactly `frames_out` frames at `ratio` times the rate, with frame 0 in place and silence
/// assumed on both sides. It is slow and allocates. None if libsamplerate fails.
std::optional<std::vector<float>> convert_rate(std::span<const float> interleaved, int channels,
                                               double ratio, std::int64_t frames_out);

}  // namespace throng::dsp
