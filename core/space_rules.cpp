#include "core/space_rules.hpp"

#include <throng/ranges.hpp>

#include <cmath>
#include <numbers>

namespace throng::core {
namespace {

/// Beyond any position.
constexpr float kFar = 1e18f;

float octaves_down_to(float hz, float usual) {
  return std::log2(kNoLowpass / kCutoffRange.clamp(hz, usual));
}

float half_in_radians(float degrees) {
  return kConeAngleRange.clamp(degrees, kConeAngleRange.max) * std::numbers::pi_v<float> / 360;
}

}  // namespace

SpaceRules::SpaceRules(const SpaceSettings& settings, const Dimensions& dimensions) {
  const SpaceSettings usual;
  const float metre = dimensions.units_per_metre;
  min_distance_ = kDistanceRange.clamp(settings.min_distance, usual.min_distance) * metre;
  max_distance_ = std::max(kDistanceRange.clamp(settings.max_distance, usual.max_distance) * metre,
                           min_distance_ * 1.001f);
  per_min_distance_ = 1 / min_distance_;

  for (const CurvePoint& point : settings.curve) {
    if (std::isnan(point.distance) || std::isnan(point.gain)) continue;
    curve_.push_back({std::clamp(point.distance, 0.0f, kDistanceRange.max) * metre,
                      kLevelRange.clamp(point.gain)});
  }
  std::ranges::stable_sort(curve_, {}, &CurvePoint::distance);
  falloff_ =
      settings.falloff == Falloff::custom && curve_.empty() ? Falloff::inverse : settings.falloff;
  per_fade_ = (falloff_ == Falloff::inverse ? 10.0f : 1.0f) / (max_distance_ - min_distance_);

  outer_angle_ = half_in_radians(settings.cone.outer_angle);
  inner_angle_ = std::min(half_in_radians(settings.cone.inner_angle), outer_angle_);
  const bool all_round = inner_angle_ == half_in_radians(kConeAngleRange.max);
  cone_db_ = all_round ? 0 : kAttenuationDbRange.clamp(settings.cone.outer_db, usual.cone.outer_db);

  doppler_per_speed_ = kDopplerRange.clamp(settings.doppler) / (dimensions.speed_of_sound * metre);
  far_octaves_ = octaves_down_to(settings.far_lowpass_hz, usual.far_lowpass_hz);
  occlusion_db_ = kAttenuationDbRange.clamp(settings.occlusion_db, usual.occlusion_db);
  occlusion_octaves_ = octaves_down_to(settings.occlusion_lowpass_hz, usual.occlusion_lowpass_hz);

  // Neither fade may run backwards.
  const auto edge = [metre](float wanted, float least, float if_nan) {
    return Range<float>{least, kFar}.clamp(wanted * metre, std::max(least, if_nan));
  };
  band_.rise_from = edge(settings.band.rise_from, 0, 0);
  band_.rise_to = edge(settings.band.rise_to, band_.rise_from, 0);
  band_.fall_from = edge(settings.band.fall_from, 0, kFar);
  band_.fall_to = edge(settings.band.fall_to, band_.fall_from, kFar);
  is_plain_ = !has_cone() && !has_doppler() && band_.rise_to == 0 && band_.fall_from == kFar;
}

float SpaceRules::band_gain(float distance) const noexcept {
  const auto risen = [](float past, float width) {
    if (past >= width) return 1.0f;
    return past <= 0 ? 0 : std::sin(past / width * (std::numbers::pi_v<float> / 2));
  };
  return risen(distance - band_.rise_from, band_.rise_to - band_.rise_from) *
         risen(band_.fall_to - distance, band_.fall_to - band_.fall_from);
}

float SpaceRules::curve_at(float distance) const noexcept {
  const auto after = std::ranges::upper_bound(curve_, distance, {}, &CurvePoint::distance);
  if (after == curve_.begin()) return after->gain;
  const CurvePoint& before = after[-1];
  if (after == curve_.end()) return before.gain;
  return std::lerp(before.gain, after->gain,
                   (distance - before.distance) / (after->distance - before.distance));
}

float SpaceRules::cone_db(float cosine) const noexcept {
  const float angle = std::acos(std::clamp(cosine, -1.0f, 1.0f));
  if (angle <= inner_angle_) return 0;
  if (angle >= outer_angle_) return cone_db_;
  return cone_db_ * (angle - inner_angle_) / (outer_angle_ - inner_angle_);
}

float SpaceRules::doppler_shift(float emitter_speed, float listener_speed) const noexcept {
  // At the speed of sound the formula has a pole, and past it the wrong sign.
  const auto term = [this](float speed) { return std::max(1 - speed * doppler_per_speed_, 0.01f); };
  return kDopplerShiftRange.clamp(term(listener_speed) / term(emitter_speed), 1);
}

float SpaceRules::lowpass_hz(float distance, float occlusion) const noexcept {
  if (far_octaves_ == 0 && occlusion == 0) return kNoLowpass;
  const float outward =
      std::clamp((distance - min_distance_) / (max_distance_ - min_distance_), 0.0f, 1.0f);
  return kNoLowpass * std::exp2(-std::max(outward * far_octaves_, occlusion * occlusion_octaves_));
}

}  // namespace throng::core
