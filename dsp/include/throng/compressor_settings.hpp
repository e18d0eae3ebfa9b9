#pragma once

#include <chrono>

namespace throng {

/// Takes any `std::chrono` duration, such as `200ms`.
using Seconds = std::chrono::duration<double>;

/// A peak compressor with linked channels. The defaults are those of the `sfx` bus: they leave
/// everything under -6 dBFS untouched.
struct CompressorSettings {
  float threshold_db = -4;
  float ratio = 3;
  /// Width of the soft knee, centred on the threshold.
  float knee_db = 4;
  /// Time constants of the gain reduction.
  Seconds attack{0.005};
  Seconds release{0.15};
  float makeup_db = 0;
};

}  // namespace throng
