#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

TEST(Budget, NeverMakesAShotLate) {
  Rig rig({.max_voices = 16}, false);
  const Sound shot = rig.add_sound(mono(noise(0.1f, kRate)));
  for (int i = 0; i < 100; ++i) rig.play(shot, {.at_frame = i * kRate / 200});
  rig.both(kRate * 155 / 100);
  EXPECT_EQ(peak(rig.both(kRate / 10)), 0);
  const Stats stats = rig.stats();
  EXPECT_EQ(stats.finished, 100);
  EXPECT_EQ(stats.live + stats.real + stats.virtualized, 0);
  EXPECT_EQ(stats.peak_real, 16);
  EXPECT_EQ(stats.peak_virtualized, 84);
}

TEST(Budget, AHordeLeavesQuietMusicUntouched) {
  const auto music_under = [](int effects) {
    Rig rig({.max_voices = 8});
    rig.play(rig.add_sound(mono(noise(0.001f, kRate)), {.bus = Bus::music}), {.pan = -1});
    const Sound shot = rig.add_sound(decaying(1), {.pitch_spread = 0.06f});
    for (int i = 0; i < effects; ++i) rig.play(shot, {.pan = 1, .at_frame = i * 100});
    return rig.left(kRate);
  };
  EXPECT_GT(peak(music_under(0)), 0);
  EXPECT_EQ(music_under(200), music_under(0));
}

