#include "tests/tools/command.hpp"

#include <nlohmann/json.hpp>

namespace throng::test {
namespace {

using nlohmann::json;

class Report : public Command {
 protected:
  json report_of(const std::string& scene, const std::string& options = "") const {
    render(scene, options);
    return json::parse(read_file("out.json"));
  }
};

std::vector<std::string> outcomes_of(const json& report) {
  std::vector<std::string> outcomes;
  for (const json& play : report.at("plays")) outcomes.push_back(play.at("outcome"));
  return outcomes;
}

TEST_F(Report, SaysWhatBecameOfEachPlayInTimeOrder) {
  EXPECT_EQ(report_of(R"(seconds = 1
    bus.guns = { max_instances = 1, when_full = "oldest" }
    sound.gun = { file = "tone.wav", bus = "guns" }
    sound.flat.cooldown_ms = 50
    cue = [{ at = 0.95, play = "tone" },
           { play = "flat", repeat = 2, every = 0.02 },
           { at = 0.2, play = "gun", priority = 200, repeat = 2, every = 0.05 },
           { at = 0.3, play = "gun" },
           { at = 0.45, play = "tone", as = "v" },
           { at = 0.48, stop = "v", fade = 0.02 }])"),
            json::parse(R"({"frames": 48000, "sample_rate": 48000, "peak_real": 1,
    "peak_virtual": 0, "plays": [
      {"sound": "flat", "at": 0, "outcome": "finished", "reason": "end_of_clip", "ended": 0.1},
      {"sound": "flat", "at": 0.02, "outcome": "refused", "reason": "cooldown", "ended": 0.02},
      {"sound": "gun", "at": 0.2, "outcome": "stolen", "reason": "bus_limit", "ended": 0.25,
       "rule": "oldest", "bus": "guns", "by": "gun", "by_play": 3},
      {"sound": "gun", "at": 0.25, "outcome": "finished", "reason": "end_of_clip", "ended": 0.35},
      {"sound": "gun", "at": 0.3, "outcome": "refused", "reason": "bus_limit", "ended": 0.3,
       "rule": "oldest", "bus": "guns"},
      {"sound": "tone", "as": "v", "at": 0.45, "outcome": "stopped", "reason": "requested",
       "ended": 0.5},
      {"sound": "tone", "at": 0.95, "outcome": "playing", "reason": null, "ended": null}]})"));
}

TEST_F(Report, CountsRealAndVirtualVoices) {
  const json report = report_of(R"(seconds = 0.1
    mixer.max_voices = 32
    sound.tone.loop = true
    cue = [{ play = "tone", repeat = 100 }])");
  EXPECT_EQ(report.at("peak_real"), 32);
  EXPECT_EQ(report.at("peak_virtual"), 68);
}

TEST_F(Report, APlayHasFinishedOnlyIfItsLastFrameIsInTheScene) {
  // 0.16 s ends on a tick, and 0.161 s within one.
  for (const char* times :
       {"seconds = 0.16\n[[cue]]\nat = 0.06\n", "seconds = 0.161\n[[cue]]\nat = 0.061\n"}) {
    for (const char* limiter : {"mixer.limiter = true\n", "mixer.limiter = false\n"}) {
      const json report =
          report_of(std::string(limiter) + times + "play = 'flat'\nrepeat = 2\nevery = 0.00002");
      EXPECT_EQ(outcomes_of(report), (std::vector<std::string>{"finished", "playing"}))
          << limiter << times;
    }
  }
}

TEST_F(Report, AResampledClipAsLongAsTheSceneHasFinished) {
  for (const int rate : {11'025, 22'050, 32'000, 44'100, 88'200}) {
    write_clip("tone.wav", sine(440, 0.25, static_cast<std::size_t>(rate), rate), rate);
    EXPECT_EQ(report_of("seconds = 1\ncue = [{ play = 'tone' }]").at("plays").at(0).at("ended"), 1)
        << rate;
  }
}

TEST_F(Report, APlayNeverEndsBeforeItStarts) {
  const json report = report_of(R"(seconds = 0.2
    cue = [{ at = 0.1, play = "flat" }, { at = 0.1, stop = "sfx" }])");
  EXPECT_EQ(report.at("plays").at(0).at("ended"), 0.1);
}

TEST_F(Report, AVoiceThatIsStillFadingOutIsPlaying) {
  const json report = report_of(R"(seconds = 0.05
    cue = [{ play = "flat", as = "v" }, { at = 0.03, stop = "v", fade = 0.025 }])");
  EXPECT_EQ(outcomes_of(report), std::vector<std::string>{"playing"});
}

TEST_F(Report, LeavesOutCuesPastTheEndAndWarnsOfThem) {
  write_scene(R"(seconds = 0.1
    cue = [{ stop = "v" },
           { play = "flat", as = "v", repeat = 1000, every = 0.05 },
           { at = 0.1, play = "flat" },
           { at = 7, stop = "sfx" }])");
  const Exit exit = throng("render scene.toml -o out.wav --report out.json");
  EXPECT_EQ(exit.status, 0);
  EXPECT_TRUE(exit.err.starts_with(
      "scene.toml:5: warning: this cue is at or past the scene's end, and is left out (and "
      "likewise 1 more)\n"
      "scene.toml:4: warning: this cue's repeats past the scene's end are left out\n"
      "scene.toml:3: warning: this cue comes before any play of its name, and does nothing\n"))
      << exit.err;
  EXPECT_EQ(json::parse(read_file("out.json")).at("plays").size(), 2u);
}

TEST_F(Report, LosesNothingOfABurstLargerThanTheDefaultQueue) {
  const json report = report_of(R"(seconds = 0.2
    mixer = { max_voices = 4, max_tracked = 64 }
    cue = [{ play = "tone", as = "v", repeat = 10000 }, { set = "v", pitch = 2, pan = 1 },
           { play = "flat", priority = 255 }])",
                                "--block 1000000");
  const std::vector<std::string> outcomes = outcomes_of(report);
  EXPECT_EQ(outcomes.size(), 10'001u);
  EXPECT_EQ(std::count(outcomes.begin(), outcomes.end(), "finished"), 64);
  EXPECT_EQ(std::count(outcomes.begin(), outcomes.end(), "playing"), 0);
  EXPECT_EQ(outcomes.back(), "finished");
}

TEST_F(Report, LosesNothingOfAStreamOfPlaysThatEndWithinTheLatency) {
  // A thousand plays finish in each tick, and the latency is six ticks.
  write_clip("tone.wav", {0.01f}, 192'000);
  write_scene(R"(seconds = 0.02
    mixer = { sample_rate = 192000, tick_frames = 64, max_tracked = 1100 }
    cue = [{ play = "tone", repeat = 20000, every = 0.00000033 }])");
  const Exit exit = throng("render scene.toml -o out.wav");
  EXPECT_TRUE(contains(exit.err, "20000 plays (20000 finished)")) << exit.err;
}

TEST_F(Report, KeepsItsOrderWhenPlaysOutliveThousandsOfLaterOnes) {
  const std::string scene = R"(seconds = 2
    mixer.max_tracked = 16
    sound.flat.loop = true
    sound.tone = { max_instances = 1, when_full = "oldest" }
    cue = [{ play = "flat" }, { play = "flat", as = "v" }, { at = 1.9, stop = "v" },
           { play = "tone", repeat = 10000, every = 0.0002 }])";
  const json plays = report_of(scene).at("plays");
  ASSERT_EQ(plays.size(), 10'002u);
  EXPECT_EQ(plays.at(0).at("outcome"), "playing");
  EXPECT_EQ(plays.at(1).at("outcome"), "stopped");
  for (std::size_t i = 2; i + 1 < plays.size(); ++i) ASSERT_EQ(plays[i].at("by_play"), i + 1);

  const std::string text = read_file("out.json");
  render(scene, "--block 1000000");
  EXPECT_TRUE(read_file("out.json") == text) << "more notices in a block than a mixer's default";
}

TEST_F(Report, NamesStayText) {
  const json report = report_of(R"(seconds = 0.01
    sound."a\"b\\\né".file = "tone.wav"
    sound.007.file = "tone.wav"
    cue = [{ play = "a\"b\\\né" }, { play = "007", as = "null" }])");
  EXPECT_EQ(report.at("plays").at(0).at("sound"), "a\"b\\\né");
  EXPECT_EQ(report.at("plays").at(1).at("sound"), "007");
  EXPECT_EQ(report.at("plays").at(1).at("as"), "null");
}

TEST_F(Report, IsValidWithNoPlays) {
  EXPECT_EQ(report_of("seconds = 0.01").at("plays"), json::array());
}

}  // namespace
}  // namespace throng::test
