#include "bench/engines/engine.hpp"

#include <al.h>
#include <alc.h>
#include <alext.h>

#include <cmath>
#include <numbers>

namespace throng::bench {
namespace {

template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

// OpenAL has one current context, so only one of these may exist at a time.
class OpenAlEngine final : public Engine {
 public:
  ~OpenAlEngine() override {
    if (context_ != nullptr) {
      alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
      alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
      alcMakeContextCurrent(nullptr);
      alcDestroyContext(context_);
    }
    if (device_ != nullptr) alcCloseDevice(device_);
  }

  Result<void> open(const Work& work, const std::string& resampler) {
    const auto open_loopback = extension<LPALCLOOPBACKOPENDEVICESOFT>("alcLoopbackOpenDeviceSOFT");
    render_ = extension<LPALCRENDERSAMPLESSOFT>("alcRenderSamplesSOFT");
    if (open_loopback != nullptr) device_ = open_loopback(nullptr);
    if (device_ == nullptr) return Error{"OpenAL has no loopback device"};

    // clang-format off
    const ALCint attributes[] = {ALC_FORMAT_CHANNELS_SOFT, ALC_STEREO_SOFT,
                                 ALC_FORMAT_TYPE_SOFT, ALC_FLOAT_SOFT,
                                 ALC_FREQUENCY, kOutputRate,
                                 ALC_HRTF_SOFT, ALC_FALSE,
                                 ALC_OUTPUT_LIMITER_SOFT, ALC_FALSE,
                                 ALC_MONO_SOURCES, static_cast<ALCint>(work.voices.size()),
                                 0};
    // clang-format on
    context_ = alcCreateContext(device_, attributes);
    if (context_ == nullptr) return Error{"OpenAL refused the output format"};
    alcMakeContextCurrent(context_);

    if (const Result<void> chosen = choose_resampler(resampler); !chosen) return chosen;
    load(work);
    if (const ALenum error = alGetError(); error != AL_NO_ERROR) {
      return Error{std::string("OpenAL refused the work: ") + alGetString(error)};
    }
    return {};
  }

  std::string name() const override {
    const std::string version = alGetString(AL_VERSION);  // "1.1 ALSOFT 1.25.2"
    return "OpenAL Soft " + version.substr(version.rfind(' ') + 1) + ", " + resampler_name_;
  }
  void start(std::size_t voice) override { alSourcePlay(sources_[voice]); }
  void stop_all() override {
    alSourceStopv(static_cast<ALsizei>(sources_.size()), sources_.data());
  }
  void render(std::span<float> block) override {
    render_(device_, block.data(), static_cast<ALCsizei>(block.size() / 2));
  }

 private:
  Result<void> choose_resampler(const std::string& wanted) {
    const auto get_string = extension<LPALGETSTRINGISOFT>("alGetStringiSOFT");
    const ALint count = get_string != nullptr ? alGetInteger(AL_NUM_RESAMPLERS_SOFT) : 0;
    for (resampler_ = 0; resampler_ < count; ++resampler_) {
      resampler_name_ = get_string(AL_RESAMPLER_NAME_SOFT, resampler_);
      if (resampler_name_ == wanted) return {};
      if (wanted.empty() && resampler_ == alGetInteger(AL_DEFAULT_RESAMPLER_SOFT)) {
        resampler_name_ += " (default)";
        return {};
      }
    }
    return Error{"OpenAL has no resampler \"" + wanted + "\""};
  }

  void load(const Work& work) {
    const ALenum format = work.channels == 1 ? AL_FORMAT_MONO_FLOAT32 : AL_FORMAT_STEREO_FLOAT32;
    for (const std::vector<float>& clip : work.clips) {
      alGenBuffers(1, &buffers_.emplace_back());
      alBufferData(buffers_.back(), format, clip.data(),
                   static_cast<ALsizei>(clip.size() * sizeof(float)), work.clip_rate);
    }
    for (const VoiceSpec& voice : work.voices) {
      ALuint& source = sources_.emplace_back();
      alGenSources(1, &source);
      alSourcei(source, AL_BUFFER, static_cast<ALint>(buffers_[voice.clip]));
      alSourcei(source, AL_LOOPING, AL_TRUE);
      alSourcei(source, AL_SOURCE_RESAMPLER_SOFT, resampler_);
      alSourcei(source, AL_SAMPLE_OFFSET, voice.from_frame);
      alSourcef(source, AL_GAIN, voice.gain);
      alSourcef(source, AL_PITCH, voice.pitch);
      // OpenAL pans by position, and its stereo speakers stand 30 degrees to each side.
      const float angle = voice.pan * std::numbers::pi_v<float> / 6;
      alSource3f(source, AL_POSITION, std::sin(angle), 0, -std::cos(angle));
    }
  }

  ALCdevice* device_ = nullptr;
  ALCcontext* context_ = nullptr;
  LPALCRENDERSAMPLESSOFT render_ = nullptr;
  ALint resampler_ = 0;
  std::string resampler_name_;
  std::vector<ALuint> buffers_;
  std::vector<ALuint> sources_;
};

}  // namespace

MadeEngine make_openal(const Work& work, const std::string& resampler) {
  auto engine = std::make_unique<OpenAlEngine>();
  if (const Result<void> opened = engine->open(work, resampler); !opened) return opened.error();
  return {std::move(engine)};
}

}  // namespace throng::bench
