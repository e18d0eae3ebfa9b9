#include "tools/motion.hpp"

#include <algorithm>
#include <cmath>

namespace throng::tools {
namespace {

/// The sine of the angle under which two directions count as parallel.
constexpr double kParallelSine = 1e-3;

/// In doubles, so that no square of a tiny or huge float leaves the range.
struct Vector {
  double x, y, z;

  Vector operator+(Vector b) const { return {x + b.x, y + b.y, z + b.z}; }
  Vector operator-(Vector b) const { return {x - b.x, y - b.y, z - b.z}; }
  Vector operator*(double factor) const { return {x * factor, y * factor, z * factor}; }
};

Vector widen(Vec3 v) { return {v.x, v.y, v.z}; }
Vec3 narrow(Vector v) {
  return {static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
}

double dot(Vector a, Vector b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Vector cross(Vector a, Vector b) {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
double length(Vector v) { return std::sqrt(dot(v, v)); }
Vector unit(Vector v) { return v * (1 / length(v)); }

/// Rodrigues' formula, for a unit axis.
Vector rotated(Vector v, Vector axis, double angle) {
  const Vector along = axis * dot(axis, v);
  return along + (v - along) * std::cos(angle) + cross(axis, v) * std::sin(angle);
}

}  // namespace

double Fade::share(std::int64_t frame) const {
  if (is_over(frame)) return 1;
  return frame <= start ? 0 : static_cast<double>(frame - start) / static_cast<double>(frames);
}

void Dial::head_for(float value, Fade fade) {
  from_ = this->value(fade.start);
  to_ = value;
  fade_ = fade;
}

float Dial::value(std::int64_t frame) const {
  return std::lerp(from_, to_, static_cast<float>(fade_.share(frame)));
}

void Path::head_for(Vec3 position, Fade fade) {
  from_ = this->position(fade.start);
  to_ = position;
  fade_ = fade;
}

Vec3 Path::position(std::int64_t frame) const {
  if (fade_.is_over(frame)) return to_;
  return narrow(widen(from_) + (widen(to_) - widen(from_)) * fade_.share(frame));
}

Vec3 Path::velocity(std::int64_t frame, int sample_rate) const {
  if (fade_.is_over(frame)) return {};
  return narrow((widen(to_) - widen(from_)) * (sample_rate / static_cast<double>(fade_.frames)));
}

bool are_parallel(Vec3 a, Vec3 b) {
  return length(cross(widen(a), widen(b))) <= kParallelSine * length(widen(a)) * length(widen(b));
}

void Turn::head_for(Vec3 forward, Vec3 up, Fade fade) {
  from_ = orientation(fade.start);
  fade_ = fade;
  const Vector start = widen(from_.forward);
  const Vector end = unit(widen(forward));
  const Vector normal = cross(start, end);
  // A float's rounding must not choose the way round a half turn.
  axis_ = length(normal) > 1e-5 ? narrow(unit(normal)) : from_.up;
  swing_ = std::atan2(length(normal), dot(start, end));
  roll_ = 0;
  if (are_parallel(forward, up)) return;
  const Vector carried = widen(after(1).up);
  roll_ = std::atan2(dot(cross(carried, widen(up)), end), dot(carried, widen(up)));
}

Orientation Turn::after(double share) const {
  const Vector axis = widen(axis_);
  const Vector forward = unit(rotated(widen(from_.forward), axis, swing_ * share));
  const Vector up = rotated(rotated(widen(from_.up), axis, swing_ * share), forward, roll_ * share);
  // Else rounding would skew the two over thousands of turns.
  return {narrow(forward), narrow(unit(up - forward * dot(up, forward)))};
}

}  // namespace throng::tools
