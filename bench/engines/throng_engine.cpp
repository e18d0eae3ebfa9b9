#include <throng/mixer.hpp>

#include "bench/engines/engine.hpp"
#include "tests/support/signals.hpp"

#include <algorithm>

namespace throng::bench {
namespace {

MixerConfig config_for(const Work& work, Simd simd) {
  MixerConfig config{
      .sample_rate = kOutputRate, .channels = work.treatment.speakers, .max_simd = simd};
  const auto voices = static_cast<int>(work.voices.size());
  config.max_voices = work.real_voices > 0 ? work.real_voices : std::max(config.max_voices, voices);
  // All of them start within one tick.
  config.queue_capacity = std::max(config.queue_capacity, 2 * voices);
  return config;
}

class ThrongEngine final : public Engine {
 public:
  ThrongEngine(const Work& work, Simd simd) : mixer_(config_for(work, simd)) {}

  Result<void> load(const Work& work) {
    SoundSettings settings{.loop = true};
    if (work.treatment.lowpass) settings.lowpass_hz = 2000;
    if (work.treatment.reverb) {
      const Result<Bus> room = mixer_.add_bus({.effects = {{ReverbSettings{.dry = 0}}}});
      if (!room) return room.error();
      settings.sends = {{*room}};
    }

    std::vector<Sound> sounds;
    for (const std::vector<float>& samples : work.clips) {
      const Result<Clip> clip = Clip::from_samples(samples, {work.clip_rate, work.channels});
      if (!clip) return clip.error();
      sounds.push_back(mixer_.add_sound(*clip, settings));
    }
    for (const VoiceSpec& voice : work.voices) {
      plays_.push_back({sounds[voice.clip],
                        {.volume_db = static_cast<float>(test::to_db(voice.gain)),
                         .pitch = voice.pitch,
                         .pan = voice.pan,
                         .from = Seconds{voice.from_frame} / work.clip_rate}});
      if (work.treatment.positional) {
        plays_.back().options.emitter = emitters_.emplace_back(mixer_.add_emitter());
      }
    }
    return {};
  }

  std::string name() const override {
    return "Throng, " + std::string(to_string(mixer_.config().max_simd));
  }
  std::size_t speakers() const override {
    return static_cast<std::size_t>(mixer_.config().channels);
  }
  void start(std::size_t voice) override {
    mixer_.play(plays_[voice].sound, plays_[voice].options);
  }
  void stop_all() override { mixer_.stop(Bus::sfx); }
  void move(std::span<const Vec3> positions) override {
    mixer_.set_positions(emitters_, positions);
  }
  std::optional<int> real_voices() const override { return mixer_.stats().real; }
  void render(std::span<float> block) override { mixer_.render(block); }

 private:
  struct Play {
    Sound sound;
    PlayOptions options;
  };

  Mixer mixer_;
  std::vector<Play> plays_;
  std::vector<Emitter> emitters_;
};

}  // namespace

MadeEngine make_throng(const Work& work, Simd simd) {
  auto engine = std::make_unique<ThrongEngine>(work, simd);
  if (const Result<void> loaded = engine->load(work); !loaded) return loaded.error();
  return {std::move(engine)};
}

}  // namespace throng::bench
