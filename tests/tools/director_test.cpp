// The cues for events, game parameters, music and dialogue.

#include "tests/tools/command.hpp"

#include <nlohmann/json.hpp>

#include <cmath>

namespace throng::test {
namespace {

using nlohmann::json;
using Strings = std::vector<std::string>;

class Directed : public Command {
 protected:
  static json plays() { return json::parse(read_file("out.json")).at("plays"); }
  /// "SOUND@FRAME" for each play.
  static Strings starts() {
    Strings all;
    for (const json& play : plays()) {
      all.push_back(play.at("sound").get<std::string>() + '@' +
                    std::to_string(std::llround(play.at("at").get<double>() * 48'000)));
    }
    return all;
  }
  Samples left_of(const std::string& scene) const {
    return channel(render("bus.sfx.compressor = false\n" + scene), 0);
  }
};

TEST_F(Directed, APostIsAsLoudAsItsCueEventSoundAndDistance) {
  const Samples left = left_of(R"(seconds = 0.3
    sound.flat.volume_db = -2
    event.hit = { tags = ["gui"], volume_db = -3 }
    assign = [{ tags = ["gui"], sound = "flat" }]
    emitter.near.position = [0, 0, -4]
    cue = [{ at = 0.001, post = "hit", volume_db = -1 },
           { at = 0.11, post = "hit", emitter = "near", as = "v" }, { at = 0.16, stop = "v" },
           { at = 0.2, post = "hit", position = [0, 0, -8] }])");
  EXPECT_EQ(left[47], 0);
  EXPECT_NEAR(to_db(left[48] / 0.25), -6, 1e-3);
  EXPECT_EQ(left[9000], 0);
  EXPECT_NEAR(left[7000] / left[12'000], 2, 1e-3);
  EXPECT_EQ(plays().at(0), json::parse(R"({"sound": "flat", "event": "hit", "at": 0.001,
    "outcome": "finished", "reason": "end_of_clip", "ended": 0.101})"));
}

TEST_F(Directed, TagsChooseTheLayersOfAPlayOrPost) {
  const Samples left = left_of(R"(seconds = 0.4
    sound.cannon.layers = [{ sound = "flat" }, { sound = "flat", when = ["plasma"], volume_db = -20 }]
    event.fire.sound = "cannon"
    cue = [{ post = "fire" }, { at = 0.1, post = "fire", tags = ["plasma"] },
           { at = 0.2, play = "cannon", tags = ["ice"] }, { at = 0.3, play = "cannon", tags = ["plasma"] }])");
  for (const std::size_t shot : {0, 1, 2, 3}) {
    EXPECT_NEAR(left[4800 * shot], shot % 2 == 0 ? 0.25 : 0.275, 1e-4) << shot;
  }
  EXPECT_EQ(starts(), (Strings{"cannon@0", "cannon@4800", "cannon@9600", "cannon@14400"}));
}

TEST_F(Directed, ASilentOrUnknownEventMakesNoPlay) {
  write_scene(R"(seconds = 0.1
    event = { off = { sound = "tone", silent = true }, bare.tags = ["gui"] }
    cue = [{ post = "off" }, { post = "bare" }, { post = "barr", repeat = 2 }, { post = "barr" },
           { music_tags = ["fight"] }])");
  const Exit exit = throng("render scene.toml -o out.wav --report out.json");
  EXPECT_EQ(exit.status, 0);
  EXPECT_TRUE(exit.err.starts_with(
      "scene.toml:4: warning: the unknown event \"barr\" is silent; did you mean \"bare\"?\n"
      "scene.toml:5: warning: no track has the tag \"fight\"; add it to the tags of a "
      "[track.NAME]\n"
      "out.wav: 0.1 s, 0 plays"))
      << exit.err;
  EXPECT_EQ(plays(), json::array());
}

TEST_F(Directed, AParameterIsSetForAllOrForOneEmitter) {
  const Samples left = left_of(R"(seconds = 0.6
    parameter.rpm = {}
    sound.flat = { loop = true, curves = [{ parameter = "rpm", volume_db = [[0, 0], [100, -20]] }] }
    emitter.car = {}
    cue = [{ play = "flat", emitter = "car" }, { at = 0.1, parameter = "rpm", value = 50 },
           { at = 0.3, parameter = "rpm", value = 100, emitter = "car", fade = 0.2 }])");
  EXPECT_NEAR(to_db(left[13'000] / left[4000]), -10, 0.01);
  EXPECT_NEAR(to_db(left[19'200] / left[4000]), -15, 1.5);
  EXPECT_NEAR(to_db(left.back() / left[4000]), -20, 0.01);
}

TEST_F(Directed, MusicStartsOnItsFrameLoopsCrossfadesAndStops) {
  write_clip("tone.wav", Samples(100));
  const Samples left = left_of(R"(seconds = 1.2
    cue = [{ at = 0.01, music = "flat" }, { at = 0.2, music = "flat" },
           { at = 0.5, music = "tone", fade = 0.4 }, { at = 1, music = false, fade = 0.1 }])");
  EXPECT_EQ(left[479], 0);
  EXPECT_LT(largest_difference(std::span(left).subspan(480, 23'000), Samples(23'000, 0.25f)), 1e-4);
  EXPECT_NEAR(left[33'600], 0.25 * std::sqrt(0.5), 1e-3);
  EXPECT_EQ(plays(), json::parse(R"([
    {"sound": "flat", "track": "flat", "at": 0.01, "outcome": "stopped", "reason": "requested", "ended": 0.9},
    {"sound": "tone", "track": "tone", "at": 0.5, "outcome": "stopped", "reason": "requested", "ended": 1.1}])"));
}

TEST_F(Directed, MusicWaitsForTheBar) {
  render(R"(seconds = 0.5
    track.flat = { tempo = 1000, beats_per_bar = 1 }
    cue = [{ music = "flat" }, { at = 0.11, music = "tone", sync = "bar" }])");
  EXPECT_EQ(starts(), (Strings{"flat@0", "tone@7680"}));
}

TEST_F(Directed, MusicTagsChooseTracksUntilTheyLapse) {
  render(R"(seconds = 2
    music = { silence = 0.1, lapse = 0.1 }
    track = { flat.tags = ["fight"], tone.tags = ["fight", "pirate"] }
    cue = [{ at = 0.05, music_tags = ["fight"], repeat = 10, every = 0.05 },
           { at = 1, music_tags = ["pirate", "fight"] }])");
  EXPECT_EQ(starts(), (Strings{"flat@2400", "tone@12000", "flat@21600", "tone@48000"}));
}

TEST_F(Directed, ADialogueAdvancesByItselfOrByCue) {
  render(R"(seconds = 1
    line = { one = { sound = "flat", pause_after = 0.05 }, two.sound = "tone" }
    dialogue = { boss.lines = ["one", "two"], tutor = { lines = ["two", "one"], advance = "game" } }
    cue = [{ at = 0.01, say = "boss" }, { at = 0.02, say = "one", expiry = 0.1 }, { at = 0.03, say = "tutor" },
           { at = 0.64, dialogue = "advance" }, { at = 0.7, say = "two", priority = 200 }])");
  EXPECT_EQ(starts(), (Strings{"flat@480", "tone@7680", "tone@12480", "flat@30720", "tone@33600"}));
  EXPECT_EQ(plays().at(3).at("line"), "one");
  EXPECT_EQ(plays().at(3).at("outcome"), "stopped");
}

TEST_F(Directed, TheReportIsInTimeOrderWithinATickAndEndsWithTheScene) {
  render(R"(seconds = 0.1005
    line.one.sound = "flat"
    dialogue.boss.lines = ["one", "one"]
    bus.dialogue = { max_instances = 1, when_full = "oldest" }
    cue = [{ at = 0.0005, say = "boss" }, { at = 0.001, music = "tone" },
           { at = 0.002, play = "flat" }])");
  EXPECT_EQ(starts(), (Strings{"flat@24", "tone@48", "flat@96"}));
  EXPECT_EQ(plays().at(0).at("outcome"), "finished");
}

TEST_F(Directed, LosesNothingOfABurstOfLayersOrOfTheShortestLinesAndTracks) {
  write_clip("tone.wav", {0.01f});
  std::string lines;
  for (int count = 0; count < 200; ++count) lines += "'blip',";
  write_scene(R"(seconds = 2
    mixer = { max_voices = 4, max_tracked = 16 }
    sound.big.layers = [{ sound = "flat" }, { sound = "flat" }, { sound = "flat" }, { sound = "flat" }]
    event.fire.sound = "big"
    line.blip.sound = "tone"
    music.silence = 0
    track.tone.tags = ["x"]
    cue = [{ post = "fire", repeat = 3000 }, { say = "all" }, { music_tags = ["x"] }]
    dialogue.all.lines = [)" +
              lines + "]");
  const Exit exit = throng("render scene.toml -o out.wav --report out.json --block 1000000");
  ASSERT_EQ(exit.status, 0) << exit.err;
  const json all = plays();
  const auto count = [&](const char* key) {
    return std::count_if(all.begin(), all.end(),
                         [&](const json& play) { return play.contains(key); });
  };
  EXPECT_EQ(count("event"), 3000);
  EXPECT_EQ(count("line"), 200);
  EXPECT_GT(count("track"), 300);
}

TEST_F(Directed, AnyBlockSizeGivesTheSameBytes) {
  const std::string scene = R"(seconds = 1.5
    music = { silence = [0, 0.05], fade = 0.07, sync = "beat" }
    music_tag.fight.urgent = true
    sound.flat.stream = true
    sound.both = { layers = [{ sound = "flat" }, { sound = "tone" }], pitch_spread = 0.2 }
    track = { both = { tags = ["home"], tempo = 900 }, tone.tags = ["fight"] }
    line = { one.sound = "both", two.sound = "tone" }
    dialogue.boss.lines = ["one", "two", "one", "one"]
    event.hit.sound = "both"
    cue = [{ music_tags = ["home"] }, { at = 0.6, music_tags = ["fight"] }, { at = 1.1, music = "flat" },
           { at = 0.1, say = "boss" }, { at = 0.3, dialogue = "skip" },
           { post = "hit", repeat = 20, every = 0.07 }])";
  render(scene);
  const std::string audio = read_file("out.wav");
  const std::string report = read_file("out.json");
  EXPECT_GT(plays().size(), 30u);
  for (const std::string block : {"1", "100", "256", "4097", "1000000"}) {
    render(scene, "--block " + block);
    EXPECT_TRUE(read_file("out.wav") == audio) << block;
    EXPECT_EQ(read_file("out.json"), report) << block;
  }
}

TEST_F(Directed, MistakesAreErrorsWithFileAndLine) {
  for (
      const auto& [cue, error] : std::initializer_list<BadFile>{
          {"music = 'tune'", R"(music cue: unknown track or sound "tune"; did you mean "tone"?)"},
          {"music = true",
           "music cue: music is true; use a track or sound in quotes, or false to stop the music"},
          {"music_tags = 'x'",
           R"(music_tags cue: music_tags is "x"; use a list of names in quotes, such as ["gui", "button"])"},
          {"say = 'helo'", R"(say cue: unknown dialogue or line "helo"; did you mean "hello"?)"},
          {"say = 'hello', emitter = 'x'",
           R"(say cue: unknown emitter "x"; declare it with [emitter.NAME])"},
          {"dialogue = 'skpi'", R"(dialogue cue: dialogue is "skpi"; did you mean "skip"?)"},
          {"parameter = 'rpm'", "cue: a parameter needs a value; add value = NUMBER"},
          {"parameter = 'rmp', value = 1",
           R"(parameter cue: unknown parameter "rmp"; did you mean "rpm"?)"},
          {"play = 'hit'", R"(play cue: "hit" is an event; use post in place of play)"},
          {"post = 'hit', pan = 1, position = [1, 0, 0]",
           "post cue: it has both pan and position; a voice in space is panned by where it is, so "
           "use one"},
          {"music_tags = [], repeat = 101",
           "this cue makes more than 100 changes to music and dialogue at once; spread them out in "
           "time"},
      }) {
    write_scene(std::string("seconds = 1\ncue = [{ ") + cue +
                " }]\nline.hello.text = 'Hi'\nparameter.rpm = {}\nevent.hit.sound = 'tone'");
    const Exit exit = throng("render scene.toml -o out.wav");
    EXPECT_EQ(exit.status, 1);
    EXPECT_EQ(exit.err, std::string("scene.toml:3: ") + error + '\n');
  }
}

}  // namespace
}  // namespace throng::test
