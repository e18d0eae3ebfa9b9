#include <algorithm>
#include <array>
#include <cmath>
#include <map>

#include "tests/core/fake_stream.hpp"
#include "tests/layers/parts.hpp"

namespace throng::test {
namespace {

constexpr Tag kPlasma{"plasma"};
constexpr Tag kRapid{"rapid"};

/// Its layers are 0.01, 0.02 and 0.04, and 1000, 3000 and 2000 frames long.
LayeredSound trio(const SoundSettings& whole = {}) {
  const SoundSettings free{.stack_db = std::nullopt};
  return {whole,
          {layer(flat(0.01f, 1000), free), layer(flat(0.02f, 3000), free),
           layer(flat(0.04f, 2000), free)}};
}

/// Variation `n` is a level of `n + 1` hundredths.
LayeredSound numbered(int count, const SoundSettings& whole = {}) {
  LayeredSound sound{whole, {{}}};
  for (int n = 1; n <= count; ++n) {
    sound.layers[0].variations.push_back({flat(0.01f * static_cast<float>(n), 100)});
  }
  return sound;
}

int hear_number(Rig& rig, Sound sound) {
  rig.play(sound);
  return static_cast<int>(std::lround(100 * rig.left(4 * kTick)[50]));
}

TEST(Layers, StartOnOneFrameAndFinishWithTheLongest) {
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(trio()), {.at_frame = 300});
  const Samples heard = rig.left(2560);
  EXPECT_NEAR(heard[299], 0, 1e-6);
  EXPECT_NEAR(heard[300], 0.07, 1e-5);
  EXPECT_NEAR(heard[1300], 0.06, 1e-5);
  EXPECT_NEAR(heard[2300], 0.02, 1e-5);
  EXPECT_TRUE(rig.is_playing(voice));
  EXPECT_EQ(rig.stats().real, 1);
  EXPECT_EQ(rig.stats().virtualized, 0);

