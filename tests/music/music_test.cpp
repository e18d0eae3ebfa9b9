#include "tests/music/pit.hpp"

#include <cmath>

namespace throng::test {
namespace {

const std::string kSounds = "sound = { a.file = 'a.wav', b.file = 'b.wav', c.file = 'c.wav' }\n";

class MusicTest : public Pit {
 protected:
  /// The most that a twentieth of a second has differed from the level of one noise, in dB.
  double largest_swing() const {
    constexpr std::size_t kWindow = kRate / 20;
    const double level = rms(noise_of('a'));
    double swing = 0;
    for (std::size_t frame = 0; frame + kWindow <= heard.size(); frame += kWindow) {
      const double here = rms(std::span(heard).subspan(frame, kWindow));
      swing = std::max(swing, std::abs(to_db(here / level)));
    }
    return swing;
  }

  /// How far the second from this frame is from one lap of a noise.
  double difference_from(char name, std::int64_t frame) {
    run_to(frame + kRate);
    return largest_difference(heard_from(frame, kRate), noise_of(name));
  }
};

TEST_F(MusicTest, LoopsASoundOnTheMusicBus) {
  load(kSounds);
  EXPECT_FALSE(mixer.has_played());
  EXPECT_TRUE(director.play_music("a"));
  EXPECT_TRUE(mixer.has_played()) << "or the device would never open";
  mixer.set_level(Bus::sfx, 0);
  EXPECT_LT(difference_from('a', 0), 1e-4);
  EXPECT_LT(difference_from('a', 2 * kRate), 1e-4);
  EXPECT_EQ(music.track(), TrackId("a"));
  mixer.set_level(Bus::music, 0);
  EXPECT_EQ(mixer.settled(), 0);
}

TEST_F(MusicTest, AnotherBanksSoundOfTheSameNameIsOtherMusic) {
  const BankId first = load("sound.theme.file = 'a.wav'", "first.toml");
  director.play_music("theme");
  run();
  director.unload(first);
  load("sound.theme.file = 'b.wav'", "second.toml");
  director.play_music("theme");
  EXPECT_LT(difference_from('b', kTick + 2 * kRate), 1e-4);
}

TEST_F(MusicTest, LeavesNoHoleAfterATrackThatIsAboutToEnd) {
  load(kSounds + "track.a.tags = ['x']");
  music.set_tag(Tag("x"));
  run(9 * kRate / 10);
  director.play_music("b");
  run(kRate);
  EXPECT_LT(largest_swing(), 1);
}

TEST_F(MusicTest, DoesNotPileOntoAPieceThatItsBusIsFadingOut) {
  load(kSounds);
  director.play_music("a");
  run(kRate / 2);
  mixer.stop(Bus::music, 4s);
  run(kRate / 10);
  director.play_music("b");
  run(2 * kRate);
  EXPECT_LT(largest_swing(), 1);
}

TEST_F(MusicTest, FilesOfOneLengthChangeAtTheirSeam) {
  load("sound = { c.file = 'c.wav', either.files = ['a.wav', 'b.wav'] }\ntrack.either.tempo = 100");
  director.play_music("either");
  run();
  director.play_music("c", {.sync = MusicSync::bar});
  run(3 * kRate);
  EXPECT_EQ(starts(), (Strings{"either@0", "c@48000"}));
}

TEST_F(MusicTest, AskingForWhatPlaysOrIsUnknownChangesNothing) {
  load(kSounds + "track.theme.sound = 'a'");
  while (mixer.now() < 2 * kRate) {
    director.play_music("a");
    run();
    director.play_music(TrackId("theme"));
    EXPECT_FALSE(director.play_music("nothing"));
    run();
  }
  EXPECT_EQ(starts(), Strings{"a@0"});
  EXPECT_LT(difference_from('a', kRate), 1e-4);
}

TEST_F(MusicTest, CrossfadesAtConstantPower) {
  write_clip("left.wav", interleave(Samples(100, 0.5f), Samples(100)), kRate, 2);
  write_clip("right.wav", interleave(Samples(100), Samples(100, 0.5f)), kRate, 2);
  load("sound = { left.file = 'left.wav', right.file = 'right.wav' }");
  director.play_music("left");
  run();
  director.play_music("right", {.fade = 500ms});
  const Samples both = mixer.both(kRate);
  for (std::size_t i = 0; i < both.size(); i += 2) {
    ASSERT_NEAR(std::hypot(both[i], both[i + 1]), 0.5, 1e-3) << i / 2;
  }
  EXPECT_NEAR(both[2 * 12'000], 0.5 * kCentre, 1e-3) << "half way";
  EXPECT_EQ(both[2 * 24'100], 0);
  EXPECT_EQ(mixer.stats().live, 1);
}

TEST_F(MusicTest, HoldsItsLevelWhenCrossfadesAreInterrupted) {
  load(kSounds);
  std::int64_t last = 0;
  for (const char* name : {"a", "b", "a", "c"}) {
    last = mixer.now();
    director.play_music(name);
    run(kRate / 5);
  }
  EXPECT_LT(difference_from('c', last + 2 * kRate), 1e-4) << "only C remains";
  EXPECT_LT(largest_swing(), 0.5);
  EXPECT_EQ(plays().size(), 3u) << "A is taken up where it is";
  EXPECT_EQ(mixer.stats().live, 1);
}

TEST_F(MusicTest, HoldsItsLevelWithMoreTracksFadingThanItHasVoices) {
  std::string bank;
  for (char name = 'a'; name < 'u'; ++name) {
    write_stereo(std::string(1, name) + ".wav", noise_of(name));
    bank += std::string("sound.") + name + ".file = '" + name + ".wav'\n";
  }
  load(bank);
  for (char name = 'a'; name < 'u'; ++name) {
    director.play_music(std::string(1, name));
    run(kRate / 10);
  }
  run(kRate);
  EXPECT_LT(largest_swing(), 0.5);
  EXPECT_EQ(mixer.stats().peak_real, 8);
  EXPECT_EQ(mixer.stats().live, 1);
}

TEST_F(MusicTest, NoChangeClicks) {
  write_stereo("hum.wav", sine(100, 0.5, 4800));
  load("sound = { a.file = 'hum.wav', b.file = 'hum.wav' }");
  for (const Seconds fade : {0ms, 1ms, 6ms, 20ms, 300ms}) {
    for (int phase = 0; phase < 8; ++phase) {
      director.play_music(phase % 2 == 0 ? "a" : "b",
                          {.fade = fade, .at_frame = mixer.now() + 37 * phase});
      run(5 * kTick);
    }
    music.stop({.fade = fade});
    run(kRate / 2);
    EXPECT_EQ(heard.back(), 0);
    EXPECT_LT(largest_step(heard), kNoClick) << fade.count();
  }
}

TEST_F(MusicTest, StartsAfreshAfterAStop) {
  load(kSounds);
  director.play_music("a");
  const std::int64_t second = run(kRate / 3);
  music.stop({.fade = 0s});
  director.play_music("a");
  const std::int64_t third = run(kRate / 3);
  mixer.stop(Bus::music);
  director.play_music("a");
  run(kRate / 3);
  EXPECT_EQ(starts(), (Strings{"a@0", at("a", second), at("a", third)}));
  const Samples lap = noise_of('a');
  EXPECT_LT(largest_difference(heard_from(second + 1000, 1000), std::span(lap).subspan(1000, 1000)),
            1e-4);
}

TEST_F(MusicTest, SurvivesTheUnloadingAndLoadingOfItsBank) {
  const std::string text = "sound.a = { file = 'a.wav', stream = true }\nsound.b.file = 'b.wav'";
  const BankId first = load(text);
  director.play_music("a");
  run(kRate / 2);
  director.unload(first);
  EXPECT_LT(difference_from('a', kRate), 1e-4);

  const BankId second = load(text);
  EXPECT_TRUE(director.play_music("a"));
  EXPECT_LT(difference_from('a', 3 * kRate), 1e-4);

  const std::int64_t change = mixer.now();
  director.play_music("b");
  run(kRate / 2);
  director.unload(second);
  EXPECT_LT(difference_from('b', change + 2 * kRate), 1e-4);
  EXPECT_LT(largest_swing(), 0.5);
  EXPECT_EQ(plays().size(), 2u);
}

TEST_F(MusicTest, PlaysOnThroughReloadsAndFollowsAnEditOfItsTrack) {
  const BankId bank = load(kSounds + "track.theme.sound = 'a'");
  director.play_music("theme");
  run(kRate / 2);
  folder.write("bank.toml", kSounds + "track.theme = { sound = 'a', tempo = 90 }");
  ASSERT_TRUE(director.reload(bank));
  EXPECT_LT(difference_from('a', 0), 1e-4);

  const std::int64_t edited = mixer.now();
  folder.write("bank.toml", kSounds + "track.theme.sound = 'b'");
  ASSERT_TRUE(director.reload(bank));
  EXPECT_LT(difference_from('b', edited + 2 * kRate), 1e-4);
  EXPECT_LT(largest_swing(), 0.5);
}

TEST_F(MusicTest, PlaysOnWhileItsLoadGroupComesAndGoes) {
  load("sound = { b.file = 'b.wav', menu = { file = 'a.wav', load_group = 'menu' } }");
  director.play_music("menu");
  run();
  director.unload_group("menu");
  run();
  ASSERT_TRUE(director.load_group("menu"));
  director.play_music("menu");
  EXPECT_LT(difference_from('a', kRate), 1e-4);

  director.play_music("b", {.fade = 0s});
  const std::int64_t change = mixer.now();
  run();
  director.unload_group("menu");
  director.play_music("menu");
  EXPECT_LT(difference_from('b', change + kRate), 1e-4);
}

TEST_F(MusicTest, APauseHoldsTheCrossfade) {
  write_stereo("nothing.wav", Samples(100));
  load("sound = { flat.file = 'flat.wav', nothing.file = 'nothing.wav' }");
  director.play_music("flat");
  run();
  director.play_music("nothing", {.fade = 2s});
  run(kRate);
  const float before = heard.back();
  mixer.pause(Bus::master);
  run(3 * kRate);
  mixer.resume(Bus::master);
  run(2 * kTick);
  EXPECT_NEAR(before, 0.25 * kCentre, 0.002);
  EXPECT_NEAR(heard.back(), before, 0.002);
}

TEST_F(MusicTest, ChangesOnTheFrameOfTheNextBeatOrBar) {
  // Eight beats, of which none falls on a frame of the clip or of the mixer.
  constexpr double kBeat = 60.0 / 133;
  const auto frames = static_cast<std::size_t>(std::lround(8 * kBeat * 44'100));
  write_stereo("groove.wav", noise(0.1f, frames), 44'100);
  load(R"(sound = { groove = { file = "groove.wav", pitch = 1.25 }, flat.file = "flat.wav" }
          track.groove.tempo = 133)");
  const double lap = static_cast<double>(frames) / 44'100;
  for (const auto& [sync, beats] : {std::pair(MusicSync::beat, 1), std::pair(MusicSync::bar, 4)}) {
    for (const double wait : {0.1, 0.5, 1.5, 2.8, 2.95, 61.0}) {
      const std::int64_t start = mixer.now();
      director.play_music("groove", {.fade = 0s});
      const std::int64_t asked = run(std::llround(wait * kRate));
      director.play_music("flat", {.fade = 0s, .sync = sync});
      run(2 * kRate);

      const double position = static_cast<double>(asked - start) * 1.25 / kRate;
      const double laps = std::floor(position / lap) * lap;
      const double period = beats * kBeat;
      const double due = laps + std::min(lap, std::ceil((position - laps) / period) * period);
      EXPECT_EQ(starts().back(), at("flat", start + std::llround(due / 1.25 * kRate))) << wait;
    }
  }
}

TEST_F(MusicTest, MissesNoBeatWhileItsBusBendsThePitch) {
  write_stereo("low.wav", noise(0.1f, 22'050), 22'050);
  load("sound = { low.file = 'low.wav', flat.file = 'flat.wav' }\ntrack.low.tempo = 600");
  mixer.set_pitch(Bus::music, 0.9f);
  run(kRate / 10);
  for (int offset = 0; offset < kTick; ++offset) {
    const std::int64_t start = mixer.now() + offset;
    director.play_music("low", {.fade = 0s, .at_frame = start});
    run(2 * kTick);
    director.play_music("flat", {.fade = 0s, .sync = MusicSync::beat});
    run(6000);
    ASSERT_EQ(music.track(), TrackId("flat")) << offset;
    // Two frames of the file.
    EXPECT_NEAR(static_cast<double>(plays().back().frame - start), 4800 / 0.9,
                2 * kRate / (22'050 * 0.9))
        << offset;
  }
}

TEST_F(MusicTest, ALoopWithNoBarInItChangesAtItsSeam) {
  load(
      "sound = { flat = { file = 'flat.wav', loop_start = 1000 }, a.file = 'a.wav' "
      "}\ntrack.flat.tempo = 60");
  for (int offset = 0; offset < kTick; ++offset) {
    const std::int64_t start = mixer.now() + offset;
    director.play_music("flat", {.fade = 0s, .at_frame = start});
    run(6000);
    director.play_music("a", {.fade = 0s, .sync = MusicSync::bar});
    run(4000);
    ASSERT_EQ(starts().back(), at("a", start + 4800 + 3800));
  }
}

TEST_F(MusicTest, CountsBarsFromTheFirstBeatAndThroughItsLoopAndPauses) {
  load(R"(music.sync = "bar"
          sound = { a = { file = "a.wav", loop_start = 12000 }, b.file = "b.wav" }
          track.a = { tempo = 480, beats_per_bar = 3, first_beat = 0.25 })");
  director.play_music("a");
  const std::int64_t paused = run(50'000);
  mixer.pause(Bus::music);
  director.play_music("b");
  const std::int64_t resumed = run(kRate);
  mixer.resume(Bus::music);
  while (mixer.now() < resumed + kRate) {
    director.play_music("b");
    run();
  }
  // A bar is 18,000 frames, and the second lap began on frame 48,000.
  EXPECT_EQ(starts(), (Strings{"a@0", at("b", 66'000 + resumed - paused)}));
}

TEST_F(MusicTest, ALaterCallReplacesAChangeThatWaits) {
  load(kSounds + "track.a.tempo = 240");
  director.play_music("a");
  run();
  for (const char* name : {"b", "a"}) {
    director.play_music(name, {.sync = MusicSync::bar});
    run();
  }
  run_to(60'000);
  for (const char* name : {"b", "c"}) {
    director.play_music(name, {.sync = MusicSync::bar});
    run();
  }
  run(kRate);
  EXPECT_EQ(starts(), (Strings{"a@0", "c@96000"}));
}

TEST_F(MusicTest, StreamedStemsStayLockedThroughFiftyMutes) {
  Samples stem = noise(0.2f, 30'011);
  write_stereo("up.wav", stem, 44'100);
  for (float& sample : stem) sample = -sample;
  write_stereo("down.wav", stem, 44'100);
  load(R"(parameter.mix.default = 1
          sound.up = { file = "up.wav", stream = true }
          sound.down = { file = "down.wav", stream = true }
          sound.song.layers = [
            { sound = "up" },
            { sound = "down", curves = [{ parameter = "mix", gain = [[0, 0], [1, 1]] }] }])");
  director.play_music("song");
  for (int round = 0; round < 50; ++round) {
    mixer.set_parameter(GameParameter("mix"), 0);
    const std::int64_t muted = run(kRate / 5 + 97 * round);
    ASSERT_GT(rms(heard_from(muted - kTick, kTick)), 0.05);
    mixer.set_parameter(GameParameter("mix"), 1);
    const std::int64_t unmuted = run(kRate / 4);
    ASSERT_LT(peak(heard_from(unmuted - kTick, kTick)), 1e-4) << round;
  }
  EXPECT_GT(mixer.stats().peak_virtualized, 0) << "a muted stem is not mixed";
}

TEST_F(MusicTest, TheLastCallIsNeverLostWhileTheMixerStandsStill) {
  load(kSounds);
  for (int call = 0; call < 10'000; ++call) {
    music.play(TrackId(std::to_string(call)));
    music.stop();
  }
  director.play_music("c");
  run();
  EXPECT_EQ(starts(), Strings{"c@0"});
}

TEST_F(MusicTest, EndsWithItsDirector) {
  {
    Director other(mixer);
    ASSERT_TRUE(other.load(folder.write("bank.toml", kSounds)));
    other.play_music("a");
    EXPECT_GT(peak(mixer.left(kTick)), 0.1);
  }
  EXPECT_EQ(mixer.settled(), 0);
  EXPECT_EQ(mixer.stats().live, 0);
}

}  // namespace
}  // namespace throng::test
