#pragma once

#include <throng/effect_settings.hpp>

#include "dsp/effects/effect_kernels.hpp"

#include <array>

namespace throng::dsp {

/// Where a reverb's lines are in its ring.
struct RoomLines {
  /// Left and right.
  std::array<int, 2> inputs{};
  std::array<PerLine<int>, kReverbStages> stages{};
  /// The longest that audio can take from the input to the last stage, or round the loop.
  int reach_frames = 0;
};

/// Adds lines that are long enough for any settings.
RoomLines add_room_lines(Ring& ring, int sample_rate) noexcept;

/// A reverb's settings, as its network needs them.
struct Room {
  PerLine<PathTaps> paths{};
  /// How fast each pair of lines turns, in radians a frame.
  std::array<double, kReverbLines / 2> spins{};
  float input_cutoff_hz = 0;
};

/// With these taps, the last stage's lines together carry the energy of the input.
Room design_room(const ReverbSettings& settings, const RoomLines& lines, int sample_rate) noexcept;

}  // namespace throng::dsp
