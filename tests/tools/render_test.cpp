#include "tests/tools/command.hpp"

#include <array>
#include <cmath>
#include <cstdlib>

#ifdef __linux__
#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>
#endif

namespace throng::test {
namespace {

using Render = Command;

std::vector<std::size_t> loud_frames(const Samples& stereo) {
  std::vector<std::size_t> frames;
  for (std::size_t i = 0; i < stereo.size(); i += 2) {
    if (std::abs(stereo[i]) > 0.01f) frames.push_back(i / 2);
  }
  return frames;
}

float left_at(const Samples& stereo, double seconds) {
  return stereo.at(2 * static_cast<std::size_t>(std::lround(seconds * 48'000)));
}

TEST_F(Render, IsExactlyAsLongAsTheSceneAtItsRate) {
  const Samples silence = render("seconds = 0.3333\nmixer.sample_rate = 44100");
  EXPECT_EQ(silence, Samples(2 * 14'699, 0.0f));
  EXPECT_EQ(read_audio("out.wav")->sample_rate, 44'100);
  EXPECT_EQ(read_audio("out.wav")->channels, 2);
}

TEST_F(Render, APlayIsTheFileItselfFromItsExactFrame) {
  const Samples file = noise(0.3f, 2 * 1000);
  write_clip("noise.wav", file, 48'000, 2);
  for (const std::string limiter : {"true", "false"}) {
    Samples expected(2 * 9600, 0.0f);
    std::copy(file.begin(), file.end(), expected.begin());
    std::copy(file.begin(), file.end(), expected.begin() + 2 * 5926);  // 0.12345 s is 5925.6
    const Samples heard = render("seconds = 0.2\nmixer.limiter = " + limiter + R"(
      sound.noise.file = "noise.wav"
      cue = [{ at = 0.12345, play = "noise" }, { play = "noise" }])");
    EXPECT_LT(largest_difference(heard, expected), 1e-4) << limiter;
  }
}

TEST_F(Render, RepeatsDoNotDrift) {
  write_clip("click.wav", {0.25f});
  std::vector<std::size_t> expected(300);
  for (std::size_t i = 0; i < expected.size(); ++i) expected[i] = 4800 + (i * 4848 + 5) / 10;
  EXPECT_EQ(loud_frames(render(R"(seconds = 3.2
    sound.click.file = "click.wav"
    cue = [{ at = 0.1, play = "click", repeat = 300, every = 0.0101 }])")),
            expected);
}

TEST_F(Render, APlaysVolumeAddsAndItsPitchMultiplies) {
  const Samples heard = render(R"(seconds = 0.03
    sound.tone = { volume_db = -2, pitch = 1.5 }
    cue = [{ play = "tone", volume_db = -4, pitch = 2, pan = 1 }])");
  const Samples right = channel(heard, 1);
  const ToneFit tone = fit_tone(std::span(right).subspan(100), 3000);
  EXPECT_NEAR(to_db(tone.amplitude / 0.25), -6, 0.02);
  EXPECT_GT(tone.sinad_db, 70);
  EXPECT_LT(peak(channel(heard, 0)), 1e-6);
}

TEST_F(Render, FromAndSeekMoveThePlayhead) {
  Samples ramp(48'000);
  for (std::size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<float>(i) / 192'000;
  write_clip("ramp.wav", interleave(ramp, ramp), 48'000, 2);
  // 0.16 s is the start of a tick.
  const Samples heard = render(R"(seconds = 0.3
    sound.ramp.file = "ramp.wav"
    cue = [{ play = "ramp", as = "v", from = 0.5 }, { at = 0.16, seek = "v", to = 0.1 }])");
  EXPECT_NEAR(left_at(heard, 0.1) * 4, 0.6, 1e-3);
  EXPECT_NEAR(left_at(heard, 0.26) * 4, 0.2, 1e-3);
}

TEST_F(Render, FadesTakeTheirTime) {
  const Samples heard = render(R"(seconds = 0.7
    sound.flat.loop = true
    cue = [{ play = "flat", as = "v", fade = 0.2 }, { at = 0.4, stop = "v", fade = 0.2 }])");
  for (const double halfway : {0.1, 0.5}) {
    EXPECT_GT(left_at(heard, halfway), 0.05);
    EXPECT_LT(left_at(heard, halfway), 0.2);
  }
  EXPECT_NEAR(left_at(heard, 0.3), 0.25, 1e-4);
  EXPECT_EQ(left_at(heard, 0.62), 0);
  EXPECT_LT(largest_step(channel(heard, 0)), 0.001);
}

TEST_F(Render, AFadeOutMayBeginWithItsPlay) {
  // Both fall in the middle of one tick.
  const Samples heard = render(R"(seconds = 0.4
    sound.flat.loop = true
    cue = [{ at = 0.1, play = "flat", as = "v" }, { at = 0.1, stop = "v", fade = 0.2 }])");
  EXPECT_NEAR(left_at(heard, 0.1), 0.25, 1e-4);
  EXPECT_NEAR(left_at(heard, 0.2), 0.25 * std::sqrt(0.5), 0.01);
  EXPECT_EQ(left_at(heard, 0.31), 0);
}

TEST_F(Render, APauseHoldsAVoiceOrABusUntilItsResume) {
  for (const std::string target : {"'v'", "'sfx'"}) {
    const Samples heard =
        render("seconds = 0.4\ncue = [{ play = 'flat', as = 'v' }, " +
               ("{ at = 0.03, pause = " + target) + (" }, { at = 0.2, resume = " + target) + " }]");
    EXPECT_EQ(left_at(heard, 0.06), 0);
    EXPECT_NEAR(left_at(heard, 0.24), 0.25, 1e-4);
    EXPECT_EQ(left_at(heard, 0.3), 0);
  }
}

TEST_F(Render, SetReplacesThePlaysOwnValues) {
  const Samples heard = render(R"(seconds = 0.2
    sound.tone = { loop = true, volume_db = -2, pitch = 2 }
    cue = [{ play = "tone", as = "v", volume_db = -20, pitch = 3, pan = 1 },
           { at = 0.05, set = "v", volume_db = -4, pitch = 0.75, pan = -1 }])");
  const Samples left = channel(heard, 0);
  EXPECT_NEAR(to_db(fit_tone(std::span(left).subspan(4800), 1500).amplitude / 0.25), -6, 0.02);
}

TEST_F(Render, ABusHasALevelAndAVolume) {
  const Samples heard = render(R"(seconds = 0.4
    sound.flat.loop = true
    cue = [{ play = "flat" }, { at = 0.1, set = "sfx", level = 0.5 },
           { at = 0.2, set = "sfx", volume_db = -20 }, { at = 0.3, stop = "master" }])");
  EXPECT_NEAR(left_at(heard, 0.05), 0.25, 1e-4);
  EXPECT_NEAR(left_at(heard, 0.15), 0.125, 1e-4);
  EXPECT_NEAR(left_at(heard, 0.25), 0.0125, 1e-4);
  EXPECT_EQ(left_at(heard, 0.35), 0);
}

TEST_F(Render, ANameCoversAllItsPlaysThatHaveStarted) {
  const Samples heard = render(R"(seconds = 0.4
    sound.flat = { loop = true, volume_db = -20 }
    cue = [{ play = "flat", as = "v", repeat = 3, every = 0.15 }, { at = 0.05, play = "flat", as = "v" },
           { at = 0.22, stop = "v" }])");
  EXPECT_NEAR(left_at(heard, 0.2), 0.075, 1e-4);
  EXPECT_EQ(left_at(heard, 0.26), 0);
  EXPECT_NEAR(left_at(heard, 0.35), 0.025, 1e-4);
}

TEST_F(Render, CuesAtOneTimeKeepFileOrder) {
  const std::string play = "[[cue]]\nat = 0.01\nplay = 'flat'\n";
  const std::string stop = "[[cue]]\nat = 0.01\nstop = 'sfx'\n";
  EXPECT_NEAR(left_at(render("seconds = 0.1\n" + stop + play), 0.05), 0.25, 1e-4);
  EXPECT_EQ(left_at(render("seconds = 0.1\n" + play + stop), 0.05), 0);
}

TEST_F(Render, ABanksPathsAreRelativeToTheBank) {
  write_clip("sub/flat.wav", Samples(2 * 4800, 0.125f), 48'000, 2);
  folder.write("sub/bank.toml", "sound.s.file = 'flat.wav'");
  folder.write("scene.toml", "bank = 'sub\\bank.toml'\nseconds = 0.1\n[[cue]]\nplay = 's'");
  ASSERT_EQ(throng("render scene.toml -o out.wav").status, 0);
  EXPECT_NEAR(left_at(read_audio("out.wav")->samples, 0.05), 0.125, 1e-4);
}

constexpr const char* kBusyScene = R"(seconds = 0.5
  mixer.max_voices = 8
  sound.tone = { pitch_spread = 0.3, max_instances = 20, volume_db = 12 }
  cue = [{ play = "tone", as = "v", repeat = 150, every = 0.0031 },
         { at = 0.1, set = "v", pitch = 2, pan = -0.5, fade = 0.05 },
         { at = 0.2, pause = "sfx" }, { at = 0.25, resume = "sfx" },
         { at = 0.4, stop = "v", fade = 0.1 }])";

TEST_F(Render, TheBlockSizeChangesNoByte) {
  EXPECT_GT(peak(render(kBusyScene)), 0.5);
  const std::string wav = read_file("out.wav");
  const std::string report = read_file("out.json");
  for (const std::string block : {"1", "64", "257", "4096", "1000000"}) {
    render(kBusyScene, "--block " + block);
    EXPECT_TRUE(read_file("out.wav") == wav) << block;
    EXPECT_EQ(read_file("out.json"), report) << block;
  }
}

TEST_F(Render, TheSeedChoosesThePitches) {
  const Samples unseeded = render(kBusyScene);
  EXPECT_TRUE(render(std::string("seed = 1\n") + kBusyScene) == unseeded);
  EXPECT_GT(largest_difference(render(std::string("seed = 2\n") + kBusyScene), unseeded), 0.1);
}

#ifdef __linux__
TEST_F(Render, ShowsProgressOnATerminalAndWipesIt) {
  write_scene("seconds = 86400");
  const int terminal = posix_openpt(O_RDWR | O_NOCTTY);
  ASSERT_TRUE(terminal >= 0 && grantpt(terminal) == 0 && unlockpt(terminal) == 0);
  const int far_end = open(ptsname(terminal), O_WRONLY | O_NOCTTY);
  const pid_t child = fork();
  if (child == 0) {
    dup2(far_end, STDERR_FILENO);
    execl(THRONG_COMMAND, "throng", "render", "scene.toml", "-o", "/dev/null", "--block", "1",
          nullptr);
    _exit(1);
  }
  close(far_end);
  ASSERT_GT(child, 0);

  std::string shown;
  const auto read_more = [&] {
    std::array<char, 256> buffer{};
    const ssize_t count = read(terminal, buffer.data(), buffer.size());
    if (count > 0) shown.append(buffer.data(), static_cast<std::size_t>(count));
    return count > 0;
  };
  while (!contains(shown, " left") && read_more()) continue;
  kill(child, SIGTERM);
  while (read_more()) continue;
  waitpid(child, nullptr, 0);
  close(terminal);
  EXPECT_TRUE(shown.starts_with("\rrendering: ")) << shown;
  EXPECT_TRUE(shown.ends_with("          \r")) << shown;
}

TEST_F(Render, ASceneTenTimesAsLongTakesNoMoreMemory) {
#ifdef __SANITIZE_ADDRESS__
  GTEST_SKIP() << "AddressSanitizer holds on to freed memory";
#endif
  write_clip("music.wav", noise(0.1f, 96'000));
  const auto peak_kilobytes = [&](int seconds) {
    write_scene("seconds = " + std::to_string(seconds) + R"(
      sound.music = { file = "music.wav", stream = true, loop = true }
      sound.tone.max_instances = 4
      cue = [{ play = "music" }, { play = "tone", as = "v", repeat = 200000, every = 0.0005 },
             { at = 1, set = "v", position = [3, 0, 0], fade = 60 }])");
    const Exit exit = throng("render scene.toml -o /dev/null --report /dev/null");
    EXPECT_EQ(exit.status, 0);
    EXPECT_FALSE(contains(exit.err, "\r")) << "progress is only for terminals";
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return usage.ru_maxrss;
  };
  const long brief = peak_kilobytes(10);
  EXPECT_LT(peak_kilobytes(100), brief + 1000);
}
#endif

TEST_F(Render, TheManualsSceneRenders) {
  write_example_bank();
  folder.write("battle.toml", read_file(kSourceDir / "tests/tools/battle.toml"));
  EXPECT_EQ(throng("check game.toml").out, "game.toml: ok, 2 sounds from 2 files\n");
  EXPECT_EQ(throng("check battle.toml").out, "battle.toml: ok, 2 sounds from 2 files, 101 plays\n");
  const Exit exit = throng("render battle.toml -o battle.wav", "scalar");
  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(exit.out, "");
  EXPECT_EQ(exit.err,
            "battle.wav: 4 s, 101 plays (8 finished, 92 stolen, 1 stopped), at most 9 real and 0 "
            "virtual voices, mixed with scalar\n");
}

}  // namespace
}  // namespace throng::test
