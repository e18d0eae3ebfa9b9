#pragma once

#include "events/field.hpp"

#include <throng/space.hpp>

#include <optional>

namespace throng::tools {

/// What a table or cue says about where something is, and which way it faces.
struct Pose {
  std::optional<Vec3> position;
  /// An emitter's `direction`, or a listener's `forward`.
  std::optional<Vec3> facing;
  std::optional<Vec3> up;
  std::optional<float> occlusion;
  std::optional<float> half_width;
  /// Where a vector is written as [x, y], which only a 2D scene may do.
  std::optional<events::Place> flat;

  bool is_empty() const { return !position && !facing && !up && !occlusion && !half_width; }
};

void read_position(const events::Field& field, Pose& pose);
void read_facing(const events::Field& field, Pose& pose);
void read_up(const events::Field& field, Pose& pose);
void read_occlusion(const events::Field& field, Pose& pose);
void read_half_width(const events::Field& field, Pose& pose);

/// One of the above, as the reader of a key of anything that has a `pose`.
template <void (*Read)(const events::Field&, Pose&)>
constexpr auto kIntoPose = [](const events::Field& field, auto& owner) { Read(field, owner.pose); };

}  // namespace throng::tools
