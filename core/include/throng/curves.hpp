#pragma once

#include <throng/name.hpp>

#include <cstdint>
#include <vector>

namespace throng {

/// What a curve drives. Several curves on one sound all apply.
enum class CurveTarget : std::uint8_t {
  /// Added to the voice's volume.
  volume_db,
  /// From 0 to 1, and moving the power evenly between points, so that two layers which cross keep
  /// a steady level.
  gain,
  /// Multiplies its pitch.
  pitch,
  /// Of all cutoffs, the strictest applies. They move evenly in octaves between points.
  lowpass_hz,
  highpass_hz,
};

/// Straight lines through the points, and level before the first and after the last.
struct ParameterCurve {
  struct Point {
    float parameter = 0;
    float value = 0;
  };

  GameParameter parameter{};
  /// The parameter's value until the game sets one.
  float initial = 0;
  CurveTarget target = CurveTarget::volume_db;
  /// In any order. With none, the curve does nothing.
  std::vector<Point> points{};
};

}  // namespace throng
