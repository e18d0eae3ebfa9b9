#include <throng/mixer.hpp>

#include "bench/engines/engine.hpp"
#include "tests/support/signals.hpp"

#include <algorithm>

namespace throng::bench {
namespace {

MixerConfig config_for(const Work& work, Simd simd) {
  MixerConfig config{.sample_rate = kOutputRate, .max_simd = simd};
  const auto voices = static_cast<int>(work.voices.size());
  config.max_voices = work.real_voices > 0 ? work.real_voices : std::max(config.max_voices, voices);
  return config;
}

class ThrongEngine final : public Engine {
 public:
  ThrongEngine(const Work& work, Simd simd) : mixer_(config_for(work, simd)) {}

  Result<void> load(const Work& work) {
    std::vector<Sound> sounds;
    for (const std::vector<float>& samples : work.clips) {
      const Result<Clip> clip = Clip::from_samples(samples, {work.clip_rate, work.channels});
      if (!clip) return clip.error();
      sounds.push_back(mixer_.add_sound(*clip, {.loop = true}));
    }
    for (const VoiceSpec& voice : work.voices) {
      plays_.push_back({sounds[voice.clip],
                        {.volume_db = static_cast<float>(test::to_db(voice.gain)),
                         .pitch = voice.pitch,
                         .pan = voice.pan,
                         .from = Seconds{voice.from_frame} / work.clip_rate}});
    }
    return {};
  }

  std::string name() const override {
    return "Throng, " + std::string(to_string(mixer_.config().max_simd));
  }
  void start(std::size_t voice) override {
    mixer_.play(plays_[voice].sound, plays_[voice].options);
  }
  void stop_all() override { mixer_.stop(Bus::sfx); }
  void render(std::span<float> block) override { mixer_.render(block); }

 private:
  struct Play {
    Sound sound;
    PlayOptions options;
  };

  Mixer mixer_;
  std::vector<Play> plays_;
};

}  // namespace

MadeEngine make_throng(const Work& work, Simd simd) {
  auto engine = std::make_unique<ThrongEngine>(work, simd);
  if (const Result<void> loaded = engine->load(work); !loaded) return loaded.error();
  return {std::move(engine)};
}

}  // namespace throng::bench
