#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

TEST(Buses, EachFactorScalesOnceAndReadsBack) {
  Rig rig;
  const Bus weapons = rig.bus({.parent = Bus::sfx, .volume_db = -20});
  rig.play(rig.add_sound(flat(0.5), {.bus = weapons}));
  rig.set_level(Bus::music, 0);
  EXPECT_NEAR(rig.left(kTick).front(), 0.05, 1e-6);
  rig.set_level(weapons, 0.5);
  rig.set_level(Bus::master, 0.8f);
  rig.set_volume_db(Bus::sfx, 20);
  EXPECT_EQ(rig.level(weapons), 0.5);
  EXPECT_EQ(rig.volume_db(weapons), -20);
  EXPECT_EQ(rig.bus_settings(Bus::sfx)->volume_db, 20);
  EXPECT_NEAR(rig.settled(), 0.2, 1e-5);
}

TEST(Buses, ALevelSetBeforeAPlayHoldsFromItsFirstFrame) {
  Rig rig;
  rig.set_level(Bus::sfx, 0.25);
  rig.play(rig.add_sound(flat(0.4f)));
  EXPECT_NEAR(rig.left(1)[0], 0.1, 1e-5);
}

TEST(Buses, LevelZeroIsExactSilence) {
  Rig rig({}, false);
  rig.play(rig.add_sound(flat(1)));
  EXPECT_GT(rig.settled(), 0.5);
  rig.set_level(Bus::sfx, 0);
  rig.ticks(2);
  EXPECT_EQ(peak(rig.both(1000)), 0);
}

TEST(Buses, FadeTheirLevels) {
  Rig rig;
  rig.play(rig.add_sound(flat(0.5)));
  rig.set_level(Bus::sfx, 0, 500ms);
  const Samples heard = rig.left(kRate * 3 / 4);
  EXPECT_NEAR(heard[kRate / 4], 0.5 * kCentre, 1e-3);
  EXPECT_EQ(heard.back(), 0);
}

TEST(Buses, ThePlayersLevelComesAfterTheCompressor) {
  Rig rig;
  const Bus bus =
      rig.bus({.compressor = CompressorSettings{.threshold_db = -20, .ratio = 4, .makeup_db = 5}});
  rig.play(rig.add_sound(flat(1), {.bus = bus}));
  rig.ticks(20);
  EXPECT_NEAR(to_db(rig.settled()), -10, 0.01);
  EXPECT_NEAR(rig.meter(bus).reduction_db, 15, 0.01);
  rig.set_level(bus, 0.1f);
  EXPECT_NEAR(to_db(rig.settled()), -30, 0.01);
}

TEST(Buses, ByDefaultSfxIsCompressedAndNothingPassesTheLimiter) {
  Rig rig({}, false);
  rig.play(rig.add_sound(stereo(sine(997, 0.9, kRate))));
  rig.ticks(20);
  EXPECT_NEAR(rig.meter(Bus::sfx).reduction_db, (to_db(0.9) + 4) * 2 / 3, 0.1);
  rig.set_volume_db(Bus::master, 48);
  rig.play(rig.add_sound(stereo(noise(4, kRate)), {.bus = Bus::ui}));
  EXPECT_NEAR(to_db(peak(rig.both(kRate / 2))), -1.001, 0.001);
  EXPECT_GT(rig.meter(Bus::master).reduction_db, 48);
}

TEST(Buses, MeterTheirOutputAndFallToZero) {
  Rig rig;
  const Voice voice =
      rig.play(rig.add_sound(mono(sine(1500, 0.5, kRate)), {.loop = true}), {.pan = 1});
  rig.set_level(Bus::master, 0.5);
  rig.both(2 * kRate);
  EXPECT_NEAR(rig.meter(Bus::sfx).peak[1], 0.5, 1e-4);
  EXPECT_NEAR(rig.meter(Bus::master).rms[1], 0.25 * kCentre, 1e-4);
  EXPECT_EQ(rig.meter(Bus::sfx).peak[0] + rig.meter(Bus::music).peak[1], 0);
  rig.stop(voice);
  rig.both(kRate * 3 / 10);
  EXPECT_NEAR(rig.meter(Bus::sfx).peak[1], 0.5 / 2.718, 0.01);
  rig.both(5 * kRate);
  EXPECT_EQ(rig.meter(Bus::sfx).peak[1] + rig.meter(Bus::sfx).rms[1], 0);
}

