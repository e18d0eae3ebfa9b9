// Sends, ducks, side chains and pitch.

#include "tests/mix/desk.hpp"

namespace throng::test {
namespace {

constexpr double kExact = 0.01;

TEST(BusSends, AddACopyAfterTheFader) {
  Desk desk;
  const Bus echo = desk.bus({});
  desk.probe(desk.bus({.volume_db = -20, .sends = {{echo, -20}}}));
  EXPECT_NEAR(desk.left(1)[0], 0.055, 1e-5);
  desk.set_level(echo, 0);
  EXPECT_NEAR(desk.settled(), 0.05, 1e-5);
}

TEST(BusSends, FollowEachLevelOnceWhereverTheirTargetIs) {
  for (const Bus parent : {Bus::master, Bus::sfx}) {
    Desk desk;
    const Bus echo = desk.bus({.parent = parent});
    desk.probe(desk.bus({.parent = Bus::sfx, .sends = {{echo}}}));
    desk.set_level(Bus::sfx, 0.25);
    EXPECT_NEAR(desk.settled(), 0.25, 1e-5);
    desk.set_level(Bus::sfx, 0);
    EXPECT_EQ(desk.settled(), 0);
  }
}

TEST(BusSends, ArriveInTheSameTickAtABusThatWasAddedLater) {
  Desk desk;
  const Bus source = desk.bus({.volume_db = -20});
  desk.set_sends(source, {{desk.bus({})}});
  desk.probe(source);
  EXPECT_NEAR(desk.left(1)[0], 0.1, 1e-5);
}

TEST(BusSends, ComeChangeAndGoWithoutAClick) {
  for (const int tick : {64, 256, 1024}) {
    Desk desk({.tick_frames = tick});
    const Bus echo = desk.bus({});
    desk.play_hum(Bus::music);
    for (int round = 0; round < 8; ++round) {
      desk.set_sends(Bus::music, {{echo, -6}});
      desk.listen(47);
      desk.set_send_db(Bus::music, echo, -20);
      desk.listen(47);
      EXPECT_EQ(desk.bus_settings(Bus::music)->sends[0].volume_db, -20);
      EXPECT_NEAR(peak(desk.listen(10)), 0.55, 1e-3);
      desk.set_sends(Bus::music, {});
      desk.listen(47);
    }
    EXPECT_LT(largest_step(desk.tape), kNoClick) << tick;
  }
}

TEST(VoiceSends, DoNotClickWhenTheVoiceStopsAfterALevelChangeOrItsBusMoves) {
  for (int phase = 10; phase < 18; ++phase) {
    Desk desk;
    const Bus near = desk.bus({.parent = Bus::sfx});
    const Voice voice = desk.play(desk.add_sound(
        hum(), {.bus = near, .volume_db = -6, .loop = true, .sends = {{desk.bus({}), 0}}}));
    desk.set_level(Bus::sfx, 0.1f);
    desk.listen(16 * phase);
    desk.edit(near, [](BusSettings& settings) { settings.parent = Bus::master; });
    desk.listen(32);
    desk.set_level(near, 0.001f);
    std::ranges::copy(desk.left(kTick), std::back_inserter(desk.tape));
    desk.stop(voice);
    desk.listen(32);
    EXPECT_LT(largest_step(desk.tape), kNoClick) << phase;
  }
}

TEST(BusSends, RefuseEveryKindOfCycleAndChangeNothing) {
  Desk desk;
  const Bus a = desk.bus({.name = "a"});
  const Bus b = desk.bus({.name = "b", .sends = {{a}}});
  const auto refusal = [&](const BusSettings& settings) {
    const auto result = desk.configure_bus(a, settings);
    return result ? "" : result.error().message;
  };
  EXPECT_EQ(refusal({.name = "a", .sends = {{b}}}),
            "bus \"a\": it would feed itself through a send to \"b\", then a send to \"a\"");
  EXPECT_NE(refusal({.sends = {{a}}}), "");
  EXPECT_NE(refusal({.parent = b}), "");
  EXPECT_NE(refusal({.side_chain = Bus::master}), "");
  EXPECT_NE(refusal({.sends = {{Bus::ui}, {Bus::ui}}}), "");
  EXPECT_EQ(refusal({.name = "a", .ducks = {{Bus::master}}}),
            "bus \"a\": it would duck itself through its parent \"master\"");
  EXPECT_FALSE(desk.configure_bus(Bus::master, {.parent = {}, .sends = {{a}}}));
  desk.probe(b);
  EXPECT_NEAR(desk.settled(), 1, 1e-5);
}

TEST(Ducks, KeepTheirDepthAttackHoldAndRelease) {
  Desk desk;
  desk.set_ducks(
      Bus::music,
      {{.by = Bus::dialogue, .volume_db = -20, .attack = 100ms, .release = 400ms, .hold = 200ms}});
  desk.probe(Bus::music);
  EXPECT_NEAR(desk.db_after(16), 0, kExact);

  // Halfway through a fade, the power is halfway. A duck starts one tick late.
  const double halfway = to_db(std::sqrt(0.505));
  const Voice line = desk.speak(Bus::dialogue);
  EXPECT_NEAR(desk.db_after(55), halfway, 0.2);
  EXPECT_NEAR(desk.db_after(57), -20, kExact);
  EXPECT_NEAR(desk.meter(Bus::music).ducked_db, 20, kExact);

  desk.stop(line);
  EXPECT_NEAR(desk.db_after(200), -20, kExact);
  EXPECT_NEAR(desk.db_after(208), halfway, 0.2);
  EXPECT_NEAR(desk.db_after(210), 0, kExact);
  EXPECT_EQ(desk.meter(Bus::music).ducked_db, 0);
}

TEST(Ducks, BridgeThePausesBetweenWords) {
  Desk desk;
  desk.set_ducks(Bus::music, {{Bus::dialogue}});
  desk.probe(Bus::music);
  for (int word = 0; word < 5; ++word) {
    const Voice voice = desk.speak(Bus::dialogue);
    desk.listen(100);
    desk.stop(voice);
    desk.listen(150);
  }
  EXPECT_NEAR(to_db(peak(std::span(desk.tape).subspan(100 * kMs)) / 0.5), -12, kExact);
}

TEST(Ducks, LeaveASliderThatIsDraggedMeanwhileWhereThePlayerPutIt) {
  Desk desk;
  desk.set_ducks(Bus::music, {{.by = Bus::dialogue, .attack = 0s}});
  desk.play_hum(Bus::music);
  const Voice line = desk.speak(Bus::dialogue);
  for (int step = 19; step >= 10; --step) {
    desk.listen(17);
    desk.set_level(Bus::music, static_cast<float>(step) / 20);
  }
  desk.listen(20);
  EXPECT_NEAR(to_db(peak(desk.listen(10)) / 0.25), -12, kExact);
  EXPECT_EQ(desk.level(Bus::music), 0.5);
  EXPECT_EQ(desk.volume_db(Bus::music), 0);
  desk.stop(line);
  desk.listen(600);
  EXPECT_NEAR(peak(desk.listen(10)), 0.25, 1e-4);
  EXPECT_LT(largest_step(desk.tape), kNoClick);
}

TEST(Ducks, TheDeepestAppliesAndOneThatIsRemovedLetsGo) {
  Desk desk;
  desk.set_ducks(Bus::music, {{Bus::dialogue, -6}, {Bus::cinematic, -144}});
  desk.probe(Bus::music);
  desk.speak(Bus::dialogue);
  const Voice film = desk.speak(Bus::cinematic);
  EXPECT_EQ(desk.listen(100).back(), 0);
  desk.stop(film);
  EXPECT_NEAR(desk.db_after(600), -6, kExact);
  desk.set_ducks(Bus::music, {});
  EXPECT_NEAR(desk.db_after(400), 0, kExact);
}

TEST(Ducks, IgnoreASoundUnderTheThresholdOrPaused) {
  Desk desk;
  desk.set_ducks(Bus::music, {{.by = Bus::dialogue, .threshold_db = -30}});
  desk.probe(Bus::music);
  desk.speak(Bus::dialogue, 0.03f);
  EXPECT_NEAR(desk.db_after(100), 0, kExact);
  desk.speak(Bus::dialogue, 0.003f);
  EXPECT_NEAR(desk.db_after(100), -12, kExact);
  desk.pause(Bus::dialogue);
  EXPECT_NEAR(desk.db_after(600), 0, kExact);
}

/// Gives music a side chain that takes off three quarters of all over -32 dB.
void key_music(Desk& desk, Bus by) {
  desk.edit(Bus::music, [by](BusSettings& settings) {
    settings.compressor = CompressorSettings{.threshold_db = -32, .ratio = 4, .release = 20ms};
    settings.side_chain = by;
  });
}

TEST(SideChain, FollowsTheOtherBusAndNotItsOwn) {
  Desk desk;
  const Bus speech = desk.bus({});
  key_music(desk, speech);
  desk.probe(Bus::music);
  EXPECT_NEAR(desk.db_after(96), 0, kExact);
  desk.speak(speech, 0.2512f);
  EXPECT_LT(desk.db_after(4), -6);
  EXPECT_NEAR(desk.db_after(100), -15, kExact);
  EXPECT_NEAR(desk.meter(Bus::music).reduction_db, 15, kExact);
  desk.set_volume_db(speech, -8);
  EXPECT_NEAR(desk.db_after(300), -9, kExact);
  desk.stop(speech);
  desk.remove_bus(speech);
  EXPECT_NEAR(desk.db_after(300), 0, kExact);
}

TEST(SideChain, IsAlreadyDownWhenItsBusStartsToSound) {
  Desk desk;
  key_music(desk, Bus::dialogue);
  desk.speak(Bus::dialogue, 0.2512f);
  desk.listen(96);
  desk.probe(Bus::music);
  EXPECT_NEAR(desk.db_after(1), -15, kExact);
}

TEST(PlayersLevels, ChangeNeitherADuckNorASideChainUnlessTheyMute) {
  for (const bool ducks : {true, false}) {
    for (const bool nested : {false, true}) {
      Desk desk;
      const Bus by = nested ? desk.bus({.parent = Bus::dialogue}) : Bus::dialogue;
      ducks ? desk.set_ducks(Bus::music, {{.by = by, .volume_db = -15, .threshold_db = -20}})
            : key_music(desk, by);
      desk.probe(Bus::music);
      desk.speak(by, 0.2512f);
      for (const float level : {1.0f, 0.3f, 0.01f, 0.0f, 0.5f}) {
        desk.set_level(Bus::dialogue, level);
        EXPECT_NEAR(desk.db_after(600), level > 0 ? -15 : 0, kExact) << ducks << nested << level;
      }
      desk.set_level(Bus::master, 0.01f);
      EXPECT_NEAR(desk.db_after(600), -55, kExact);
    }
  }
}

TEST(BusPitch, MultipliesDownTheTreeAndLeavesOtherBusesAlone) {
  Desk desk;
  const Clip tone = stereo(sine(1000, 0.25, kRate));
  desk.play(desk.add_sound(tone, {.bus = desk.bus({.parent = Bus::sfx, .pitch = 1.5})}));
  desk.set_pitch(Bus::sfx, 0.5);
  desk.play(desk.add_sound(tone, {.bus = Bus::ui}));
  desk.listen(20);
  const Samples heard = desk.listen(200);
  EXPECT_NEAR(fit_tone(heard, 750).amplitude, 0.25, 1e-3);
  EXPECT_NEAR(fit_tone(heard, 1000).amplitude, 0.25, 1e-3);
  EXPECT_EQ(desk.pitch(Bus::sfx), 0.5);
}

TEST(BusPitch, GlidesRealAndVirtualVoicesAlike) {
  Desk desk;
  const Sound sound = desk.add_sound(hum());
  const Voice real = desk.play(sound);
  const Voice muted = desk.play(sound, {.volume_db = -144});
  desk.set_pitch(Bus::sfx, 0.25, 400ms);
  desk.listen(800);
  const double frames = 400 * kMs * (0.75 / std::log(4) + 0.25);
  EXPECT_NEAR(static_cast<double>(desk.info(real).frame), frames, 1.5);
  EXPECT_EQ(desk.info(muted).frame, desk.info(real).frame);
  EXPECT_LT(largest_step(desk.tape), kNoClick);
}

}  // namespace
}  // namespace throng::test
