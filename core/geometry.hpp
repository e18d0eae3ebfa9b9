#pragma once

#include <throng/ranges.hpp>
#include <throng/space.hpp>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <optional>

namespace throng::core {

constexpr Vec3 operator-(Vec3 a, Vec3 b) noexcept { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
constexpr float dot(Vec3 a, Vec3 b) noexcept { return a.x * b.x + a.y * b.y + a.z * b.z; }
constexpr Vec3 cross(Vec3 a, Vec3 b) noexcept {
  return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

/// Within `kCoordinateRange`. None for NaN or infinity.
inline std::optional<Vec3> checked(Vec3 v) noexcept {
  if (std::abs(v.x) + std::abs(v.y) + std::abs(v.z) <= kCoordinateRange.max) return v;
  if (!std::isfinite(v.x) || !std::isfinite(v.y) || !std::isfinite(v.z)) return std::nullopt;
  return Vec3{kCoordinateRange.clamp(v.x), kCoordinateRange.clamp(v.y),
              kCoordinateRange.clamp(v.z)};
}

/// None if it is not finite, or no longer than `least`.
inline std::optional<Vec3> normalized(Vec3 v, double least = 0) noexcept {
  const double length = std::sqrt(double{v.x} * v.x + double{v.y} * v.y + double{v.z} * v.z);
  if (!std::isfinite(length) || length <= least) return std::nullopt;
  const auto part = [length](float value) { return static_cast<float>(value / length); };
  return Vec3{part(v.x), part(v.y), part(v.z)};
}

/// A vector that any thread may write without waiting. A read that meets a write may mix the old
/// coordinates with the new, for one tick.
class SharedVec3 {
 public:
  void store(Vec3 v) noexcept {
    parts_[0].store(v.x, std::memory_order_relaxed);
    parts_[1].store(v.y, std::memory_order_relaxed);
    parts_[2].store(v.z, std::memory_order_relaxed);
  }
  Vec3 load() const noexcept {
    return {parts_[0].load(std::memory_order_relaxed), parts_[1].load(std::memory_order_relaxed),
            parts_[2].load(std::memory_order_relaxed)};
  }

 private:
  std::array<std::atomic<float>, 3> parts_{};
};

}  // namespace throng::core
