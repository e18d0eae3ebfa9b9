#pragma once

#include <throng/space.hpp>

#include "core/dimensions.hpp"

#include <algorithm>
#include <vector>

namespace throng::core {

/// A sound's checked `SpaceSettings`, in the game's units, as pure functions. Immutable.
class SpaceRules {
 public:
  SpaceRules(const SpaceSettings& settings, const Dimensions& dimensions);

  float gain_at(float distance) const noexcept {
    if (falloff_ == Falloff::custom) return curve_at(distance);
    const float left = std::clamp((max_distance_ - distance) * per_fade_, 0.0f, 1.0f);
    if (falloff_ == Falloff::linear) return left;
    return min_distance_ / std::max(distance, min_distance_) * left * left * (3 - 2 * left);
  }
  /// How sharply a direction is heard: 1 from `min_distance` on, easing to 0 at the listener.
  float focus_at(float distance) const noexcept {
    const float outward = std::min(distance * per_min_distance_, 1.0f);
    return outward * (2 - outward);
  }

  bool has_cone() const noexcept { return cone_db_ != 0; }
  bool has_doppler() const noexcept { return doppler_per_speed_ != 0; }
  /// True if it has neither, and no band.
  bool is_plain() const noexcept { return is_plain_; }
  float band_gain(float distance) const noexcept;
  bool is_heard_close_up() const noexcept { return band_.rise_to == 0; }
  /// `cosine` is of the angle between the emitter's direction and the way to the listener.
  float cone_db(float cosine) const noexcept;
  float occlusion_db(float amount) const noexcept { return amount * occlusion_db_; }
  /// Both speeds are along the way from the emitter to the listener.
  float doppler_shift(float emitter_speed, float listener_speed) const noexcept;
  float lowpass_hz(float distance, float occlusion) const noexcept;

 private:
  float curve_at(float distance) const noexcept;

  float min_distance_;
  float max_distance_;
  float per_min_distance_;
  /// Over the distance in which the gain is brought to 0.
  float per_fade_;
  Falloff falloff_;
  bool is_plain_;
  DistanceBand band_;
  float cone_db_;
  float doppler_per_speed_;
  float far_octaves_;
  float occlusion_db_;
  float occlusion_octaves_;
  /// Half of each opening, in radians.
  float inner_angle_;
  float outer_angle_;
  std::vector<CurvePoint> curve_;
};

}  // namespace throng::core
