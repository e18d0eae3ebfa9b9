#pragma once

#include <throng/backend.hpp>

#include <memory>

namespace throng {

struct SystemBackendSettings {
  /// The size of each of the device's four buffers, 32 to 8192. A device may choose another.
  int buffer_frames = 256;
};

/// The system's default sound device, through RtAudio. Surround goes to PulseAudio directly.
std::unique_ptr<Backend> make_system_backend(const SystemBackendSettings& settings = {});

}  // namespace throng