TEST(Buses, HandTheirPriorityDown) {
  for (const Bus standard : {Bus::music, Bus::ui, Bus::dialogue, Bus::cinematic}) {
    Rig rig({.max_voices = 1});
    const Voice quiet =
        rig.play(rig.add_sound(flat(0.01f), {.bus = rig.bus({.parent = standard})}));
    rig.play(rig.add_sound(flat(0.5)));
    rig.ticks();
    EXPECT_EQ(rig.state(quiet), VoiceState::real);
    const Voice own = rig.play(rig.add_sound(flat(0.001f), {.priority = 255}));
    rig.ticks();
    EXPECT_EQ(rig.state(own), VoiceState::real);
  }
}

TEST(Buses, MoveWhilePlayingAndTakeOnTheirNewParentsState) {
  Rig rig;
  const Bus bus = rig.bus({.parent = Bus::sfx});
  const Voice voice = rig.play(rig.add_sound(flat(0.5), {.bus = bus}));
  rig.set_level(Bus::ui, 0.5);
  rig.pause(Bus::music);
  rig.ticks();
  rig.edit(bus, [](BusSettings& settings) { settings.parent = Bus::ui; });
  EXPECT_NEAR(rig.settled(), 0.25, 1e-5);
  rig.edit(bus, [](BusSettings& settings) { settings.parent = Bus::music; });
  rig.ticks();
  EXPECT_EQ(rig.state(voice), VoiceState::paused);
}

TEST(Buses, RefuseWhatWouldBreakTheTree) {
  Rig rig({.max_buses = 8});
  const Bus outer = rig.bus({.name = "outer"});
  const Bus inner = rig.bus({.name = "inner", .parent = outer});
  EXPECT_EQ(rig.configure_bus(outer, {.name = "outer", .parent = inner}).error().message,
            "bus \"outer\": it would feed itself through its parent \"inner\", then its parent "
            "\"outer\"");
  EXPECT_FALSE(rig.configure_bus(outer, {.parent = outer}));
  EXPECT_FALSE(rig.configure_bus(Bus::master, {.parent = outer}));
  EXPECT_EQ(rig.add_bus({.name = "sfx"}).error().message, "bus \"sfx\": another bus has that name");
  EXPECT_EQ(rig.add_bus({.name = "ninth"}).error().message,
            "bus \"ninth\": the mixer already has 8 buses; raise max_buses");
  EXPECT_EQ(rig.bus_settings(outer)->parent, Bus::master);

  rig.remove_bus(inner);
  rig.remove_bus(Bus::sfx);
  EXPECT_FALSE(rig.add_bus({.parent = inner}));
  const Bus reused = rig.bus({});
  rig.set_level(inner, 0);
  EXPECT_EQ(rig.level(reused), 1);
  EXPECT_EQ(rig.find_bus("sfx"), Bus::sfx);
}

TEST(Fades, ArriveEvenIfTheyAreAskedForOnEveryFrame) {
  for (const float wobble : {0.0f, 1e-4f}) {
    Rig rig;
    rig.play(rig.add_sound(flat(0.5), {.loop = true}));
    for (int frame = 0; frame < 180; ++frame) {
      rig.set_level(Bus::sfx, wobble * static_cast<float>(frame % 2), 500ms);
      rig.both(kRate / 60);
    }
    EXPECT_LE(rig.settled(), wobble == 0 ? 0 : 0.05) << wobble;
  }
}

}  // namespace
}  // namespace throng::test
