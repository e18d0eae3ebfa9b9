#include "bench/engines/engine.hpp"

#include <al.h>
#include <alc.h>
#include <alext.h>
#include <efx.h>

#include <cmath>
#include <numbers>

namespace throng::bench {
namespace {

template <class Function>
Function extension(const char* name) {
  return reinterpret_cast<Function>(alcGetProcAddress(nullptr, name));
}

ALCint layout_for(int speakers) {
  if (speakers == 2) return ALC_STEREO_SOFT;
  return speakers == 6 ? ALC_5POINT1_SOFT : ALC_7POINT1_SOFT;
}

// OpenAL has one current context, so only one of these may exist at a time.
class OpenAlEngine final : public Engine {
 public:
  ~OpenAlEngine() override {
    if (context_ != nullptr) {
      alDeleteSources(static_cast<ALsizei>(sources_.size()), sources_.data());
      alDeleteBuffers(static_cast<ALsizei>(buffers_.size()), buffers_.data());
      if (slot_ != 0)
        extension<LPALDELETEAUXILIARYEFFECTSLOTS>("alDeleteAuxiliaryEffectSlots")(1, &slot_);
      if (reverb_ != 0) extension<LPALDELETEEFFECTS>("alDeleteEffects")(1, &reverb_);
      if (filter_ != 0) extension<LPALDELETEFILTERS>("alDeleteFilters")(1, &filter_);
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

    speakers_ = static_cast<std::size_t>(work.treatment.speakers);

    // clang-format off
    const ALCint attributes[] = {ALC_FORMAT_CHANNELS_SOFT, layout_for(work.treatment.speakers),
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
    if (work.treatment.lowpass) make_filter();
    if (work.treatment.reverb) make_reverb();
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
  std::size_t speakers() const override { return speakers_; }
  void start(std::size_t voice) override { alSourcePlay(sources_[voice]); }
  void stop_all() override {
    alSourceStopv(static_cast<ALsizei>(sources_.size()), sources_.data());
  }
  void move(std::span<const Vec3> positions) override {
    // This defers the updates, so that OpenAL applies them in one go.
    alcSuspendContext(context_);
    for (std::size_t i = 0; i < positions.size(); ++i) {
      alSource3f(sources_[i], AL_POSITION, positions[i].x, positions[i].y, positions[i].z);
    }
    alcProcessContext(context_);
  }
  void render(std::span<float> block) override {
    render_(device_, block.data(), static_cast<ALCsizei>(block.size() / speakers_));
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

  void make_filter() {
    extension<LPALGENFILTERS>("alGenFilters")(1, &filter_);
    extension<LPALFILTERI>("alFilteri")(filter_, AL_FILTER_TYPE, AL_FILTER_LOWPASS);
    extension<LPALFILTERF>("alFilterf")(filter_, AL_LOWPASS_GAINHF, 0.15f);
  }

  void make_reverb() {
    extension<LPALGENEFFECTS>("alGenEffects")(1, &reverb_);
    extension<LPALEFFECTI>("alEffecti")(reverb_, AL_EFFECT_TYPE, AL_EFFECT_REVERB);
    extension<LPALGENAUXILIARYEFFECTSLOTS>("alGenAuxiliaryEffectSlots")(1, &slot_);
    extension<LPALAUXILIARYEFFECTSLOTI>("alAuxiliaryEffectSloti")(slot_, AL_EFFECTSLOT_EFFECT,
                                                                  static_cast<ALint>(reverb_));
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
      alSourcei(source, AL_DIRECT_FILTER, static_cast<ALint>(filter_));
      if (slot_ != 0) {
        alSource3i(source, AL_AUXILIARY_SEND_FILTER, static_cast<ALint>(slot_), 0, AL_FILTER_NULL);
      }
      alSourcef(source, AL_PITCH, voice.pitch);
      // OpenAL pans by position, and its stereo speakers stand 30 degrees to each side.
      const float angle = voice.pan * std::numbers::pi_v<float> / 6;
      alSource3f(source, AL_POSITION, std::sin(angle), 0, -std::cos(angle));
    }
  }

  ALCdevice* device_ = nullptr;
  ALCcontext* context_ = nullptr;
  LPALCRENDERSAMPLESSOFT render_ = nullptr;
  std::size_t speakers_ = 2;
  ALuint filter_ = AL_FILTER_NULL;
  ALuint reverb_ = 0;
  ALuint slot_ = 0;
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