TEST(Budget, EqualLoopsKeepTimeAndDoNotFlap) {
  constexpr int kReal = 8;
  for (const int count : {kReal - 1, kReal, kReal + 1, 50 * kReal}) {
    Rig rig({.max_voices = kReal});
    const Sound loop = rig.add_sound(mono(noise(0.05f, 30'000), 44'100), {.loop = true});
    std::vector<Voice> voices(count);
    for (int i = 0; i < count; ++i)
      voices[i] = rig.play(loop, {.from = Seconds(i * 70 / 44'100.0)});
    const auto states = [&] {
      std::vector<VoiceState> all(count);
      for (int i = 0; i < count; ++i) all[i] = rig.state(voices[i]);
      return all;
    };
    rig.ticks();
    const auto first = states();
    while (rig.now() < 10 * kRate) {
      rig.ticks(2);
      ASSERT_EQ(states(), first) << count << " voices at " << rig.now();
    }
    EXPECT_EQ(rig.stats().real, std::min(count, kReal));
    for (int i = 0; i < count; ++i) {
      EXPECT_NEAR(rig.info(voices[i]).frame, (i * 70 + rig.now() * 44'100 / kRate) % 30'000, 1);
    }
  }
}

TEST(Budget, InACrowdOnlyAChallengeByAudibilityWaits) {
  for (int phase = 0; phase < 3; ++phase) {
    Rig rig({.max_voices = 2});
    const Sound loop = rig.add_sound(hum(), {.loop = true});
    const Voice loudest = rig.play(loop);
    rig.play(loop, {.volume_db = -10});
    const Voice third = rig.play(loop, {.volume_db = -20});
    const Voice muted = rig.play(loop, {.volume_db = -144, .priority = 200});
    Voice faint;
    for (int i = 0; i < 2000; ++i) faint = rig.play(loop, {.volume_db = -40});
    rig.ticks(21 + phase);

    rig.stop(loudest);
    rig.ticks();
    EXPECT_EQ(rig.state(third), VoiceState::real);
    rig.set_volume_db(muted, -60);
    rig.ticks();
    EXPECT_EQ(rig.state(muted), VoiceState::real);
    rig.set_volume_db(faint, 0);
    rig.ticks(3);
    EXPECT_EQ(rig.state(faint), VoiceState::real);
    EXPECT_EQ(rig.stats().real, 2);
  }
}

TEST(Budget, AVirtualVoiceReturnsOnTheExactSample) {
  const auto heard_with_room_for = [](int voices) {
    Rig rig({.max_voices = voices});
    const Voice loop =
        rig.play(rig.add_sound(mono(noise(0.5, 3001), 44'100), {.loop = true, .loop_start = 77}),
                 {.fade_in = 300ms});
    rig.ticks(5);
    rig.play(rig.add_sound(flat(0.1f, kRate / 2), {.bus = Bus::ui}));
    rig.set_pitch(loop, 2.7f, 200ms);
    rig.set_pan(loop, -0.4f, 900ms);
    rig.ticks(50);
    EXPECT_EQ(rig.stats().real, voices);
    rig.set_pitch(loop, 0.8f, 700ms);
    rig.ticks(60);
    return rig.both(kRate);
  };
  EXPECT_EQ(heard_with_room_for(1), heard_with_room_for(2));
}

TEST(Budget, ADyingTailGivesWayToAFreshAttack) {
  Rig rig({.max_voices = 1});
  const Sound boom = rig.add_sound(decaying());
  const Voice old = rig.play(boom);
  const Voice too_quiet = rig.play(rig.add_sound(decaying()), {.volume_db = -20, .at_frame = 1000});
  rig.ticks(100);
  EXPECT_EQ(rig.state(too_quiet), VoiceState::virtualized);
  const Voice fresh = rig.play(boom, {.volume_db = -20});
  rig.ticks();
  EXPECT_EQ(rig.state(fresh), VoiceState::real);
  EXPECT_EQ(rig.state(old), VoiceState::virtualized);
}

TEST(Budget, RanksByTheWholeChainOfGains) {
  Rig rig({.max_voices = 1});
  const Bus bus = rig.bus({.parent = Bus::sfx});
  const Voice loud = rig.play(rig.add_sound(hum(), {.bus = bus}));
  const Voice quiet = rig.play(rig.add_sound(hum()), {.volume_db = -10});
  rig.ticks();
  EXPECT_EQ(rig.state(loud), VoiceState::real);
  rig.set_level(bus, 0.1f);
  rig.ticks(2);
  EXPECT_EQ(rig.state(quiet), VoiceState::real);
}

TEST(Budget, AVoiceThatHasJustLostWaitsBeforeItDisplacesAnother) {
  Rig rig({.max_voices = 1});
  const Sound loop = rig.add_sound(hum(), {.loop = true});
  const Voice wobbling = rig.play(loop);
  rig.play(loop, {.volume_db = -10});
  int changes = 0;
  for (int tick = 0; tick < 180; ++tick) {
    const VoiceState before = rig.state(wobbling);
    rig.set_volume_db(wobbling, tick % 4 < 2 ? 0 : -20);
    rig.ticks();
    changes += static_cast<int>(rig.state(wobbling) != before);
  }
  EXPECT_GT(changes, 2);
  EXPECT_LE(changes, 2 * 180 / 9);
}

TEST(Budget, SilenceIsVirtualAndWhatFollowsItComesOutWhole) {
  for (const float pitch : {1.0f, 16.0f}) {
    Rig rig;
    Samples samples(4 * kRate);
    std::fill(samples.begin() + 2 * kRate, samples.end(), 0.5f);
    const Voice voice = rig.play(rig.add_sound(stereo(samples)), {.pitch = pitch});
    const Voice faint = rig.play(rig.add_sound(hum()), {.volume_db = -85});
    rig.ticks();
    if (pitch == 1) EXPECT_EQ(rig.state(voice), VoiceState::virtualized);
    EXPECT_EQ(rig.state(faint), VoiceState::virtualized);
    rig.both(static_cast<int>(2 * kRate / pitch) - kTick + 20);
    EXPECT_NEAR(rig.left(1)[0], 0.5, 1e-3) << pitch;
  }
}

TEST(Budget, TwoOppositeStemsStillCancelAfterFiftyMutes) {
  Rig rig;
  const Sound stem = rig.add_sound(mono(sine(441, 0.5, 10'000, 44'100), 44'100), {.loop = true});
  rig.play(rig.add_sound(mono(sine(441, -0.5, 10'000, 44'100), 44'100), {.loop = true}));
  const Voice muted = rig.play(stem);
  for (int i = 0; i < 50; ++i) {
    rig.set_volume_db(muted, -144);
    rig.ticks(3 + i % 5);
    ASSERT_EQ(rig.state(muted), VoiceState::virtualized);
    rig.set_volume_db(muted, 0);
    rig.ticks(2);
  }
  EXPECT_LT(peak(rig.both(kRate)), 1e-6);
}

}  // namespace
}  // namespace throng::test