  rig.both(2048);
  ASSERT_EQ(rig.notices().size(), 1);
  EXPECT_EQ(rig.fate(voice), "finished end_of_clip");
  EXPECT_EQ(rig.notice(voice).frame, 3300);
  EXPECT_EQ(rig.stats().plays, 1);
  EXPECT_EQ(rig.stats().live, 0);
}

TEST(Layers, EachTagAddsItsAccent) {
  Rig rig;
  const Sound cannon =
      rig.add_sound({{},
                     {layer(flat(0.01f, 100)), layer(flat(0.02f, 100), {}, {kPlasma}),
                      layer(flat(0.04f, 100), {}, {kPlasma, kRapid})}});
  const auto hear = [&](const std::vector<Tag>& tags) {
    rig.play(cannon, {.tags = tags});
    return rig.left(4 * kTick)[50];
  };
  EXPECT_NEAR(hear({}), 0.01, 1e-5);
  EXPECT_NEAR(hear({kRapid}), 0.01, 1e-5);
  EXPECT_NEAR(hear({kPlasma}), 0.03, 1e-5);
  EXPECT_NEAR(hear({kRapid, Tag("other"), kPlasma}), 0.07, 1e-5);
}

TEST(Layers, APlayThatChoosesNoneGivesNoVoice) {
  Rig rig;
  const Sound sound = rig.add_sound({{}, {layer(flat(0.1f), {}, {kPlasma})}});
  EXPECT_FALSE(rig.play(sound));
  EXPECT_FALSE(rig.is_playing(sound));
  EXPECT_FALSE(rig.add_sound({{}, {{}, layer({})}}));
}

TEST(Layers, CountAndAreStolenAsOne) {
  for (const int ticks : {1, 5}) {
    Rig rig;
    const Sound sound = rig.add_sound(trio({.max_instances = 2, .when_full = WhenFull::oldest}));
    const Voice oldest = rig.play(sound, {.volume_db = 20});
    rig.ticks(ticks);
    rig.play(sound);
    const Voice newest = rig.play(sound);
    EXPECT_NEAR(rig.settled(), 0.14, 1e-5) << ticks;
    EXPECT_EQ(rig.fate(oldest), "stolen sound_limit");
    EXPECT_EQ(rig.notice(oldest).by, newest);
    EXPECT_EQ(rig.notices().size(), 1);
  }
}

TEST(Layers, AreJudgedByTheStrongest) {
  Rig rig;
  const Bus bus = rig.bus({.max_instances = 2});
  const Voice layered =
      rig.play(rig.add_sound({{.bus = bus}, {layer(flat(0.001f)), layer(flat(0.4f))}}));
  const Voice middling = rig.play(rig.add_sound(flat(0.1f), {.bus = bus}));
  rig.play(rig.add_sound(flat(0.2f), {.bus = bus}));
  rig.ticks(2);
  EXPECT_TRUE(rig.is_playing(layered));
  EXPECT_EQ(rig.fate(middling), "stolen bus_limit");
}

TEST(Layers, OneThatDiesAwayIsWeighedBesideALoopThatHasJustLapped) {
  Rig rig;
  const Sound sound =
      rig.add_sound({{.max_instances = 2},
                     {layer(decaying()), layer(flat(0.001f, 3), {.pitch = 16, .loop = true})}});
  const Voice oldest = rig.play(sound);
  rig.play(sound, {.at_frame = 4800});
  rig.play(sound, {.volume_db = -60, .at_frame = 4800});
  const Voice loud = rig.play(sound, {.at_frame = kRate / 2});
  rig.both(3 * kRate / 4);
  EXPECT_EQ(rig.state(oldest), VoiceState::virtualized);
  EXPECT_EQ(rig.state(loud), VoiceState::real);
}

TEST(Layers, AFullTableGivesUpAWholePlay) {
  Rig rig({.max_voices = 6, .max_tracked = 6});
  const Sound sound = rig.add_sound(trio());
  const Voice quiet = rig.play(sound, {.volume_db = -20});
  rig.play(sound);
  rig.ticks();
  rig.play(sound);
  EXPECT_NEAR(rig.settled(), 0.14, 1e-5);
  EXPECT_EQ(rig.fate(quiet), "stolen tracked_limit");
}

TEST(Layers, EveryCallReachesThemAll) {
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(
      {{}, {layer(flat(0.5f, 10)), layer(flat(0.1f)), layer(flat(0.2f), {.loop = true})}}));
  rig.ticks();
  rig.set_volume_db(voice, -20);
  EXPECT_NEAR(rig.settled(), 0.03, 1e-5);
  rig.pause(voice);
  EXPECT_EQ(rig.settled(), 0);
  EXPECT_EQ(rig.state(voice), VoiceState::paused);
  rig.resume(voice);
  EXPECT_NEAR(rig.settled(), 0.03, 1e-5);
  rig.seek(voice, 1.5s);
  EXPECT_NEAR(rig.settled(), 0.02, 1e-5);
  const std::int64_t stopped_at = rig.now();
  rig.stop(voice, 100ms);
  EXPECT_FALSE(rig.is_playing(voice));
  EXPECT_EQ(rig.left(24 * kTick).back(), 0);
  EXPECT_EQ(rig.fate(voice), "stopped requested");
  EXPECT_EQ(rig.notice(voice).frame, stopped_at + 4800);
  EXPECT_EQ(rig.stats().live, 0);
}

TEST(Layers, AStopThatOutlastsThemEndsWithTheLast) {
  Rig rig;
  for (const Sound sound : {rig.add_sound(trio()), rig.add_sound(flat(0.1f, 3000))}) {
    const std::int64_t start = rig.now();
    const Voice voice = rig.play(sound);
    rig.ticks();
    rig.stop(voice, 2s);
    rig.ticks(20);
    EXPECT_EQ(rig.fate(voice), "stopped requested");
    EXPECT_EQ(rig.notice(voice).frame, start + 3000);
  }
}

