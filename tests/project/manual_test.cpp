// The code that the docs quote.

#include <throng/pcm_queue.hpp>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

class Manual : public testing::Test {
 protected:
  Rig mixer;
  Clip clip = flat(0.1f);
};

TEST_F(Manual, Limits) {
  Group guns = mixer.add_group({.max_instances = 24, .when_full = WhenFull::oldest});
  Sound laser = mixer.add_sound(clip, {.group = guns, .max_instances = 8, .cooldown = 30ms});
  Sound alarm = mixer.add_sound(clip, {.max_instances = 1, .when_full = WhenFull::refuse});

  for (const Sound sound : {laser, laser, alarm, alarm}) mixer.play(sound);
  mixer.ticks();

  std::string log;
  while (auto notice = mixer.poll()) {
    if (notice->outcome == Outcome::refused) log += to_string(notice->reason);
  }
  EXPECT_EQ(log, "cooldownsound_limit");
}

TEST_F(Manual, Buses) {
  auto weapons = mixer.add_bus({.parent = Bus::sfx, .volume_db = -3, .max_instances = 16});
  Sound shot = mixer.add_sound(clip, {.bus = *weapons});
  mixer.set_level(Bus::sfx, 0.5f);  // the options screen

  mixer.play(shot);
  EXPECT_NEAR(to_db(mixer.settled() / 0.05), -3, 1e-3);
}

TEST_F(Manual, Layers) {
  const Clip shot_a = clip;
  const Clip shot_b = clip;
  const Clip zap = flat(0.2f);
  constexpr Tag kPlasma{"plasma"};
  Sound cannon = mixer.add_sound({
      .whole = {.max_instances = 8},
      .layers = {{.variations = {{shot_a}, {shot_b}}}, {.variations = {{zap}}, .when = {kPlasma}}},
  });
  std::vector<Tag> upgrades{kPlasma};
  mixer.play(cannon, {.tags = upgrades});

  EXPECT_NEAR(mixer.settled(), 0.3, 1e-5);
}

TEST_F(Manual, Curves) {
  const Emitter car = mixer.add_emitter();
  constexpr GameParameter kRpm{"rpm"};
  ParameterCurve revs{kRpm, 1000, CurveTarget::pitch, {{1000, 1}, {7000, 2}}};
  Sound engine = mixer.add_sound(clip, {.loop = true, .curves = {revs}});
  mixer.set_parameter(car, kRpm, 4000);
  Voice voice = mixer.play(engine, {.emitter = car});

  mixer.ticks(2);
  EXPECT_EQ(mixer.info(voice).frame, 3 * kTick);
}

TEST_F(Manual, Ducking) {
  BusSettings music = *mixer.bus_settings(Bus::music);
  music.ducks = {{.by = Bus::dialogue, .volume_db = -9}};
  auto configured = mixer.configure_bus(Bus::music, music);

  ASSERT_TRUE(configured);
  mixer.play(mixer.add_sound(clip, {.bus = Bus::dialogue}));
  mixer.ticks(20);
  EXPECT_NEAR(mixer.meter(Bus::music).ducked_db, 9, 1e-3);
}

