#include "backends/rtaudio_stream.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <string>

#include "backends/speakers.hpp"

namespace throng::backends {
namespace {

// ALSA's `plug` offers thousands of channels, and drops those that its card lacks.
constexpr unsigned kMostRealChannels = 256;

// Without an error callback, both versions print, and 5.2 also throws on its audio thread.
constexpr auto kIgnoreError = [](auto, const std::string&) {};

#ifdef RTAUDIO_VERSION_MAJOR

std::unique_ptr<RtAudio> make_rtaudio(RtAudio::Api api) {
  return std::make_unique<RtAudio>(api, kIgnoreError);
}

template <class... Arguments>
Result<void> open_stream(RtAudio& audio, Arguments... arguments) {
  if (audio.openStream(arguments...) != RTAUDIO_NO_ERROR) return Error{audio.getErrorText()};
  return {};
}

Result<void> start_stream(RtAudio& audio) {
  if (audio.startStream() != RTAUDIO_NO_ERROR) return Error{audio.getErrorText()};
  return {};
}

#else

std::unique_ptr<RtAudio> make_rtaudio(RtAudio::Api api) { return std::make_unique<RtAudio>(api); }

template <class... Arguments>
Result<void> open_stream(RtAudio& audio, Arguments... arguments) {
  try {
    audio.openStream(arguments..., kIgnoreError);
    return {};
  } catch (const RtAudioError& error) {
    return Error{error.what()};
  }
}

Result<void> start_stream(RtAudio& audio) {
  audio.startStream();  // An open stream's errors go to the callback.
  if (!audio.isStreamRunning()) return Error{"the sound device did not start"};
  return {};
}

#endif

}  // namespace

Result<RtAudioStream> RtAudioStream::open(const Request& request) {
  // RtAudio 5.2 lists PulseAudio's devices in variables of the whole process.
  static std::mutex probe_mutex;
  const std::scoped_lock lock(probe_mutex);
  try {
    RtAudioStream stream;
    if (auto opened = stream.open_default_device(request); !opened) return opened.error();
    return stream;
  } catch (const std::exception& error) {
    return Error{error.what()};
  }
}

Result<void> RtAudioStream::open_default_device(const Request& request) {
  audio_ = make_rtaudio(request.api);
  audio_->showWarnings(false);
  if (audio_->getDeviceCount() == 0) return Error{"no device"};

  RtAudio::StreamParameters output;
  output.deviceId = audio_->getDefaultOutputDevice();
  const RtAudio::DeviceInfo device = audio_->getDeviceInfo(output.deviceId);
  if (device.outputChannels == 0) return Error{"no usable output"};
  speakers_ =
      device.outputChannels > kMostRealChannels ? 2 : static_cast<int>(device.outputChannels);
  const int layout =
      request.api == RtAudio::LINUX_PULSE ? 2 : layout_for(request.wanted.channels, speakers_);
  output.nChannels = static_cast<unsigned>(std::min(layout, speakers_));

  const auto open_at = [&](unsigned sample_rate) {
    RtAudio::StreamOptions options;
    options.numberOfBuffers = kDeviceBuffers;
    options.streamName = "Throng";
    unsigned buffer_frames = request.buffer_frames;
    return open_stream(*audio_, &output, nullptr, RTAUDIO_FLOAT32, sample_rate, &buffer_frames,
                       request.callback, request.user_data, &options);
  };
  if (!open_at(static_cast<unsigned>(request.wanted.sample_rate))) {
    if (auto opened = open_at(device.preferredSampleRate); !opened) return opened;
  }
  // ALSA may settle on a nearby rate without a word.
  format_ = {static_cast<int>(audio_->getStreamSampleRate()), static_cast<int>(output.nChannels)};
  return {};
}

Result<void> RtAudioStream::start() { return start_stream(*audio_); }

}  // namespace throng::backends