TEST(Layers, RemovingTheEmitterEndsOnlyTheLoops) {
  Rig rig;
  const Emitter ship = rig.add_emitter();
  const Voice voice =
      rig.play(rig.add_sound({{}, {layer(flat(0.2f), {.loop = true}), layer(flat(0.1f))}}),
               {.emitter = ship});
  EXPECT_NEAR(rig.settled(), 0.3 * kCentre, 1e-4);
  rig.remove_emitter(ship, 20ms);
  EXPECT_NEAR(rig.left(kRate / 4).back(), 0.1 * kCentre, 1e-4);
  rig.both(kRate);
  EXPECT_EQ(rig.fate(voice), "stopped emitter_removed");
  EXPECT_EQ(rig.stats().live, 0);
}

TEST(Layers, StemsStayLockedWhileOneIsMuted) {
  const Samples music = noise(0.4f, 30'001);
  Samples inverted = music;
  for (float& sample : inverted) sample = -sample;
  const GameParameter gate("gate");
  const SoundSettings gated{.loop = true,
                            .curves = {{gate, 1, CurveTarget::gain, {{0, 0}, {1, 1}}}}};
  Rig rig;
  rig.waits = true;
  const Sound stems =
      rig.add_sound({{.pitch_spread = 0.1f},
                     {layer(FakeStream::of(music, {44'100})->clip(), {.loop = true}),
                      layer(FakeStream::of(inverted, {44'100})->clip(), gated)}});
  rig.play(stems);
  for (int round = 0; round < 50; ++round) {
    rig.set_parameter(gate, 0);
    rig.ticks(2);
    ASSERT_GT(peak(rig.both(1000 + round)), 0.2);
    rig.set_parameter(gate, 1);
    rig.ticks(3);
    ASSERT_LT(peak(rig.both(1000)), 1e-5) << round;
  }
}

TEST(Layers, NearAndFarCrossfadeAtConstantPower) {
  const auto power_at = [](float distance, float near_level, float far_level) {
    Rig rig({.units_per_metre = 10});
    SoundSettings near{.space = {.min_distance = 500, .max_distance = 1000}};
    SoundSettings far = near;
    near.space.band = {.fall_from = 20, .fall_to = 40};
    far.space.band = {.rise_from = 20, .rise_to = 40};
    rig.play(rig.add_sound({{}, {layer(flat(near_level), near), layer(flat(far_level), far)}}),
             {.position = Vec3{0, 0, -10 * distance}});
    return std::pow(rig.settled() / kCentre, 2);
  };
  for (const float distance : {0.0f, 20.0f, 23.0f, 30.0f, 39.0f, 100.0f}) {
    EXPECT_NEAR(power_at(distance, 1, 0) + power_at(distance, 0, 1), 1, 1e-3) << distance;
  }
  EXPECT_EQ(power_at(19, 0, 1), 0);
  EXPECT_NEAR(power_at(30, 0, 1), 0.5, 1e-3);
  EXPECT_EQ(power_at(41, 1, 0), 0);
}

TEST(Layers, APlayWithNoPositionLeavesOutTheFarOne) {
  Rig rig;
  rig.play(
      rig.add_sound({{}, {layer(flat(0.1f)), layer(flat(0.2f), {.space = {.band = {20, 40}}})}}));
  EXPECT_NEAR(rig.settled(), 0.1, 1e-5);
}

TEST(Layers, AHundredInOneFrameKeepTheirBalance) {
  Rig rig({.max_voices = 256});
  const Sound sound = rig.add_sound(
      {{}, {layer(stereo(sine(500, 0.2, kRate))), layer(stereo(sine(2000, 0.05, kRate)))}});
  for (int i = 0; i < 100; ++i) rig.play(sound);
  const Samples heard = rig.left(4800);
  EXPECT_NEAR(to_db(fit_tone(heard, 500).amplitude / 0.2), 6, 0.1);
  EXPECT_NEAR(to_db(fit_tone(heard, 2000).amplitude / 0.05), 6, 0.1);
}

TEST(Variations, AreEvenAndNeverRepeatAtOnce) {
  for (const int count : {2, 3, 7}) {
    Rig rig;
    const Sound sound = rig.add_sound(numbered(count));
    std::map<int, int> plays;
    int last = 0;
    for (int i = 0; i < 100 * count; ++i) {
      const int number = hear_number(rig, sound);
      ASSERT_NE(number, last);
      ++plays[last = number];
    }
    ASSERT_EQ(plays.size(), count);
    for (const auto& [number, times] : plays) EXPECT_NEAR(times, 100, 30) << number;
  }
}

TEST(Variations, ARefusedPlayDoesNotComeBetweenTwoAlike) {
  Rig rig;
  const Sound sound = rig.add_sound(numbered(2, {.cooldown = 1ms}));
  int last = 0;
  for (int i = 0; i < 20; ++i) {
    rig.play(sound);
    const int number = hear_number(rig, sound);
    EXPECT_NE(number, std::exchange(last, number));
  }
  EXPECT_EQ(rig.stats().refused, 20);
}

TEST(Variations, FollowTheSeed) {
  const auto sequence = [](std::uint64_t seed) {
    Rig rig({.seed = seed});
    const Sound sound = rig.add_sound(numbered(5));
    std::array<int, 20> numbers{};
    for (int& number : numbers) number = hear_number(rig, sound);
    return numbers;
  };
  EXPECT_EQ(sequence(1), sequence(1));
  EXPECT_NE(sequence(1), sequence(2));
}

TEST(Variations, AVoiceKnowsWhichItPlays) {
  Rig rig;
  const Sound sound = rig.add_sound({{}, {{{{flat(0.1f, 2000)}, {flat(0.2f, 4000)}}}}});
  for (int i = 0; i < 4; ++i) {
    const Voice voice = rig.play(sound);
    const float level = rig.settled();
    EXPECT_NEAR(static_cast<double>(rig.clip_of(voice).frames()), 20'000 * level, 1);
    rig.both(4096);
  }
}

TEST(VolumeSpread, FillsItsRangeAndMovesLayersTogether) {
  Rig rig;
  const Clip right =
      *Clip::from_samples(interleave(Samples(100, 0.0f), Samples(100, 0.1f)), {.channels = 2});
  const Sound sound =
      rig.add_sound({{.volume_spread_db = 3}, {layer(flat(0.1f, 100)), layer(right)}});
  std::vector<double> levels;
  for (int i = 0; i < 200; ++i) {
    rig.play(sound);
    const Samples heard = rig.both(4 * kTick);
    levels.push_back(to_db(heard[100] / 0.1));
    ASSERT_NEAR(heard[101], 2 * heard[100], 1e-5);
  }
  EXPECT_NEAR(std::ranges::min(levels), -2.9, 0.101);
  EXPECT_NEAR(std::ranges::max(levels), 2.9, 0.101);
}

TEST(CountsAs, SharesLimitsAndStacks) {
  Rig rig;
  const Clip clip = flat(0.1f);
  const Sound shot = rig.add_sound(clip, {.max_instances = 4, .when_full = WhenFull::refuse});
  const Sound other_form = rig.add_sound(clip, {.counts_as = shot});
  for (int i = 0; i < 3; ++i) {
    rig.play(shot);
    rig.play(other_form);
  }
  EXPECT_NEAR(to_db(rig.settled() / 0.1), 6, 0.01);
  EXPECT_EQ(rig.stats().refused, 2);
}

TEST(CountsAs, MayHaveMoreLayers) {
  Rig rig;
  const Sound shot = rig.add_sound(flat(0.1f), {.max_instances = 2});
  const Sound layered =
      rig.add_sound({{.counts_as = shot}, {layer(flat(0.1f)), layer(flat(0.1f)), layer(hum())}});
  for (int i = 0; i < 3; ++i) rig.play(layered);
  rig.ticks(2);
  EXPECT_EQ(rig.stats().live, 2);
  EXPECT_EQ(rig.stats().real, 6);
}

}  // namespace
}  // namespace throng::test
