#include <throng/system_backend.hpp>

#ifdef THRONG_HAS_ALSA
// The header leaves the one function that we need out of its own `extern "C"`.
extern "C" {
#include <alsa/asoundlib.h>
}
#endif

#include <algorithm>
#include <array>
#include <atomic>
#include <future>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "backends/pacing.hpp"
#include "backends/pulse_surround.hpp"
#include "backends/rtaudio_stream.hpp"
#include "backends/speakers.hpp"

namespace throng {
namespace {

using backends::RtAudioStream;

// Those that share the device with other programs come first. RtAudio's own order varies with its
// version, and has ASIO, which takes the device for itself.
constexpr std::array kApisByPreference{
    RtAudio::MACOSX_CORE, RtAudio::WINDOWS_WASAPI, RtAudio::WINDOWS_DS, RtAudio::LINUX_PULSE,
    RtAudio::UNIX_JACK,   RtAudio::LINUX_ALSA,     RtAudio::LINUX_OSS};

std::vector<RtAudio::Api> usable_apis() {
  std::vector<RtAudio::Api> compiled;
  RtAudio::getCompiledApi(compiled);
  std::vector<RtAudio::Api> apis(kApisByPreference.begin(), kApisByPreference.end());
  std::erase_if(apis, [&](RtAudio::Api api) { return std::ranges::count(compiled, api) == 0; });
  return apis;
}

/// ALSA prints dozens of lines about each device that is not there. This is for one thread only,
/// so the game's own use of ALSA is unaffected.
void silence_alsa_on_this_thread() {
#ifdef THRONG_HAS_ALSA
  snd_lib_error_set_local([](auto...) {});
#endif
}

/// JACK names no speakers. On Linux its ports are the channels of an ALSA card.
bool has_alsa_order([[maybe_unused]] RtAudio::Api api) {
#ifdef THRONG_HAS_ALSA
  return api == RtAudio::LINUX_ALSA || api == RtAudio::UNIX_JACK;
#else
  return false;
#endif
}

class SystemBackend final : public Backend {
 public:
  explicit SystemBackend(const SystemBackendSettings& settings)
      : buffer_frames_(
            static_cast<unsigned>(backends::kBlockFramesRange.clamp(settings.buffer_frames))),
        device_(settings.device) {}

  Result<DeviceFormat> open(DeviceFormat wanted) override {
    silence_alsa_on_this_thread();
    Result<DeviceFormat> format = open(wanted, device_);
    return format || device_.empty() ? format : open(wanted, {});
  }

  Result<void> start(Feed& feed) override {
    if (surround_) return surround_->start(feed);
    feed_.store(&feed, std::memory_order_release);
    return stream_->start();
  }

  Result<void> check() override {
    if (surround_) return surround_->check();
    // When JACK dies, RtAudio closes the stream on a thread that nobody can join. Reporting the
    // stop one check later lets that thread finish before the stream is destroyed.
    const bool had_stopped = std::exchange(stopped_, !stream_->is_running());
    if (had_stopped || ran_away_.load(std::memory_order_relaxed)) {
      return Error{backends::kDeviceLost};
    }
    return {};
  }

 private:
  Result<DeviceFormat> open(DeviceFormat wanted, std::string_view device) {
    std::string reasons;
    for (const RtAudio::Api api : usable_apis()) {
      auto stream = RtAudioStream::open({api, wanted, buffer_frames_, on_buffer, this, device});
      if (stream) {
        if (api == RtAudio::LINUX_PULSE && stream->is_default() &&
            open_pulse_surround(wanted, stream->speakers())) {
          return format_;
        }
        format_ = stream->format();
        alsa_order_ = has_alsa_order(api);
        stream_ = std::move(*stream);
        return format_;
      }
      if (!reasons.empty()) reasons += "; ";
      reasons += RtAudio::getApiDisplayName(api) + ": " + stream.error().message;
    }
    return Error{reasons.empty() ? "RtAudio was built without a usable sound API" : reasons};
  }

  /// If it fails, RtAudio's stereo stream still plays all of the mix.
  bool open_pulse_surround([[maybe_unused]] DeviceFormat wanted, [[maybe_unused]] int speakers) {
#ifdef THRONG_HAS_PULSE
    format_ = {wanted.sample_rate, backends::layout_for(wanted.channels, speakers)};
    if (format_.channels == 2) return false;
    auto backend = backends::make_pulse_surround(static_cast<int>(buffer_frames_));
    if (backend->open(format_)) surround_ = std::move(backend);
#endif
    return surround_ != nullptr;
  }

  static int on_buffer(void* output, void* /*input*/, unsigned frames, double /*time*/,
                       RtAudioStreamStatus /*status*/, void* self) noexcept THRONG_NONBLOCKING {
    static_cast<SystemBackend*>(self)->fill(static_cast<float*>(output), frames);
    return 0;
  }

  void fill(float* output, unsigned frames) noexcept {
    // Pairs with the release in `start`, and so makes `format_` visible too.
    Feed* feed = feed_.load(std::memory_order_acquire);
    const std::span buffer(output, frames * static_cast<std::size_t>(format_.channels));
    if (runaway_detector_.is_runaway(backends::duration_of(frames, format_.sample_rate),
                                     std::chrono::steady_clock::now())) {
      ran_away_.store(true, std::memory_order_relaxed);
    }
    // Rendering for a runaway would rush every voice to its end.
    if (ran_away_.load(std::memory_order_relaxed)) {
      std::ranges::fill(buffer, 0.0f);
    } else {
      feed->fill(buffer);
      if (alsa_order_) backends::to_alsa_order(buffer, static_cast<std::size_t>(format_.channels));
    }
  }

  unsigned buffer_frames_;
  std::string device_;
  DeviceFormat format_;
  bool alsa_order_ = false;
  bool stopped_ = false;
  std::atomic<Feed*> feed_ = nullptr;
  std::atomic<bool> ran_away_ = false;
  /// The audio thread's.
  backends::RunawayDetector runaway_detector_;
  /// Where there is one, it plays in place of `stream_`.
  std::unique_ptr<Backend> surround_;
  /// Last, so that the callbacks end before the rest is destroyed.
  std::optional<RtAudioStream> stream_;
};

}  // namespace

std::vector<std::string> list_sound_devices() {
  // On a thread of its own, so that ALSA is not silenced on the game's.
  return std::async(std::launch::async,
                    [] {
                      silence_alsa_on_this_thread();
                      std::vector<std::string> names;
                      for (const RtAudio::Api api : usable_apis()) {
                        for (std::string& name : RtAudioStream::list_outputs(api)) {
                          if (std::ranges::count(names, name) == 0)
                            names.push_back(std::move(name));
                        }
                      }
                      return names;
                    })
      .get();
}

std::unique_ptr<Backend> make_system_backend(const SystemBackendSettings& settings) {
  return std::make_unique<SystemBackend>(settings);
}

}  // namespace throng
