#include "core/curve.hpp"

#include <throng/ranges.hpp>

#include "core/dimensions.hpp"

#include <algorithm>
#include <cmath>

namespace throng::core {
namespace {

using Point = ParameterCurve::Point;

float on_straight_scale(CurveTarget target, float value) {
  switch (target) {
    case CurveTarget::volume_db:
      return kVolumeDbRange.clamp(value);
    case CurveTarget::gain:
      return kLevelRange.clamp(value) * kLevelRange.clamp(value);
    case CurveTarget::pitch:
      return kPitchRange.clamp(value);
    default:
      // Octaves below the top, so that an open low-pass is exactly open.
      return std::log2(kCutoffRange.clamp(value) / kNoLowpass);
  }
}

}  // namespace

Curve::Curve(const ParameterCurve& curve)
    : parameter(curve.parameter),
      initial(kGameParameterRange.clamp(curve.initial)),
      target_(curve.target) {
  for (const Point& point : curve.points) {
    if (std::isnan(point.parameter) || std::isnan(point.value)) continue;
    points_.push_back(
        {kGameParameterRange.clamp(point.parameter), on_straight_scale(target_, point.value)});
  }
  std::ranges::stable_sort(points_, {}, &Point::parameter);
}

float Curve::at(float value) const noexcept {
  const auto after = std::ranges::upper_bound(points_, value, {}, &Point::parameter);
  if (after == points_.begin()) return after->value;
  const Point& before = after[-1];
  if (after == points_.end()) return before.value;
  return std::lerp(before.value, after->value,
                   (value - before.parameter) / (after->parameter - before.parameter));
}

void Curve::apply(float value, Steer& steer) const noexcept {
  constexpr float kMostGain = 256;
  // Rounding must not leave a high-pass on at its lowest point.
  constexpr float kLowestHighpass = kNoHighpass * 1.001f;
  const float result = at(value);
  switch (target_) {
    case CurveTarget::volume_db:
      steer.gain = std::min(steer.gain * volume_to_gain(result), kMostGain);
      return;
    case CurveTarget::gain:
      steer.gain *= std::sqrt(result);
      return;
    case CurveTarget::pitch:
      steer.pitch = kPitchRange.clamp(steer.pitch * result);
      return;
    case CurveTarget::lowpass_hz:
      steer.lowpass_hz = std::min(steer.lowpass_hz, kNoLowpass * std::exp2(result));
      return;
    case CurveTarget::highpass_hz:
      if (const float hz = kNoLowpass * std::exp2(result); hz > kLowestHighpass) {
        steer.highpass_hz = std::max(steer.highpass_hz, hz);
      }
  }
}

}  // namespace throng::core