TEST_F(Manual, Snapshots) {
  auto cutscene = mixer.add_snapshot({.buses = {{Bus::music, -12}, {Bus::sfx, -20}}});
  mixer.start(*cutscene);  // `cinematic` and `dialogue` stay as they are
  mixer.play(mixer.add_sound(clip));
  EXPECT_NEAR(mixer.left(kRate / 2).back(), 0.01, 1e-5);

  EqSettings open{{{.shape = EqShape::low_pass, .frequency_hz = 20'000}}};
  auto world = mixer.add_bus({.parent = Bus::sfx, .effects = {{open}}});
  auto cutoff = mixer.find_parameter(*world, "eq", "frequency_hz");
  auto underwater = mixer.add_snapshot({.parameters = {{*cutoff, 500}}, .fade_in = 100ms});
  mixer.start(*underwater);

  mixer.stop(Bus::sfx);
  mixer.play(mixer.add_sound(stereo(sine(500, 1, kRate)), {.bus = *world}));
  mixer.both(kRate / 4);
  EXPECT_NEAR(to_db(peak(mixer.left(kRate / 4))), -23.01, 0.02);
}

TEST_F(Manual, Effects) {
  EqSettings thin{{{.shape = EqShape::high_pass, .frequency_hz = 200}}};
  ReverbSettings hall{.decay = 2.5s, .size = 0.9f, .dry = 0};
  auto cave = mixer.add_bus({.parent = Bus::sfx, .effects = {{thin}, {hall}}});
  Sound step = mixer.add_sound(clip, {.sends = {{*cave}}});

  auto decay = mixer.find_parameter(*cave, "reverb", "decay");
  mixer.set_parameter(*decay, 0.8f, 2s);  // the tunnel narrows

  mixer.play(step);
  mixer.ticks();
  mixer.stop(step, 50ms);
  mixer.both(kRate / 5);
  EXPECT_EQ(mixer.parameter(*decay), 0.8f);
  EXPECT_GT(peak(mixer.left(kRate / 5)), 1e-5);
}

class Clipper final : public Effect {
 public:
  void process(const EffectBlock& block) noexcept override {
    for (int channel = 0; channel < block.channels; ++channel) {
      for (float& sample : block.channel(channel)) sample = std::clamp(sample, -limit_, limit_);
    }
  }
  bool ringing() const noexcept override { return false; }

  std::span<const EffectParameter> parameters() const noexcept override { return kParameters; }
  void set_parameter(int /*index*/, float value) noexcept override { limit_ = value; }

 private:
  static constexpr std::array kParameters{EffectParameter{.key = "limit", .initial = 0.25f}};
  float limit_ = kParameters[0].initial;
};

TEST_F(Manual, OwnEffect) {
  auto radio = mixer.add_bus({.effects = {{std::make_shared<Clipper>(), "clipper"}}});
  mixer.set_parameter(*mixer.find_parameter(*radio, "clipper", "limit"), 0.05f);

  mixer.play(mixer.add_sound(clip, {.bus = *radio}));
  EXPECT_NEAR(mixer.settled(), 0.05, 1e-4);
}

TEST_F(Manual, Release) {
  Sound engine = mixer.add_sound(clip, {.loop = true, .loop_start = 1000, .loop_end = 11'000});
  Voice voice = mixer.play(engine);  // the intro, then the loop
  mixer.both(2 * kRate);
  EXPECT_TRUE(mixer.is_playing(voice));
  mixer.release(voice);  // the rest of this lap, then the tail
  mixer.both(kRate);
  EXPECT_EQ(mixer.fate(voice), "finished end_of_clip");
}

TEST_F(Manual, PushedAudio) {
  const Samples packet(4800, 0.5f);
  auto chat = PcmQueue::create({.sample_rate = 16'000, .prebuffer = 40ms});
  mixer.play(mixer.add_sound(chat->clip(), {.bus = Bus::dialogue}));
  chat->write(packet);  // from the network thread, as packets come

  EXPECT_NEAR(mixer.settled(), 0.5 * kCentre, 1e-3);
}

TEST_F(Manual, Emitters) {
  const Clip& hum = clip;
  const Clip& bang = clip;
  Sound engine = mixer.add_sound(hum, {.loop = true, .space = {.min_distance = 5, .doppler = 1}});
  Sound impact = mixer.add_sound(bang, {.cooldown = 50ms, .cooldown_radius = 3});

  Emitter missile = mixer.add_emitter({.position = {10, 0, -40}});
  mixer.play(engine, {.emitter = missile});
  mixer.set_position(missile, {8, 0, -31});  // on each frame of the game
  mixer.play(impact, {.emitter = missile});
  mixer.remove_emitter(missile);  // the engine fades out, and the impact rings on

  mixer.both(kRate / 2);
  EXPECT_FALSE(mixer.is_playing(engine));
  EXPECT_TRUE(mixer.is_playing(impact));
}

TEST_F(Manual, TwoDimensions) {
  Mixer flat{{.units_per_metre = 64}};  // pixels
  flat.set_listener_2d({.x = 960, .y = 540, .half_width = 960});
  flat.play(flat.add_sound(clip), {.position = Vec3{1700, 300}});

  Samples block(2 * kTick);
  flat.render(block);
  EXPECT_GT(block.back(), 4 * block[block.size() - 2]);
}

TEST_F(Manual, Scheduling) {
  const Sound drum = mixer.add_sound(flat(0.5, 1));
  const std::int64_t first = mixer.now() + 2400;
  for (int beat = 0; beat < 4; ++beat) mixer.play(drum, {.at_frame = first + beat * 24'000});

  EXPECT_NEAR(mixer.left(2 * kRate)[2400 + 3 * 24'000], 0.5, 1e-4);
}

}  // namespace
}  // namespace throng::test
