#include "tools/pose.hpp"

#include <throng/ranges.hpp>

namespace throng::tools {
namespace {

using events::Field;

std::optional<Vec3> read_vector(const Field& field, Pose& pose) {
  auto parts = field.numbers(2, 3, kCoordinateRange, "use [x, y, z], or [x, y] in a 2D scene");
  if (!parts) return {};
  if (parts->size() == 2) pose.flat = field.node().place;
  parts->resize(3);
  return Vec3{(*parts)[0], (*parts)[1], (*parts)[2]};
}

std::optional<Vec3> read_direction(const Field& field, Pose& pose) {
  const std::optional<Vec3> direction = read_vector(field, pose);
  if (direction != Vec3{}) return direction;
  field.reject("a direction needs a length, as in [0, 0, -1]");
  return {};
}

}  // namespace

void read_position(const Field& field, Pose& pose) { pose.position = read_vector(field, pose); }
void read_facing(const Field& field, Pose& pose) { pose.facing = read_direction(field, pose); }
void read_up(const Field& field, Pose& pose) { pose.up = read_direction(field, pose); }
void read_occlusion(const Field& field, Pose& pose) { field.read(pose.occlusion, kLevelRange); }
void read_half_width(const Field& field, Pose& pose) {
  field.read(pose.half_width, kDistanceRange);
}

}  // namespace throng::tools
