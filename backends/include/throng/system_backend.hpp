#pragma once

#include <throng/backend.hpp>

#include <memory>
#include <string>
#include <vector>

namespace throng {

struct SystemBackendSettings {
  /// The size of each of the device's four buffers, 32 to 8192. A device may choose another.
  int buffer_frames = 256;
  /// One of `list_sound_devices`. If it is empty, gone or will not open, the default is used.
  std::string device{};
};

/// The names of the system's outputs, each once. It may block.
std::vector<std::string> list_sound_devices();

/// A sound device of the system's, through RtAudio. Surround goes to PulseAudio directly.
std::unique_ptr<Backend> make_system_backend(const SystemBackendSettings& settings = {});

}  // namespace throng
