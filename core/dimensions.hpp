#pragma once

#include <throng/settings.hpp>

#include <cstddef>
#include <cstdint>

namespace throng::core {

/// A mixer's checked configuration, and the sizes that follow from it. Immutable.
struct Dimensions : MixerConfig {
  explicit Dimensions(const MixerConfig& wanted);

  /// Clamped to `kDurationSecondsRange`. NaN gives 0.
  int frames_in(Seconds duration) const noexcept;
  /// At least 1.
  int ticks_in(Seconds duration) const noexcept;
  std::size_t tracked() const noexcept { return static_cast<std::size_t>(max_tracked); }

  /// Buses carry channels in pairs. Mono is mixed as stereo, and the output is the mean of the two.
  int pairs() const noexcept { return (channels + 1) / 2; }

  /// `play` gives out a handle before the policy has run, so there are more than can be tracked.
  std::size_t ordinary_slots;
  /// With those that are kept for high priorities.
  std::size_t slots;
  /// The ramp that hides a jump: whole ticks, as near 5 ms as may be.
  int declick_frames;
  /// The fade of a voice that is cut: the same, but shorter than a tick that is very long.
  int cut_frames;
  /// How long a voice takes to follow a move. It bridges the frames of a game.
  int follow_frames;
  float frame_seconds;
};

/// The bottom of the range is silence. NaN gives 0 dB.
float volume_to_gain(float volume_db) noexcept;

}  // namespace throng::core
