#include "events/event_keys.hpp"
#include "tests/director/directed.hpp"

#include <limits>

namespace throng::test {
namespace {

using Events = Directed;

Result<void> run_example(Mixer& mixer, Emitter ship) {
  throng::Director director{mixer};
  if (const auto bank = director.load("game.toml"); !bank) return bank.error();

  director.post("gui.ok");
  director.post("engine.start", {.emitter = ship});

  constexpr throng::EventId kFire{"fire"};
  const std::array upgrades{throng::Tag{"plasma"}};
  director.post(kFire, {.emitter = ship, .tags = upgrades});
  return {};
}

TEST_F(Events, TheManualsExamplePlays) {
  write_manuals_bank();
  ASSERT_TRUE(run_example(mixer, mixer.add_emitter()));
  mixer.ticks();
  EXPECT_EQ(mixer.stats().plays, 3u);
}

TEST_F(Events, TheManualListsEveryKey) {
  expect_manual_lists("events.md", events::list_event_keys());
}

TEST_F(Events, TheAssignmentWithMostTagsWins) {
  load(kSounds + R"(
    assign = [{ tags = ["button", "gui"], sound = "b" }, { tags = ["gui"], sound = "a" },
              { tags = ["gui", "button", "big"], sound = "c" }]
    event.hover.tags = ["gui", "big"]
    event.ok.tags = ["gui", "other", "button"]
    event.go.tags = ["big", "gui", "button"]
    event.lone.tags = ["button"]
    event.named = { tags = ["gui", "button"], sound = "c" }
    event.off = { tags = ["gui"], sound = "c", silent = true })");
  EXPECT_NEAR(level_of("hover"), 0.1, kClose);
  EXPECT_NEAR(level_of("ok"), 0.2, kClose);
  EXPECT_NEAR(level_of(director.post(EventId("go"))), 0.4, kClose);
  EXPECT_NEAR(level_of("named"), 0.4, kClose);
  EXPECT_EQ(level_of("lone"), 0);
  EXPECT_EQ(level_of("off"), 0);
}

TEST_F(Events, OfEqualAssignmentsTheLastWins) {
  const BankId bank = load(kSounds + R"(
    assign = [{ tags = ["x"], sound = "a" }, { tags = ["y"], sound = "a" }, { tags = ["x"], sound = "b" },
              { tags = [], sound = "c" }, { tags = ["x", "y", "z"], silent = true }]
    event.both.tags = ["y", "x"]
    event.none = {}
    event.three.tags = ["x", "y", "z"])");
  EXPECT_NEAR(level_of("both"), 0.2, kClose);
  EXPECT_NEAR(level_of("none"), 0.4, kClose);
  EXPECT_EQ(level_of("three"), 0);
  const std::vector<EventInfo> events = director.bank(bank)->events();
  EXPECT_TRUE(events[0].is_tied);
  EXPECT_FALSE(events[1].is_tied);
  EXPECT_TRUE(events[2].is_switched_off);
  EXPECT_FALSE(events[2].is_tied);
}

TEST_F(Events, ABankListsWhatItHolds) {
  write_manuals_bank();
  const Bank bank = *load_bank("game.toml");
  using Names = std::vector<std::string>;
  EXPECT_EQ(bank.tags(), (Names{"button", "gui", "plasma"}));
  EXPECT_EQ(bank.parameters(), Names{"rpm"});
  EXPECT_EQ(bank.load_groups(), Names{"level"});
  EXPECT_EQ(bank.sounds(), (Names{"cannon", "click", "engine", "plasma", "rumble", "shot"}));
  const std::vector<EventInfo> events = bank.events();
  ASSERT_EQ(events.size(), 6u);
  EXPECT_TRUE(events[0].starts_loop);
  EXPECT_EQ(events[1].stops, "engine.start");
  const EventInfo& ok = events[4];
  EXPECT_EQ(std::tie(ok.name, ok.sound, ok.assignment, ok.file, ok.line),
            std::tuple("gui.ok", "click", "[gui]", "game.toml", 5));
  EXPECT_TRUE(std::ranges::none_of(events, &EventInfo::lacks_sound));
}

TEST_F(Events, VolumeIsEventTimesSoundTimesDistance) {
  load(R"(
    sound.c = { file = "c.wav", volume_db = -6.0206 }
    assign = [{ tags = ["x"], sound = "c", volume_db = -6.0206 }]
    event.plain.sound = "c"
    event.assigned.tags = ["x"]
    event.own = { tags = ["x"], volume_db = -20 })");
  EXPECT_NEAR(level_of("assigned"), 0.1, kClose);
  EXPECT_NEAR(level_of("own"), 0.02, kClose);
  EXPECT_NEAR(level_of("assigned", {.volume_db = 6.0206f}), 0.2, kClose);
  const float near = level_of("plain", {.position = Vec3{0, 0, -1}});
  EXPECT_NEAR(level_of("assigned", {.position = Vec3{0, 0, -4}}) / near, 0.5 / 4, kClose);
}

TEST_F(Events, KeepTheirVolumeAndPitchWhenTheGameSetsItsOwn) {
  load(kSounds + "event.e = { sound = 'ramp', volume_db = -20, pitch = 4 }");
  const Voice voice = director.post("e", {.volume_db = 12, .pitch = 3});
  mixer.set_volume_db(voice, -6.0206f);
  mixer.set_pitch(voice, 2);
  EXPECT_NEAR(level_of(voice), 0.05 * 8 / 20, kClose);
}

TEST_F(Events, ObeyThePlayersLevelOnABusThatLoadsLater) {
  director.apply({.buses = {{"guns", {.muted = true}}}});
  const std::string bank =
      "bus.guns = {}\nsound.c = { file = 'c.wav', bus = 'guns' }\nevent.e.sound = 'c'\n";
  load(bank);
  director.post("e");
  EXPECT_EQ(peak(mixer.left(kTick)), 0);
  mixer.set_level(mixer.find_bus("guns"), 0.5f);
  edit(bank + "event.f = {}");
  EXPECT_NEAR(mixer.left(4 * kTick).back(), 0.2, kClose);
}

TEST_F(Events, AreLoopsOnlyWithTheTagOfALoopingLayer) {
  load(kSounds + R"(
    sound.hum = { file = "hum.wav", loop = true }
    sound.gun.layers = [{ sound = "a" }, { sound = "hum", when = ["hum"] }]
    event.fire.sound = "gun")");
  EXPECT_NE(director.post("fire"), director.post("fire"));
  const std::array tags{Tag("hum")};
  const Voice loop = director.post("fire", {.tags = tags});
  for (int frame = 0; frame < 100; ++frame) ASSERT_EQ(director.post("fire", {.tags = tags}), loop);
  mixer.ticks();
  EXPECT_EQ(director.trace().entries().size(), 4) << "three plays, and one of the repeats";
}

TEST_F(Events, ThatShareASoundNeverRepeatItsVariation) {
  load(R"(sound.s.files = ["a.wav", "b.wav", "c.wav"]
          event = { plain.sound = "s", near = { sound = "s", max_distance = 50 } })");
  float last = 0;
  for (int i = 0; i < 40; ++i) {
    const float level = level_of(i % 2 == 0 ? "plain" : "near");
    ASSERT_GT(std::abs(level - std::exchange(last, level)), 0.05) << i;
  }
}

TEST_F(Events, OverridePitchTimesAndLoop) {
  load(kSounds + R"(
    sound.looped = { file = "ramp.wav", loop = true, start = 0.9 }
    assign = [{ tags = ["x"], sound = "ramp", pitch = 2, start = 0.5 }]
    event.assigned.tags = ["x"]
    event.own = { tags = ["x"], start = 0.25, pitch = 4 }
    event.short = { sound = "ramp", end = 0.03 }
    event.lap = { sound = "ramp", start = 0.5, end = 0.54, loop = true }
    event.relap = { sound = "looped", start = 0.5, end = 0.54 }
    event.once = { sound = "looped", loop = false }
    event.soft = { sound = "c", fade_in = 1 })");
  EXPECT_NEAR(level_of("assigned"), 0.6, kClose);
  EXPECT_NEAR(level_of("own", {.pitch = 0.25f}), 0.3, kClose);
  EXPECT_EQ(level_of("short"), 0);
  EXPECT_NEAR(level_of("lap"), 0.51, kClose);
  EXPECT_NEAR(level_of("relap"), 0.51, kClose);
  EXPECT_LT(level_of("soft"), 0.1);
  EXPECT_NEAR(level_of_sound("ramp"), 0.05, kClose);
  const Voice once = director.post("once");
  mixer.ticks(30);
  EXPECT_EQ(mixer.fate(once), "finished end_of_clip");
}

TEST_F(Events, OverrideTheRange) {
  load(kSounds + R"(
    sound.curved = { file = "c.wav", falloff = [[0, 1], [10, 0]] }
    event.plain.sound = "c"
    event.wide = { sound = "c", min_distance = 50, max_distance = 1000 }
    event.narrow = { sound = "c", max_distance = 10 }
    event.stretched = { sound = "curved", max_distance = 400 })");
  const float full = level_of("plain", {.position = Vec3{0, 0, -1}});
  EXPECT_EQ(level_of("plain", {.position = Vec3{0, 0, -200}}), 0);
  EXPECT_NEAR(level_of("wide", {.position = Vec3{0, 0, -200}}), full / 4, kClose);
  EXPECT_EQ(level_of("narrow", {.position = Vec3{0, 0, -11}}), 0);
  EXPECT_NEAR(level_of("stretched", {.position = Vec3{0, 0, -200}}), full / 2, kClose);
}

TEST_F(Events, ThoseWithOverridesShareTheirSoundsLimit) {
  load(R"(
    sound.a = { file = "a.wav", max_instances = 1, when_full = "refuse" }
    event.late = { sound = "a", start = 0.5 })");
  const Voice late = director.post("late");
  const Voice plain = mixer.play(mixer.find_sound("a"));
  mixer.ticks();
  EXPECT_EQ(mixer.fate(plain), "refused sound_limit");
  EXPECT_EQ(director.name_of(mixer.info(late).sound), "a");
}

const std::string kEngine = kSounds + R"(
  event.start = { sound = "a", loop = true }
  event.stop = { stop = "start", fade = 0.1 }
  event.shut_down = { stop = "start", sound = "c" }
  event.run_out = { stop = "start", release = true })";

TEST_F(Events, ALoopStartsOnceOnEachEmitter) {
  load(kEngine);
  const Emitter first = mixer.add_emitter();
  const Emitter second = mixer.add_emitter();
  const Voice voice = director.post("start", {.emitter = first});
  EXPECT_EQ(director.post("start", {.emitter = first}), voice);
  const Voice other = director.post("start", {.emitter = second});
  const Voice nowhere = director.post("start");
  mixer.both(2 * kRate);
  EXPECT_EQ(director.post("start", {.emitter = first}), voice);
  EXPECT_EQ(mixer.stats().live, 3);

  director.post("stop", {.emitter = first});
  EXPECT_FALSE(mixer.is_playing(voice));
  EXPECT_TRUE(mixer.is_playing(other) && mixer.is_playing(nowhere));
  mixer.ticks(30);
  EXPECT_EQ(mixer.notice(voice).frame, 2 * kRate + 4800);
  EXPECT_TRUE(mixer.is_playing(director.post("start", {.emitter = first})));

  mixer.remove_emitter(second);
  mixer.ticks(30);
  EXPECT_EQ(mixer.fate(other), "stopped emitter_removed");
}

TEST_F(Events, ALoopThatHasEndedInAnyWayStartsAgain) {
  load(kEngine);
  const Voice voice = director.post("start");
  mixer.stop(Bus::sfx);
  EXPECT_NE(director.post("start"), voice);
  EXPECT_NEAR(mixer.settled(), 0.1, kClose);
}

TEST_F(Events, AStopMayPlayASoundOrLetTheLapFinish) {
  load(kEngine);
  director.post("start");
  EXPECT_NEAR(level_of("shut_down"), 0.4, kClose);

  const Voice voice = director.post("start");
  mixer.ticks(4);
  director.post("run_out");
  EXPECT_NE(director.post("start"), voice);
  mixer.both(kRate + 4 * kTick);
  EXPECT_EQ(mixer.fate(voice), "finished end_of_clip");
}

TEST_F(Events, EveryVoiceOfTheMixerCanBeALoop) {
  load(kEngine);
  std::vector<Emitter> emitters(4096);
  for (int round = 0; round < 6; ++round) {
    for (std::size_t i = 0; i < emitters.size(); ++i) {
      emitters[i] = mixer.add_emitter();
      ASSERT_TRUE(director.post("start", {.emitter = emitters[i]}));
      if (i % 512 == 511) mixer.ticks();
    }
    EXPECT_EQ(mixer.stats().live, 4096);
    for (const Emitter emitter : emitters) director.post("stop", {.emitter = emitter});
    mixer.ticks(30);
    EXPECT_EQ(mixer.stats().live, 0);
  }
}

TEST_F(Events, BadNumbersInAPostAreHarmless) {
  load(kSounds + "event.e = { sound = 'c', volume_db = -6.0206 }");
  constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
  EXPECT_NEAR(level_of("e", {.volume_db = kNan, .pitch = kNan}), 0.2, kClose);
  EXPECT_FALSE(director.post("e", {.position = Vec3{kNan, 0, 0}}));
  EXPECT_EQ(last_fate(), Fate::bad_position);
  EXPECT_FALSE(director.post(EventId{}));
  EXPECT_FALSE(director.post(""));
}

}  // namespace
}  // namespace throng::test
