#pragma once

#include <throng/curves.hpp>
#include <throng/settings_base.hpp>

#include <vector>

namespace throng::core {

/// What a voice's curves make of it.
struct Steer {
  float gain = 1;
  float pitch = 1;
  float lowpass_hz = kNoLowpass;
  float highpass_hz = kNoHighpass;
  bool operator==(const Steer&) const = default;
};

/// A checked `ParameterCurve`. Immutable.
class Curve {
 public:
  explicit Curve(const ParameterCurve& curve);

  bool is_empty() const noexcept { return points_.empty(); }
  bool filters() const noexcept {
    return target_ == CurveTarget::lowpass_hz || target_ == CurveTarget::highpass_hz;
  }
  /// It must not be empty.
  void apply(float value, Steer& steer) const noexcept;

  GameParameter parameter;
  float initial;

 private:
  float at(float value) const noexcept;

  CurveTarget target_;
  /// In order, and with values on the scale on which the lines are straight.
  std::vector<ParameterCurve::Point> points_;
};

}  // namespace throng::core
