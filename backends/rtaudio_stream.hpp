#pragma once

#include <throng/backend.hpp>

#include <RtAudio.h>

#include <memory>

namespace throng::backends {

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
  static Result<RtAudioStream> open(const Request& request);

  DeviceFormat format() const noexcept { return format_; }
  Result<void> start();
  bool is_running() const { return audio_->isStreamRunning(); }

 private:
  RtAudioStream() = default;
  Result<void> open_default_device(const Request& request);

  /// Its destructor closes the stream without stopping it first, which on JACK could hang.
  std::unique_ptr<RtAudio> audio_;
  DeviceFormat format_;
};

}  // namespace throng::backends
