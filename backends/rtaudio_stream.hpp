#pragma once

#include <throng/backend.hpp>

#include <RtAudio.h>

#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace throng::backends {

/// RtAudio's default of 0 gives PulseAudio a delay of 150 ms or more.
inline constexpr int kDeviceBuffers = 4;
inline constexpr const char* kDeviceLost = "the sound device was lost";

/// A float stream to an output of one RtAudio API. It hides the differences between
/// RtAudio 5.2, which throws, and 6, which returns codes.
class RtAudioStream {
 public:
  struct Request {
    RtAudio::Api api;
    DeviceFormat wanted;
    unsigned buffer_frames;
    RtAudioCallback callback;
    void* user_data;
    /// Empty for the default.
    std::string_view device;
  };

  /// Takes the device's own rate if it refuses the wanted one, and fewer channels if it has fewer.
  /// PulseAudio gets two at most: see `make_pulse_surround`.
  static Result<RtAudioStream> open(const Request& request);
  static std::vector<std::string> list_outputs(RtAudio::Api api);

  DeviceFormat format() const noexcept { return format_; }
  /// All that the device has.
  int speakers() const noexcept { return speakers_; }
  bool is_default() const noexcept { return is_default_; }
  Result<void> start();
  bool is_running() const { return audio_->isStreamRunning(); }

 private:
  RtAudioStream() = default;
  Result<void> open_device(const Request& request);

  /// Its destructor closes the stream without stopping it first, which on JACK could hang.
  std::unique_ptr<RtAudio> audio_;
  DeviceFormat format_;
  int speakers_ = 0;
  bool is_default_ = true;
};

}  // namespace throng::backends
