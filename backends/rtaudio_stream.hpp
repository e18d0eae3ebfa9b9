#pragma once

#include <throng/backend.hpp>

#include <RtAudio.h>

#include <memory>

namespace throng::backends {

/// RtAudio's default of 0 gives PulseAudio a delay of 150 ms or more.
inline constexpr int kDeviceBuffers = 4;
inline constexpr const char* kDeviceLost = "the sound device was lost";

/// A float stream to the default output of one RtAudio API. It hides the differences between
/// RtAudio 5.2, which throws, and 6, which returns codes.
class RtAudioStream {
 public:
  struct Request {
    RtAudio::Api api;
    DeviceFormat wanted;
    unsigned buffer_frames;
    RtAudioCallback callback;
    void* user_data;
  };

  /// Takes the device's own rate if it refuses the wanted one, and fewer channels if it has fewer.
  /// PulseAudio gets two at most: see `make_pulse_surround`.
  static Result<RtAudioStream> open(const Request& request);

  DeviceFormat format() const noexcept { return format_; }
  /// All that the device has.
  int speakers() const noexcept { return speakers_; }
  Result<void> start();
  bool is_running() const { return audio_->isStreamRunning(); }

 private:
  RtAudioStream() = default;
  Result<void> open_default_device(const Request& request);

  /// Its destructor closes the stream without stopping it first, which on JACK could hang.
  std::unique_ptr<RtAudio> audio_;
  DeviceFormat format_;
  int speakers_ = 0;
};

}  // namespace throng::backends
