#pragma once

#include <cstdint>
#include <random>

namespace battle {

/// Gives the same numbers with every standard library, which the standard distributions do not.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}

  double between(double low, double high) {
    return low + (high - low) * static_cast<double>(engine_()) / 0x1p32;
  }
  bool chance(double probability) { return between(0, 1) < probability; }

 private:
  std::mt19937 engine_;
};

}  // namespace battle
