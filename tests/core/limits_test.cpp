#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

/// Two sounding voices under a limit of two, and then a third.
struct Contest {
  const char* name;
  WhenFull rule;
  std::array<float, 3> volumes_db;
  std::array<int, 3> priorities;
  /// The one that ends.
  int loser;
};

constexpr std::array kContests{
    Contest{"the quietest goes", WhenFull::quietest, {0, -6, -3}, {1, 1, 1}, 1},
    Contest{"that may be the newcomer", WhenFull::quietest, {0, -6, -9}, {1, 1, 1}, 2},
    Contest{"on a tie the oldest goes", WhenFull::quietest, {0, 0, 0}, {1, 1, 1}, 0},
    Contest{"the lowest priority goes first", WhenFull::quietest, {0, -30, -60}, {0, 1, 1}, 0},
    Contest{"no victim outranks the newcomer", WhenFull::quietest, {-60, -60, 0}, {2, 2, 1}, 2},
    Contest{"the oldest goes", WhenFull::oldest, {0, -6, -60}, {1, 1, 1}, 0},
    Contest{"priority comes before age", WhenFull::oldest, {0, 0, 0}, {1, 0, 1}, 1},
    Contest{"age does not beat priority", WhenFull::oldest, {0, 0, 0}, {2, 2, 1}, 2},
    Contest{"refuse keeps the first", WhenFull::refuse, {-60, -60, 0}, {0, 0, 255}, 2},
};

class EachScope : public testing::TestWithParam<Reason> {
 protected:
  /// Three sounds, or one three times, that share a limit.
  std::array<Sound, 3> limited(Rig& rig, int count, WhenFull rule, bool loop = false) {
    SoundSettings settings{.stack_db = std::nullopt, .loop = loop};
    if (GetParam() == Reason::sound_limit) {
      settings.max_instances = count;
      settings.when_full = rule;
      const Sound sound = rig.add_sound(clip, settings);
      return {sound, sound, sound};
    }
    if (GetParam() == Reason::group_limit) settings.group = rig.add_group({"", count, rule});
    if (GetParam() == Reason::bus_limit) bus = rig.bus({.max_instances = count, .when_full = rule});
    std::array<Sound, 3> sounds;
    for (Sound& sound : sounds) {
      settings.bus = rig.bus({.parent = bus ? bus : Bus::sfx});
      sound = rig.add_sound(clip, settings);
    }
    return sounds;
  }

  Clip clip = flat(0.25);
  Bus bus;
};
INSTANTIATE_TEST_SUITE_P(, EachScope,
                         testing::Values(Reason::sound_limit, Reason::group_limit,
                                         Reason::bus_limit),
                         [](const auto& info) { return std::string(to_string(info.param)); });

TEST_P(EachScope, TheRuleChoosesWhoEnds) {
  for (const Contest& contest : kContests) {
    SCOPED_TRACE(contest.name);
    Rig rig;
    const auto sounds = limited(rig, 2, contest.rule);
    std::array<Voice, 3> voices;
    for (int i = 0; i < 3; ++i) {
      voices[i] = rig.play(sounds[i],
                           {.volume_db = contest.volumes_db[i], .priority = contest.priorities[i]});
      rig.ticks();
    }
    ASSERT_EQ(rig.notices().size(), 1);
    const Notice notice = rig.notices()[0];
    EXPECT_EQ(notice.voice, voices[contest.loser]);
    EXPECT_EQ(notice.outcome, contest.loser == 2 ? Outcome::refused : Outcome::stolen);
    EXPECT_EQ(notice.by, contest.loser == 2 ? Voice{} : voices[2]);
    EXPECT_EQ(notice.reason, GetParam());
    EXPECT_EQ(notice.rule, contest.rule);
    EXPECT_EQ(notice.bus, bus);
    EXPECT_EQ(notice.frame, 2 * kTick);
    EXPECT_FALSE(rig.is_playing(notice.voice));
  }
}

