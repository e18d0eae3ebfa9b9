#include <cmath>

#include "tests/mix/desk.hpp"

namespace throng::test {
namespace {

class Snapshots : public testing::Test {
 protected:
  Snapshots() { desk.probe(Bus::music); }

  Snapshot lowering(float volume_db) {
    return *desk.add_snapshot(
        {.buses = {{Bus::music, volume_db}}, .fade_in = 400ms, .fade_out = 800ms});
  }
  Snapshot setting(Parameter parameter, float value) {
    return *desk.add_snapshot({.parameters = {{parameter, value}}, .fade_in = 0s, .fade_out = 0s});
  }

  Desk desk;
};

TEST_F(Snapshots, FadeEvenlyInDecibelsOverTheirOwnTimes) {
  const Snapshot quiet = lowering(-20);
  desk.start(quiet);
  EXPECT_EQ(desk.amount(quiet), 1);
  EXPECT_NEAR(desk.db_after(200), -10, 0.05);
  EXPECT_NEAR(desk.db_after(216), -20, 0.01);
  desk.start(quiet);
  desk.stop(quiet);
  EXPECT_NEAR(desk.db_after(400), -10, 0.05);
  EXPECT_NEAR(desk.db_after(416), 0, 1e-3);
  desk.set_amount(quiet, 0.25);
  EXPECT_NEAR(desk.db_after(20), -5, 0.01);
}

TEST_F(Snapshots, StackAndEndInAnyOrder) {
  const Snapshot first = lowering(-6);
  const Snapshot second = lowering(-10);
  desk.start(first);
  desk.start(second);
  EXPECT_NEAR(desk.db_after(500), -16, 0.01);
  desk.stop(first);
  EXPECT_NEAR(desk.db_after(900), -10, 0.01);
  desk.stop(second);
  EXPECT_NEAR(desk.db_after(900), 0, 1e-3);
}

TEST_F(Snapshots, HandOverWithoutASwell) {
  const Snapshot first = lowering(-18);
  desk.start(first, 0s);
  desk.listen(16);
  desk.stop(first, 400ms);
  desk.start(lowering(-18));
  const auto [low, high] = std::ranges::minmax(desk.listen(500));
  EXPECT_NEAR(to_db(high / low), 0, 0.01);
}

TEST_F(Snapshots, HandOverAParameterOrAMuteWithoutOpeningUp) {
  const Parameter gain = desk.add_gain(Bus::music);
  for (const auto& [first, second] :
       {std::pair{setting(gain, 0.1f), setting(gain, 0.1f)}, {lowering(-144), lowering(-144)}}) {
    desk.start(first, 0s);
    desk.listen(32);
    const float before = desk.listen(16).back();
    desk.stop(first, 400ms);
    desk.start(second, 400ms);
    EXPECT_NEAR(peak(desk.listen(512)), before, 1e-6);
    desk.stop(second, 0s);
  }
}

TEST_F(Snapshots, TurnRoundFromWhereAFadeHasGot) {
  const Snapshot quiet = lowering(-20);
  desk.start(quiet);
  desk.listen(208);
  desk.stop(quiet, 416ms);
  EXPECT_NEAR(desk.db_after(208), -5.2, 0.05);
  desk.start(quiet);
  EXPECT_NEAR(desk.db_after(416), -20, 0.01);
  EXPECT_LT(largest_step(desk.tape), 1e-4);
}

TEST_F(Snapshots, CanSilenceABusAndDoNotClickWithNoFade) {
  for (const int tick : {64, 256}) {
    Desk humming({.tick_frames = tick});
    const Voice voice = humming.play_hum(Bus::music);
    const Snapshot mute = *humming.add_snapshot({.buses = {{Bus::music, -144}}});
    for (int round = 0; round < 8; ++round) {
      humming.listen(23);
      humming.start(mute, 0s);
      EXPECT_EQ(humming.listen(23).back(), 0);
      EXPECT_EQ(humming.state(voice), VoiceState::virtualized);
      humming.stop(mute, 0s);
    }
    EXPECT_NEAR(peak(humming.listen(30)), 0.5, 1e-4);
    EXPECT_LT(largest_step(humming.tape), kNoClick);
  }
}

TEST_F(Snapshots, KeepWhatThePlayerAndDesignerSetMeanwhile) {
  const Snapshot quiet = lowering(-20);
  desk.start(quiet);
  desk.listen(100);
  desk.set_level(Bus::music, 0.1f);
  desk.set_volume_db(Bus::music, -3);
  EXPECT_NEAR(desk.db_after(400), -43, 0.01);
  EXPECT_EQ(desk.level(Bus::music), 0.1f);
  EXPECT_EQ(desk.volume_db(Bus::music), -3);
  desk.stop(quiet);
  EXPECT_NEAR(desk.db_after(900), -23, 0.01);
}

TEST_F(Snapshots, TheLastStartedWinsAParameter) {
  const Parameter gain = desk.add_gain(Bus::music);
  const Snapshot first = setting(gain, 0.2f);
  const Snapshot second = setting(gain, 0.6f);
  desk.start(second);
  desk.start(first);
  EXPECT_NEAR(desk.settled(), 0.1, 1e-5);
  desk.set_amount(first, 0.5);
  EXPECT_NEAR(desk.settled(), 0.2, 1e-5);

  desk.stop(second, 10s);
  desk.ticks();
  desk.start(second);
  EXPECT_NEAR(desk.settled(), 0.3, 1e-5);

  desk.set_parameter(gain, 0.8f);
  EXPECT_NEAR(desk.settled(), 0.3, 1e-5);
  EXPECT_EQ(desk.parameter(gain), 0.8f);
  desk.stop(second);
  desk.stop(first);
  EXPECT_NEAR(desk.settled(), 0.4, 1e-5);
}

TEST_F(Snapshots, HoldWhileTheirEffectIsReplaced) {
  desk.start(setting(desk.add_gain(Bus::music), 0.1f));
  desk.listen(20);
  desk.set_effects(Bus::music, {});
  EXPECT_NEAR(desk.db_after(30), 0, 0.01);
  desk.set_effects(Bus::music, {{std::make_shared<Gain>()}});
  EXPECT_NEAR(desk.db_after(30), -20, 0.01);
}

TEST_F(Snapshots, FadeOutWhenRemovedAndLeaveADeadHandle) {
  const Snapshot quiet = lowering(-20);
  desk.start(quiet, 0s);
  desk.listen(16);
  desk.remove_snapshot(quiet);
  const Snapshot successor = lowering(-40);
  desk.start(quiet);
  EXPECT_NEAR(desk.db_after(400), -10, 0.05);
  desk.collect();
  EXPECT_NEAR(desk.db_after(416), 0, 1e-3);
  EXPECT_EQ(desk.amount(successor), 0);
}

TEST_F(Snapshots, OutliveABusAndRefuseOneThatHasGone) {
  const Bus bus = desk.bus({});
  const SnapshotSettings settings{.name = "cave", .buses = {{bus, -20}, {Bus::music, -6}}};
  desk.start(*desk.add_snapshot(settings), 0s);
  desk.remove_bus(bus);
  desk.stop(Bus::music);
  desk.probe(desk.bus({.parent = Bus::music}));
  EXPECT_NEAR(desk.db_after(20), -6, 0.01);
  EXPECT_EQ(desk.add_snapshot(settings).error().message,
            "snapshot \"cave\": one of its buses has been removed, or never existed");
}

TEST_F(Snapshots, ChangePitch) {
  const Voice voice = desk.play_hum(Bus::sfx);
  desk.start(*desk.add_snapshot({.buses = {{.bus = Bus::sfx, .pitch = 0.5}}}), 0s);
  desk.ticks(20);
  EXPECT_NEAR(static_cast<double>(desk.info(voice).frame), 10 * kTick, 1);
  EXPECT_EQ(desk.pitch(Bus::sfx), 1);
}

TEST_F(Snapshots, TakeBadNumbersAsDefaults) {
  const Parameter gain = desk.add_gain(Bus::music);
  const Snapshot odd = *desk.add_snapshot(
      {.buses = {{Bus::music, NAN, NAN}}, .parameters = {{gain, NAN}}, .fade_in = Seconds(NAN)});
  desk.start(odd);
  desk.set_amount(odd, NAN);
  desk.set_parameter(gain, NAN);
  desk.set_pitch(Bus::music, NAN);
  EXPECT_LT(largest_difference(desk.listen(300), Samples(300 * kMs, 0.5)), 1e-4);
}

TEST(Cutscene, LowersMusicAndEffectsButNotTheCinematicBus) {
  for (const auto& [bus, volume_db] :
       {std::pair{Bus::music, -12}, {Bus::sfx, -30}, {Bus::cinematic, 0}}) {
    Desk desk;
    desk.probe(bus);
    desk.start(*desk.add_snapshot({.buses = {{Bus::music, -12}, {Bus::sfx, -30}}}));
    EXPECT_NEAR(desk.db_after(300), volume_db, 0.01);
  }
}

TEST(Overflow, LosesNoLastValueOfTheMix) {
  Desk desk({.queue_capacity = 64});
  const Bus echo = desk.bus({});
  desk.set_sends(Bus::music, {{desk.bus({.volume_db = -144})}, {echo}});
  const Parameter gain = desk.add_gain(Bus::music);
  const Snapshot on = *desk.add_snapshot({.buses = {{Bus::music, -20}}});
  const Snapshot off = *desk.add_snapshot({.buses = {{Bus::music, -7}}});
  desk.set_effects(Bus::sfx, {{DelaySettings{.time = 10ms, .feedback = 0.9f}}});
  desk.play_hum(Bus::sfx);
  const Voice voice = desk.probe(Bus::music);
  desk.listen(96);

  for (int i = 0; i < 640; ++i) {
    desk.set_parameter(gain, 0.9f);
    desk.set_send_db(Bus::music, echo, -3);
    desk.set_pitch(Bus::music, 2);
    desk.set_mono(false);
    desk.stop(on);
    desk.start(off);
  }
  desk.set_parameter(gain, 0.5);
  desk.set_send_db(Bus::music, echo, -20);
  desk.set_pitch(Bus::music, 0.5);
  desk.set_mono(true);
  desk.start(on, 0s);
  desk.stop(off, 0s);
  desk.clear(Bus::sfx);

  EXPECT_NEAR(desk.listen(32).back(), 0.5 * 0.5 * 1.1 * 0.1 * 0.5, 1e-5);
  EXPECT_NEAR(static_cast<double>(desk.info(voice).frame), (96 + 16) * kMs, 1);
}

}  // namespace
}  // namespace throng::test
