#include "bench/engines/engine.hpp"

#include <FAudio.h>

#include <algorithm>
#include <chrono>
#include <cmath>
#include <cstdint>
#include <future>
#include <numbers>
#include <utility>

namespace throng::bench {
namespace {

// FAudio has no offline mode, but it hands its mixing function to an "engine procedure" on the
// device's thread. Ours passes that function on and mixes nothing, so `render` can call it.
class FAudioEngine final : public Engine {
 public:
  ~FAudioEngine() override {
    for (FAudioSourceVoice* voice : voices_) FAudioVoice_DestroyVoice(voice);
    if (master_ != nullptr) FAudioVoice_DestroyVoice(master_);
    if (audio_ != nullptr) FAudio_Release(audio_);
  }

  Result<void> open(const Work& work) {
    if (FAudioCreate(&audio_, 0, FAUDIO_DEFAULT_PROCESSOR) != 0) return Error{"FAudio failed"};
    std::future<FAudioEngineCallEXT> mix = handover_.get_future();
    FAudio_SetEngineProcedureEXT(audio_, hand_over, this);
    if (FAudio_CreateMasteringVoice(audio_, &master_, 2, kOutputRate, 0, 0, nullptr) != 0) {
      master_ = nullptr;
      return Error{"FAudio could not open its dummy device"};
    }
    if (mix.wait_for(std::chrono::seconds{10}) != std::future_status::ready) {
      return Error{"FAudio's device never asked for audio"};
    }
    mix_ = mix.get();

    std::uint32_t rate = 0;
    FAudio_GetProcessingQuantum(audio_, &block_frames_, &rate);
    if (rate != kOutputRate) return Error{"FAudio's device runs at another rate"};
    for (const VoiceSpec& voice : work.voices) {
      if (!add_voice(work, voice)) return Error{"FAudio refused the work"};
    }
    return {};
  }

  std::string name() const override {
    const std::uint32_t version = FAudioLinkedVersion();  // 23.02 is 230200
    const std::uint32_t month = version / 100 % 100;
    return "FAudio " + std::to_string(version / 10'000 % 100) + (month < 10 ? ".0" : ".") +
           std::to_string(month);
  }
  std::size_t block_frames() const override { return block_frames_; }
  void start(std::size_t voice) override {
    FAudioSourceVoice_SubmitSourceBuffer(voices_[voice], &buffers_[voice], nullptr);
    FAudioSourceVoice_Start(voices_[voice], 0, FAUDIO_COMMIT_NOW);
  }
  void stop_all() override {
    for (FAudioSourceVoice* voice : voices_) {
      FAudioSourceVoice_Stop(voice, 0, FAUDIO_COMMIT_NOW);
      FAudioSourceVoice_FlushSourceBuffers(voice);
    }
  }
  void render(std::span<float> block) override {
    std::ranges::fill(block, 0.0f);
    mix_(audio_, block.data());
  }

 private:
  static void FAUDIOCALL hand_over(FAudioEngineCallEXT mix, FAudio*, float*, void* user) {
    auto& self = *static_cast<FAudioEngine*>(user);
    if (!std::exchange(self.handed_over_, true)) self.handover_.set_value(mix);
  }

  bool add_voice(const Work& work, const VoiceSpec& spec) {
    FAudioWaveFormatEx format{};
    format.wFormatTag = FAUDIO_FORMAT_IEEE_FLOAT;
    format.nChannels = static_cast<std::uint16_t>(work.channels);
    format.nSamplesPerSec = static_cast<std::uint32_t>(work.clip_rate);
    format.wBitsPerSample = 32;
    format.nBlockAlign = static_cast<std::uint16_t>(format.nChannels * sizeof(float));
    format.nAvgBytesPerSec = format.nSamplesPerSec * format.nBlockAlign;
    FAudioSourceVoice* voice = nullptr;
    if (FAudio_CreateSourceVoice(audio_, &voice, &format, 0, std::max(2.0f, spec.pitch), nullptr,
                                 nullptr, nullptr) != 0) {
      return false;
    }
    voices_.push_back(voice);

    const std::vector<float>& clip = work.clips[spec.clip];
    FAudioBuffer& buffer = buffers_.emplace_back();
    buffer.AudioBytes = static_cast<std::uint32_t>(clip.size() * sizeof(float));
    buffer.pAudioData = reinterpret_cast<const std::uint8_t*>(clip.data());
    buffer.PlayBegin = static_cast<std::uint32_t>(spec.from_frame);
    buffer.LoopCount = FAUDIO_LOOP_INFINITE;
    if (work.channels == 1) {
      const float angle = (spec.pan + 1) * std::numbers::pi_v<float> / 4;
      const float matrix[] = {std::cos(angle), std::sin(angle)};
      FAudioVoice_SetOutputMatrix(voice, master_, 1, 2, matrix, FAUDIO_COMMIT_NOW);
    }
    FAudioVoice_SetVolume(voice, spec.gain, FAUDIO_COMMIT_NOW);
    FAudioSourceVoice_SetFrequencyRatio(voice, spec.pitch, FAUDIO_COMMIT_NOW);
    return true;
  }

  FAudio* audio_ = nullptr;
  FAudioMasteringVoice* master_ = nullptr;
  std::vector<FAudioSourceVoice*> voices_;
  std::vector<FAudioBuffer> buffers_;
  std::uint32_t block_frames_ = 0;
  FAudioEngineCallEXT mix_ = nullptr;
  std::promise<FAudioEngineCallEXT> handover_;
  bool handed_over_ = false;  // The device's thread only.
};

}  // namespace

MadeEngine make_faudio(const Work& work) {
  auto engine = std::make_unique<FAudioEngine>();
  if (const Result<void> opened = engine->open(work); !opened) return opened.error();
  return {std::move(engine)};
}

}  // namespace throng::bench
