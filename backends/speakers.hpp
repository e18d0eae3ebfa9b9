#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

namespace throng::backends {

/// The channels, 2, 6 or 8, in which a mix should reach a device. One with 3 to 5 does not say
/// which speakers those are, so it gets stereo.
constexpr int layout_for(int mixer_channels, int device_channels) noexcept {
  const int both = std::min(mixer_channels, device_channels);
  if (both >= 8) return 8;
  return both >= 6 ? 6 : 2;
}

/// ALSA has the rear pair before the centre and the LFE, and WAV has it after them.
inline void to_alsa_order(std::span<float> interleaved, std::size_t channels) noexcept {
  if (channels < 6) return;
  for (; interleaved.size() >= channels; interleaved = interleaved.subspan(channels)) {
    std::ranges::swap_ranges(interleaved.subspan(2, 2), interleaved.subspan(4, 2));
  }
}

}  // namespace throng::backends