TEST_P(EachScope, StopThenPlayGetsPastPlayOnce) {
  Rig rig;
  const auto sounds = limited(rig, 1, WhenFull::refuse);
  const Voice first = rig.play(sounds[0]);
  rig.ticks();
  rig.stop(first, 10s);
  const Voice second = rig.play(sounds[1]);
  rig.ticks();
  EXPECT_EQ(rig.state(first), VoiceState::real);
  EXPECT_EQ(rig.state(second), VoiceState::real);
}

TEST_P(EachScope, SparedVoicesKeepTimeAndComeBack) {
  for (const bool loop : {false, true}) {
    Rig rig;
    const auto sounds = limited(rig, 1, loop ? WhenFull::quietest : WhenFull::virtualize, loop);
    const Voice middle = rig.play(sounds[0], {.volume_db = -20});
    const Voice loud = rig.play(sounds[1]);
    const Voice quiet = rig.play(sounds[2], {.volume_db = -40});
    EXPECT_NEAR(rig.settled(), 0.25, 1e-5);
    EXPECT_EQ(rig.state(middle), VoiceState::virtualized);

    rig.stop(loud);
    rig.ticks(4);
    EXPECT_NEAR(rig.settled(), 0.025, 1e-5);
    rig.set_volume_db(quiet, -19);
    rig.ticks(4);
    EXPECT_NEAR(rig.settled(), 0.025, 1e-5) << "within the margin";
    rig.set_volume_db(quiet, 0);
    rig.ticks(4);
    EXPECT_NEAR(rig.settled(), 0.25, 1e-5);
    EXPECT_EQ(rig.info(quiet).frame, rig.now());
    EXPECT_EQ(rig.stats().live, 2);
  }
}

TEST(Limits, QuietestJudgesByWhatIsLeftToGive) {
  Rig rig;
  const Group group = rig.add_group({.max_instances = 3});
  Samples words(kRate);
  words.back() = 0.5;
  const Voice between_words = rig.play(rig.add_sound(mono(words), {.group = group}));
  const Voice fading_in = rig.play(rig.add_sound(flat(0.5), {.group = group}), {.fade_in = 100s});
  const Voice dying = rig.play(rig.add_sound(decaying(1), {.group = group}));
  const Sound modest = rig.add_sound(flat(0.1f), {.group = group});
  const Voice too_early = rig.play(modest);
  rig.ticks(100);
  const Voice in_time = rig.play(modest);
  rig.ticks();
  EXPECT_EQ(rig.fate(too_early), "refused group_limit");
  EXPECT_EQ(rig.fate(dying), "stolen group_limit");
  EXPECT_TRUE(rig.is_playing(between_words) && rig.is_playing(fading_in) &&
              rig.is_playing(in_time));
}

TEST(Limits, ARefusedPlayNeverCostsAVoice) {
  Rig rig;
  const Group group = rig.add_group({.max_instances = 1, .when_full = WhenFull::oldest});
  const Bus full = rig.bus({.max_instances = 1, .when_full = WhenFull::refuse});
  rig.play(rig.add_sound(hum(), {.bus = full}));
  const Voice in_group = rig.play(rig.add_sound(hum(), {.group = group}));
  const Voice refused = rig.play(rig.add_sound(hum(), {.bus = full, .group = group}));
  rig.ticks();
  EXPECT_EQ(rig.fate(refused), "refused bus_limit");
  EXPECT_TRUE(rig.is_playing(in_group));
}

TEST(Limits, OneVictimServesAllTheLimitsThatItIsUnder) {
  Rig rig;
  const Group group = rig.add_group({.max_instances = 2, .when_full = WhenFull::oldest});
  const Sound elsewhere = rig.add_sound(hum(), {.group = group});
  const Sound on_bus = rig.add_sound(hum(), {.bus = rig.bus({.max_instances = 1}), .group = group});
  rig.play(elsewhere);
  const Voice under_both = rig.play(on_bus);
  rig.play(on_bus, {.volume_db = 6});
  rig.ticks();
  EXPECT_EQ(rig.fate(under_both), "stolen bus_limit");
  EXPECT_EQ(rig.notices().size(), 1);
}

