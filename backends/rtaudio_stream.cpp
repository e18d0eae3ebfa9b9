#include "backends/rtaudio_stream.hpp"

#include <algorithm>
#include <exception>
#include <mutex>
#include <numeric>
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

std::vector<unsigned> device_ids(RtAudio& audio) { return audio.getDeviceIds(); }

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

std::vector<unsigned> device_ids(RtAudio& audio) {
  std::vector<unsigned> ids(audio.getDeviceCount());
  std::iota(ids.begin(), ids.end(), 0U);
  return ids;
}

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

/// RtAudio 5.2 lists PulseAudio's devices in variables of the whole process.
std::mutex& probe_mutex() {
  static std::mutex mutex;
  return mutex;
}

struct Output {
  std::string name;
  unsigned id;
};

std::vector<Output> outputs_of(RtAudio& audio) {
  std::vector<Output> outputs;
  for (const unsigned id : device_ids(audio)) {
    const RtAudio::DeviceInfo device = audio.getDeviceInfo(id);
    if (device.outputChannels > 0) outputs.push_back({device.name, id});
  }
  return outputs;
}

}  // namespace

std::vector<std::string> RtAudioStream::list_outputs(RtAudio::Api api) {
  const std::scoped_lock lock(probe_mutex());
  std::vector<std::string> names;
  try {
    const std::unique_ptr<RtAudio> audio = make_rtaudio(api);
    audio->showWarnings(false);
    for (const Output& output : outputs_of(*audio)) names.push_back(output.name);
  } catch (const std::exception&) {
    return {};
  }
  return names;
}

Result<RtAudioStream> RtAudioStream::open(const Request& request) {
  const std::scoped_lock lock(probe_mutex());
  try {
    RtAudioStream stream;
    if (auto opened = stream.open_device(request); !opened) return opened.error();
    return stream;
  } catch (const std::exception& error) {
    return Error{error.what()};
  }
}

Result<void> RtAudioStream::open_device(const Request& request) {
  audio_ = make_rtaudio(request.api);
  audio_->showWarnings(false);
  if (audio_->getDeviceCount() == 0) return Error{"no device"};

  RtAudio::StreamParameters output;
  output.deviceId = audio_->getDefaultOutputDevice();
  if (!request.device.empty()) {
    const std::vector<Output> outputs = outputs_of(*audio_);
    const auto named = std::ranges::find(outputs, request.device, &Output::name);
    if (named == outputs.end()) return Error{"no device of that name"};
    is_default_ = named->id == output.deviceId;
    output.deviceId = named->id;
  }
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
