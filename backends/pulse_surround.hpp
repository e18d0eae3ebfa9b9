#pragma once

#include <throng/backend.hpp>

#include <memory>

namespace throng::backends {

/// 6 or 8 channels to PulseAudio's default sink, each under its speaker's name. RtAudio gives no
/// names, and PulseAudio then takes 6 channels for five in front and one behind, and refuses 8.
std::unique_ptr<Backend> make_pulse_surround(int buffer_frames);

}  // namespace throng::backends
