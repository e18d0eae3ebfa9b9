#include "tests/music/pit.hpp"

#include <set>

namespace throng::test {
namespace {

constexpr Tag kHome("home");
constexpr Tag kFight("fight");
constexpr Tag kPirate("pirate");

/// Each track is 0.1 s long.
const std::string kTracks = R"(
  sound = { calm.file = "flat.wav", brawl.file = "flat.wav", duel.file = "flat.wav", raid.file = "flat.wav" }
  track.calm.tags = ["home"]
  track.duel.tags = ["fight"]
  track.brawl.tags = ["fight"]
  track.raid.tags = ["fight", "pirate"]
)";

/// Each track is 1 s long.
const std::string kLongTracks = R"(
  sound = { calm.file = "a.wav", battle.file = "b.wav", menu.file = "c.wav" }
  track.calm.tags = ["home", "pirate"]
  track.battle.tags = ["fight"]
)";

class MusicTags : public Pit {
 protected:
  void keep_saying(Tag tag, std::int64_t until) {
    while (mixer.now() < until) {
      music.set_tag(tag);
      run();
    }
  }
};

TEST_F(MusicTags, EqualTracksTakeTurnsWithSilencesBetween) {
  load(kTracks + "music.silence = 0.05");
  music.set_tag(kFight);
  EXPECT_TRUE(mixer.has_played());
  run_to(30'000);
  EXPECT_EQ(starts(), (Strings{"duel@0", "brawl@7200", "raid@14400", "duel@21600", "brawl@28800"}));
  EXPECT_EQ(peak(heard_from(4800, 2400)), 0);
  EXPECT_NEAR(heard[7200], 0.25, 1e-4) << "a track after a silence is not faded in";
}

TEST_F(MusicTags, TheTrackThatSharesMostPlaysNextButWaitsForItsTurn) {
  load(kTracks + "music.silence = 0.05");
  music.set_tag(kHome);
  run();
  music.set_tags(std::array{kFight, kPirate, kHome});
  run_to(15'000);
  music.clear_tag(kPirate);
  run_to(22'000);
  music.set_tags({});
  run(kRate);
  EXPECT_EQ(starts(), (Strings{"calm@0", "raid@7200", "raid@14400", "duel@21600"}));
  EXPECT_FALSE(music.track());
}

TEST_F(MusicTags, TracksWithNoSilenceJoinWithoutAGap) {
  load(kTracks + "music.silence = 0");
  music.set_tag(kFight);
  run_to(kRate);
  EXPECT_LT(largest_difference(heard, Samples(heard.size(), 0.25f)), 1e-4);
}

TEST_F(MusicTags, ASilenceIsDrawnFromItsRange) {
  load(kTracks + "music.silence = [0.02, 0.04]");
  music.set_tag(kHome);
  run_to(5 * kRate);
  std::set<std::int64_t> silences;
  for (std::size_t i = 1; i < plays().size(); ++i) {
    silences.insert(plays()[i].frame - plays()[i - 1].frame - 4800);
  }
  ASSERT_GT(silences.size(), 30u);
  EXPECT_GE(*silences.begin(), 960);
  EXPECT_LE(*silences.rbegin(), 1920);
}

TEST_F(MusicTags, ATagLapsesUnlessItIsRefreshed) {
  load(kTracks + "music = { silence = 0, lapse = 0.25 }");
  music.set_tag(kHome);
  run_to(kRate);
  EXPECT_EQ(starts(), (Strings{"calm@0", "calm@4800", "calm@9600"}));

  keep_saying(kHome, 2 * kRate);
  run_to(3 * kRate);
  EXPECT_EQ(plays().size(), 3u + 13u) << "for a second, and a quarter more";
}

TEST_F(MusicTags, ATagHasALongestTimeHoweverOftenItIsRefreshed) {
  load(kTracks + "music.silence = 0\nmusic_tag.home.max_active = 0.25");
  keep_saying(kHome, kRate);
  EXPECT_EQ(starts(), (Strings{"calm@0", "calm@4800", "calm@9600"}));

  const std::int64_t rested = run(kRate / 2);
  keep_saying(kHome, rested + 1);
  EXPECT_EQ(starts().back(), at("calm", rested));
}

TEST_F(MusicTags, AnUrgentTagInterruptsOnceAndOutweighsTheOthers) {
  load(kLongTracks + "music = { fade = 0.1, silence = 0.5 }\nmusic_tag.fight.urgent = true");
  music.set_tags(std::array{kHome, kPirate});
  const std::int64_t alarm = run(10'000);
  keep_saying(kFight, alarm + 20'000);
  EXPECT_EQ(mixer.stats().live, 1);
  music.clear_tag(kFight);

  const std::int64_t in_silence = run_to(alarm + kRate + 5000);
  music.set_tag(kFight);
  run();
  EXPECT_EQ(starts(), (Strings{"calm@0", at("battle", alarm), at("battle", in_silence)}));
}

TEST_F(MusicTags, AnUrgentTagCanWaitForTheBar) {
  load(kLongTracks + "track.calm.tempo = 400\nmusic.sync = 'bar'\nmusic_tag.fight.urgent = true");
  music.set_tag(kHome);
  run(1000);
  keep_saying(kFight, kRate);
  EXPECT_EQ(starts(), (Strings{"calm@0", "battle@28800"}));
}

TEST_F(MusicTags, ALoopingTrackStaysUntilItNoLongerSuits) {
  load(kLongTracks + "track.battle.loop = true\nmusic.fade = 0.1");
  music.set_tag(kFight);
  run(2 * kRate);
  music.set_tag(kHome);
  const std::int64_t peace = run(kRate);
  music.clear_tag(kFight);
  run(kRate / 2);
  EXPECT_EQ(starts(), (Strings{"battle@0", at("calm", peace)}));
  EXPECT_EQ(mixer.stats().live, 1);
}

TEST_F(MusicTags, TheGameTakesOverUntilItHandsBack) {
  load(kLongTracks + "music_tag.fight.urgent = true");
  director.play_music("menu");
  keep_saying(kFight, 2 * kRate);
  const std::int64_t handed_back = mixer.now();
  music.follow_tags();
  run();
  EXPECT_EQ(starts(), (Strings{"menu@0", at("battle", handed_back)}));
}

TEST_F(MusicTags, ATrackPassesBetweenTheGameAndTheTagsWithoutARestart) {
  load(kLongTracks + "music.silence = 0.5");
  music.set_tag(kHome);
  run(1000);
  director.play_music("calm");
  run_to(120'000);
  music.follow_tags();
  run_to(170'000);
  // It is looped from its end, and let out at the end of its third lap.
  EXPECT_EQ(starts(), (Strings{"calm@0", "calm@48000", "calm@168000"}));
}

TEST_F(MusicTags, TracksShorterThanTheFadeDoNotDrawItOut) {
  load(kTracks + "music.silence = 0.05\ntrack.calm.loop = true");
  music.set_tag(kHome);
  const std::int64_t change = run();
  music.set_tags(std::array{kFight});
  run_to(change + kRate);
  EXPECT_EQ(mixer.notice(plays().front().voice).frame, change + kRate);
}

TEST_F(MusicTags, APauseHoldsTheSilence) {
  load(kTracks + "music.silence = 0.5");
  music.set_tag(kHome);
  const std::int64_t paused = run(10'000);
  mixer.pause(Bus::music);
  const std::int64_t resumed = run(kRate);
  mixer.resume(Bus::music);
  run(20'000);
  EXPECT_EQ(starts(), (Strings{"calm@0", at("calm", 28'800 + resumed - paused)}));
}

TEST_F(MusicTags, TheTurnsAndALoopOutlastAnUnload) {
  const std::string text = kTracks + "music.silence = 0\ntrack.calm.loop = true";
  BankId bank = load(text);
  music.set_tag(kFight);
  run();
  director.unload(bank);
  const std::int64_t loaded = run(kRate / 2);
  bank = load(text);
  run();
  EXPECT_EQ(starts(), (Strings{"duel@0", at("brawl", loaded)}));

  music.set_tags(std::array{kHome});
  run(kRate);
  director.unload(bank);
  run(2 * kRate);
  EXPECT_NEAR(heard.back(), 0.25, 1e-4);
}

TEST_F(MusicTags, ARefusedTrackIsTriedAgainOnceASecond) {
  load(kTracks + "music.silence = 0\nbus.music = { max_instances = 1, when_full = 'refuse' }");
  const Voice intruder = mixer.play(mixer.add_sound(hum(), {.bus = Bus::music, .loop = true}));
  music.set_tag(kHome);
  run_to(60'000);
  mixer.stop(intruder);
  run_to(97'000);
  EXPECT_EQ(starts(), (Strings{"@0", "calm@0", "calm@48000", "calm@96000"}));
  EXPECT_TRUE(mixer.is_playing(music.voice()));
}

}  // namespace
}  // namespace throng::test
