#include <cmath>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

TEST(Pause, OfAVoiceAndOfItsBusAreSeparate) {
  Rig rig;
  const Voice a = rig.play(rig.add_sound(flat(0.3f)));
  rig.ticks();
  rig.pause(a);
  rig.pause(Bus::sfx);
  EXPECT_TRUE(rig.is_paused(Bus::sfx));
  const Samples attack = noise(0.2f, 1000);
  const Voice b = rig.play(rig.add_sound(stereo(attack), {.bus = rig.bus({.parent = Bus::sfx})}));
  rig.play(rig.add_sound(flat(0.1f, 4 * kTick), {.bus = Bus::ui}));
  EXPECT_NEAR(rig.settled(), 0.1, 1e-5);
  EXPECT_EQ(rig.state(b), VoiceState::paused);
  EXPECT_EQ(rig.stats().real, 1);

  rig.ticks(10);
  rig.resume(Bus::sfx);
  EXPECT_LT(largest_difference(rig.left(1000), attack), 1e-4);
  EXPECT_EQ(rig.state(a), VoiceState::paused);
  EXPECT_EQ(rig.info(a).frame, kTick);
  EXPECT_TRUE(rig.is_playing(a));
}

TEST(Pause, ASoundCanIgnoreItsBus) {
  Rig rig;
  rig.play(rig.add_sound(flat(0.1f), {.ignore_pause = true}));
  rig.play(rig.add_sound(flat(0.2f)));
  rig.pause(Bus::master);
  EXPECT_NEAR(rig.settled(), 0.1, 1e-5);
}

TEST(Pause, FreesTheRealSlot) {
  Rig rig({.max_voices = 1});
  const Voice important = rig.play(rig.add_sound(flat(0.5), {.priority = 255}), {.paused = true});
  rig.play(rig.add_sound(flat(0.1f)));
  EXPECT_NEAR(rig.settled(), 0.1, 1e-5);
  rig.resume(important);
  EXPECT_NEAR(rig.settled(), 0.5, 1e-5);
}

TEST(Pause, WithAFadePlaysOnUntilItIsSilent) {
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(flat(0.5)));
  const Seconds ten_ticks(10.0 * kTick / kRate);
  rig.pause(voice, ten_ticks);
  EXPECT_NEAR(rig.left(20 * kTick)[5 * kTick], 0.5 * kCentre, 1e-4);
  EXPECT_EQ(rig.info(voice).frame, 10 * kTick);
  rig.resume(voice, ten_ticks);
  EXPECT_NEAR(rig.left(20 * kTick)[5 * kTick], 0.5 * kCentre, 1e-4);
}

TEST(Pause, AndResumeInOneTickChangeNothing) {
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(flat(0.5)));
  rig.ticks();
  rig.pause(voice);
  rig.resume(voice);
  EXPECT_LT(largest_difference(rig.left(1000), Samples(1000, 0.5)), 1e-5);
}

TEST(Pause, DoesNotKeepAStoppedVoiceWaiting) {
  Rig rig;
  const Sound sound = rig.add_sound(hum());
  const Voice fading = rig.play(sound);
  const Voice paused = rig.play(sound);
  rig.stop(fading, 10s);
  rig.pause(Bus::sfx);
  rig.stop(paused, 10s);
  rig.ticks();
  EXPECT_EQ(rig.fate(fading), "stopped requested");
  EXPECT_EQ(rig.fate(paused), "stopped requested");
}

class Crossfades : public testing::Test {
 protected:
  Voice start(std::uint32_t track, Seconds fade) {
    const Sound sound = rig.add_sound(stereo(noise(0.25, 3 * kRate, track)), {.bus = Bus::music});
    return rig.play(sound, {.fade_in = fade});
  }
  void expect_steady_for(int milliseconds) {
    for (int at = 0; at < milliseconds; at += 50) {
      EXPECT_NEAR(to_db(rms(rig.left(kRate / 20)) * std::sqrt(3) / 0.25), 0, 0.5);
    }
  }

  Rig rig;
};

TEST_F(Crossfades, AStopAndAFadeInKeepTheLevel) {
  rig.stop(start(1, 0s), 1s);
  start(2, 1s);
  expect_steady_for(1200);
  EXPECT_EQ(rig.stats().live, 1);
}

TEST_F(Crossfades, VolumeFadesKeepTheLevelWhenInterrupted) {
  const std::array voices{start(1, 0s), start(2, 0s), start(3, 0s)};
  const auto ask_for = [&](int track, Seconds fade) {
    for (int i = 0; i < 3; ++i) rig.set_volume_db(voices[i], i == track ? 0 : -144, fade);
    expect_steady_for(200);
  };
  ask_for(0, 0s);
  for (const int track : {1, 0, 2}) ask_for(track, 1s);
  expect_steady_for(900);
  EXPECT_EQ(rig.stats().real, 1);
  EXPECT_EQ(rig.state(voices[2]), VoiceState::real);
}

TEST(Pause, OfABusHastensAVoicesOwnSlowFade) {
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(flat(0.5)));
  rig.ticks();
  rig.pause(voice, 2s);
  rig.ticks();
  rig.pause(Bus::ui);
  EXPECT_GT(rig.settled(), 0.49);
  rig.pause(Bus::sfx);
  EXPECT_EQ(rig.settled(), 0);
}

TEST(Pause, KeepsNoOtherLoopOnTheBench) {
  for (const WhenFull rule : {WhenFull::virtualize, WhenFull::quietest}) {
    Rig rig;
    const Bus bus = rig.bus({.max_instances = 1, .when_full = rule});
    const Sound loop = rig.add_sound(flat(0.5), {.bus = bus, .loop = true});
    const Voice loud = rig.play(loop, {.priority = 200});
    rig.play(loop, {.volume_db = -20});
    rig.ticks();
    rig.pause(loud);
    rig.ticks(5);
    EXPECT_NEAR(rig.settled(), 0.05, 1e-5);
    rig.resume(loud);
    EXPECT_NEAR(rig.settled(), 0.5, 1e-5);
  }
}

}  // namespace
}  // namespace throng::test
