#include <cmath>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

/// The peak of `count` plays, `spacing` frames apart, over that of one.
double rise_db(Rig& rig, const SoundSettings& settings, int count, int spacing = 0) {
  const Sound hit = rig.add_sound(flat(0.1f, 4000), settings);
  for (int i = 0; i < count; ++i) rig.play(hit, {.at_frame = rig.now() + i * spacing});
  return to_db(peak(rig.left(40 * kTick)) / 0.1);
}

TEST(Stacking, AHundredHitsInAFrameAreSixDecibelsOverOne) {
  Rig rig({}, false);
  EXPECT_NEAR(rise_db(rig, {}, 100), 6, 0.001);
  EXPECT_EQ(rig.stats().finished, 100);
  rig.set_level(Bus::sfx, 0.1f);
  EXPECT_NEAR(rise_db(rig, {}, 100), -14, 0.001);
}

TEST(Stacking, FollowsTheSetting) {
  Rig rig;
  EXPECT_NEAR(rise_db(rig, {}, 1), 0, 0.001);
  EXPECT_NEAR(rise_db(rig, {.stack_db = 0}, 100), 0, 0.001);
  EXPECT_NEAR(rise_db(rig, {.stack_db = 12}, 3), to_db(3), 0.001);
  EXPECT_NEAR(rise_db(rig, {.stack_db = std::nullopt}, 100), 40, 0.001);
}

TEST(Stacking, HoldsItsCeilingAcrossTicks) {
  for (const int tick : {64, 256}) {
    Rig rig({.tick_frames = tick});
    EXPECT_NEAR(rise_db(rig, {}, 100, 4), 6, 0.01) << tick;
    EXPECT_NEAR(rise_db(rig, {}, 2, 480), 6, 0.01) << tick;
  }
}

TEST(Stacking, LeavesLaterPlaysAlone) {
  Rig rig;
  EXPECT_NEAR(rise_db(rig, {}, 4, 481), to_db(4), 0.001);
}

TEST(Stacking, CountsOnlyThoseThatAreHeard) {
  Rig small({.max_voices = 8});
  EXPECT_NEAR(rise_db(small, {}, 100), 6, 0.001);
  Rig rig;
  EXPECT_NEAR(rise_db(rig, {.max_instances = 4}, 100), 6, 0.001);
  EXPECT_NEAR(rise_db(rig, {.max_instances = 1, .when_full = WhenFull::virtualize}, 100), 0, 0.001);
}

TEST(Stacking, AddsPowersAtDifferentPitches) {
  Rig rig;
  const Sound hiss = rig.add_sound(stereo(sine(3000, 0.1, 2 * kRate)));
  for (int i = 0; i < 50; ++i) rig.play(hiss, {.pitch = 0.9f + 0.004f * static_cast<float>(i)});
  // They come back into phase twelve times a second. Leave out the attack, which is the first time.
  rig.left(kRate / 24);
  EXPECT_NEAR(to_db(rms(rig.left(kRate)) / (0.1 * kCentre)), 6, 0.1);
}

TEST(Stacking, HoldsTheAttackDownWhileSpreadPitchesAreStillInPhase) {
  for (const double hz : {40, 120, 1000}) {
    Samples thump = sine(hz, 0.1, kRate);
    for (int i = 0; i < kRate; ++i) thump[i] *= std::exp(static_cast<float>(-i) / 4800);
    for (const int count : {8, 100}) {
      Rig rig;
      const Sound hit = rig.add_sound(stereo(thump), {.pitch_spread = 0.06f});
      for (int i = 0; i < count; ++i) rig.play(hit);
      const Samples heard = rig.left(kRate);
      // Random phases add a few dB to the peak of any sum.
      EXPECT_NEAR(to_db(peak(heard) / peak(thump)), 8, 4) << count << " at " << hz;
      EXPECT_NEAR(to_db(rms(heard) / rms(thump)), 5, 3) << count << " at " << hz;
    }
  }
}

TEST(Stacking, KeepsTheAttackOfSpreadPitchesThatStartApart) {
  Rig rig;
  const Samples tone = sine(2000, 0.1, kRate);
  const Sound hit = rig.add_sound(stereo(tone), {.pitch_spread = 0.002f});
  const Sound hiss = rig.add_sound(stereo(noise(0.1f, kRate)), {.pitch_spread = 0.002f});
  for (int i = 0; i < 100; ++i) rig.play(hiss, {.at_frame = i * i * 7 % 401});
  rig.left(2 * kTick);
  EXPECT_NEAR(to_db(rms(rig.left(kTick)) / rms(noise(0.1f, kRate))), 6, 2);
  rig.stop(hiss);
  rig.ticks();

  // The worst case: two batches that are taken to add as powers are in phase after all, which is
  // 3 dB, and a pure tone drifts apart more slowly than the gain rises, which is up to 2 more.
  for (int i = 0; i < 100; ++i) rig.play(hit, {.at_frame = rig.now() + i / 50 * 240});
  EXPECT_LT(to_db(peak(rig.left(4 * kTick)) / 0.1), 11);
}

TEST(Stacking, IsNeverQuieterThanOnePlayWhenItsMembersFindNoRoom) {
  for (const int priority : {128, 200}) {
    Rig rig({.max_voices = 32});
    const Sound bed =
        rig.add_sound(flat(0.1f), {.volume_db = -18, .priority = priority, .loop = true});
    for (int i = 0; i < (priority == 128 ? 32 : 28); ++i) rig.play(bed, {.pan = 1});
    rig.ticks(4);
    const Sound hit = rig.add_sound(flat(0.1f));
    for (int i = 0; i < 100; ++i) rig.play(hit);
    const Samples heard = rig.left(4000);
    EXPECT_NEAR(heard.front(), 0.1, 0.003) << priority;
    EXPECT_NEAR(heard.back(), 0.1, 0.003) << priority;
  }
}

TEST(Stacking, IsNotStolenAwayByQuieterSounds) {
  Rig rig;
  const Bus bus = rig.bus({.max_instances = 16});
  const Sound hit = rig.add_sound(flat(0.1f), {.bus = bus});
  const Sound quiet =
      rig.add_sound(flat(0.1f), {.bus = bus, .volume_db = -15, .stack_db = std::nullopt});
  for (int i = 0; i < 100; ++i) rig.play(hit);
  rig.ticks(4);
  for (int i = 0; i < 30; ++i) rig.play(quiet, {.pan = 1});
  rig.ticks(2);
  EXPECT_NEAR(rig.settled(), 0.1, 1e-4);
}

TEST(Stacking, IsMeasuredFromTheLoudestMember) {
  Rig rig;
  const Sound hit = rig.add_sound(flat(0.1f));
  rig.play(hit);
  for (int i = 0; i < 5; ++i) rig.play(hit, {.volume_db = -20});
  EXPECT_NEAR(rig.settled(), 0.15, 1e-5);
}

TEST(Stacking, AppliesToPlaysThatWaitedForAResume) {
  Rig rig;
  const Sound hit = rig.add_sound(flat(0.1f));
  rig.pause(Bus::sfx);
  for (int i = 0; i < 100; ++i) {
    rig.play(hit);
    rig.ticks(3);
  }
  rig.resume(Bus::sfx);
  EXPECT_NEAR(to_db(peak(rig.left(1000)) / 0.1), 6, 0.001);
}

}  // namespace
}  // namespace throng::test