TEST(Limits, AScheduledPlayIsJudgedAtItsStart) {
  Rig rig;
  const Sound once =
      rig.add_sound(flat(0.5, 1000), {.max_instances = 1, .when_full = WhenFull::refuse});
  const Voice after = rig.play(once, {.at_frame = 1000});
  const Voice during = rig.play(once, {.at_frame = 999});
  const Voice first = rig.play(once);
  rig.ticks(10);
  EXPECT_EQ(rig.fate(first), "finished end_of_clip");
  EXPECT_EQ(rig.fate(during), "refused sound_limit");
  EXPECT_EQ(rig.notice(during).frame, 999);
  EXPECT_EQ(rig.notice(after).frame, 2000);
}

TEST(Limits, ACooldownTamesAStuckEnemy) {
  Rig rig;
  const Sound sound = rig.add_sound(flat(0.1f, 100), {.cooldown = 100ms});
  std::vector<Voice> plays(60);
  for (int i = 0; i < 60; ++i) plays[i] = rig.play(sound, {.at_frame = i * 800});
  rig.both(kRate);
  for (int i = 0; i < 60; ++i) {
    EXPECT_EQ(rig.fate(plays[i]), i % 6 == 0 ? "finished end_of_clip" : "refused cooldown") << i;
  }
}

TEST(Limits, AnImportantPlayGetsIntoAFullTable) {
  Rig rig({.max_voices = 4, .max_tracked = 16});
  const Sound loop = rig.add_sound(hum(), {.loop = true});
  std::vector<Voice> horde(16);
  for (int i = 0; i < 16; ++i) horde[i] = rig.play(loop, {.volume_db = i == 9 ? -7.0f : -6.0f});
  const Voice faint = rig.play(loop, {.volume_db = -30});
  const Voice warning = rig.play(rig.add_sound(flat(0.001f), {.bus = Bus::dialogue}));
  rig.ticks();
  EXPECT_EQ(rig.fate(faint), "refused tracked_limit");
  EXPECT_EQ(rig.fate(horde[9]), "stolen tracked_limit");
  EXPECT_EQ(rig.state(warning), VoiceState::real);

  rig.stop(horde[3], 10s);
  rig.play(loop, {.volume_db = -100, .priority = 0});
  rig.ticks();
  EXPECT_EQ(rig.fate(horde[3]), "stopped requested");
  EXPECT_EQ(rig.stats().live, 16);
}

TEST(Limits, AFullBusNamesItsNextVictim) {
  Rig rig;
  const Bus bus = rig.bus({.max_instances = 2});
  const Bus child = rig.bus({.parent = bus});
  const Voice steady = rig.play(rig.add_sound(flat(0.1f), {.bus = child}));
  rig.ticks();
  EXPECT_FALSE(rig.next_victim(bus));
  const Voice dying = rig.play(rig.add_sound(decaying(1), {.bus = bus}));
  rig.ticks();
  EXPECT_EQ(rig.next_victim(bus), steady);
  rig.ticks(100);
  EXPECT_EQ(rig.next_victim(bus), dying);
  EXPECT_EQ(rig.next_victim(child), dying);
  rig.set_level(child, 0.01f);
  rig.ticks();
  EXPECT_EQ(rig.next_victim(bus), steady);
  EXPECT_FALSE(rig.next_victim(Bus::master));

  rig.play(rig.add_sound(hum(), {.bus = bus}));
  rig.ticks();
  EXPECT_EQ(rig.fate(steady), "stolen bus_limit");
}

TEST(Limits, LoweringABusLimitActsOnItsVoices) {
  Rig rig;
  const Sound sound = rig.add_sound(hum(), {.stack_db = std::nullopt});
  std::vector<Voice> voices;
  for (const float volume_db : {-3.0f, -9.0f, 0.0f, -6.0f})
    voices.push_back(rig.play(sound, {.volume_db = volume_db}));
  rig.ticks();
  rig.edit(Bus::sfx, [](BusSettings& settings) { settings.max_instances = 2; });
  rig.ticks();
  EXPECT_EQ(rig.fate(voices[1]), "stolen bus_limit");
  EXPECT_EQ(rig.fate(voices[3]), "stolen bus_limit");
  EXPECT_EQ(rig.next_victim(Bus::sfx), voices[0]);
}

}  // namespace
}  // namespace throng::test
