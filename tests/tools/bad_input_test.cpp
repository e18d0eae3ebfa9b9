#include "tests/support/eventually.hpp"
#include "tests/tools/command.hpp"
#include "tools/commands.hpp"

#include <csignal>
#include <cstdlib>
#include <iostream>
#include <thread>

namespace throng::test {
namespace {

class BadInput : public Command {
 protected:
  /// Each text is the keys of one cue, on line 4, after a play that is named "gun".
  void expect_cue_errors(std::initializer_list<BadFile> cues) const {
    for (const BadFile& cue : cues) {
      write_scene(std::string("seconds = 1\ncue = [{ play = 'tone', as = 'gun' },\n{") + cue.text +
                  "}]\n[emitter.ship]");
      EXPECT_EQ(tools::load_scene("scene.toml", tools::Purpose::perform, std::cerr).error().message,
                std::string("scene.toml:4: ") + cue.error);
    }
  }

  /// The command must fail, say `cause`, and leave the folder as it was.
  void expect_failure(const std::string& arguments, const std::string& cause,
                      const std::string& simd = "") const {
    folder.write("out.wav", "old audio");
    folder.write("out.json", "old report");
    const std::string before = snapshot();
    const Exit exit = throng(arguments, simd);
    EXPECT_EQ(exit.status, 1) << arguments;
    EXPECT_TRUE(contains(exit.err, cause)) << arguments << ": " << exit.err;
    EXPECT_EQ(exit.out, "") << arguments;
    EXPECT_TRUE(snapshot() == before) << arguments;
  }

 private:
  std::string snapshot() const {
    std::vector<std::filesystem::path> files(std::filesystem::directory_iterator(folder.path()),
                                             {});
    std::sort(files.begin(), files.end());
    std::string all;
    for (const auto& file : files) all += file.string() + read_file(file);
    return all;
  }
};

TEST_F(BadInput, ACueDoesExactlyOneThing) {
  expect_cue_errors({
      {"at = 1",
       "cue: it does nothing; add play, stop, pause, resume, release, seek, set, remove, snapshot, "
       "clear, mono, post, parameter, music, music_tags, say or dialogue"},
      {"paly = 'tone'", "cue: unknown key \"paly\"; did you mean \"play\"?"},
      {"volcano = 'tone'",
       "cue: unknown key \"volcano\"; use play, stop, pause, resume, release, seek, set, remove, "
       "snapshot, clear, mono, post, parameter, music, music_tags, say or dialogue"},
      {"play = 'tone', stop = 'gun'",
       "cue: it is both a play cue and a stop cue; start each with its own [[cue]]"},
      {"stop = 'gun', pitch = 2", "stop cue: unknown key \"pitch\"; use stop, at or fade"},
      {"play = 'tone', fade_in = 1", "play cue: unknown key \"fade_in\"; did you mean \"fade\"?"},
      {"set = 'gun', fade = 1",
       "cue: it sets nothing; add a key such as volume_db, pitch or position"},
      {"seek = 'gun'", "cue: a seek needs a time in the clip; add to = SECONDS"},
  });
}

TEST_F(BadInput, ACuesValuesAreChecked) {
  expect_cue_errors({
      {"play = 'tone', at = -1", "play cue: at is -1; use a number from 0 to 86400"},
      {"play = 'tone', at = nan", "play cue: at is nan; use a number from 0 to 86400"},
      {"play = 'tone', every = inf", "play cue: every is inf; use a number from 0 to 86400"},
      {"play = 'tone', repeat = 0", "play cue: repeat is 0; use a whole number from 1 to 2000000"},
      {"play = 'tone', pan = 2", "play cue: pan is 2; use a number from -1 to 1"},
      {"play = 7", "play cue: play is 7; use a name in quotes"},
      {"set = 'sfx', level = 50", "set cue: level is 50; use a number from 0 to 1"},
      {"stop = 'gun', fade = -1", "stop cue: fade is -1; use a number from 0 to 3600"},
  });
}

TEST_F(BadInput, ACuesNamesMustFitIt) {
  expect_cue_errors({
      {"play = 'tune'", "play cue: unknown sound \"tune\"; did you mean \"tone\"?"},
      {"pause = 'gnu'", "pause cue: unknown voice or bus \"gnu\"; did you mean \"gun\"?"},
      {"stop = 'flat'",
       "stop cue: \"flat\" is a sound, not a voice; name a play with as = \"flat\""},
      {"set = 'gun', level = 1",
       "set cue: \"gun\" is a voice, which has no level; use volume_db, pitch, pan, position, "
       "occlusion, lowpass_hz, highpass_hz or send_db"},
      {"set = 'sfx', pan = 1",
       "set cue: \"sfx\" is a bus, which has no pan; use volume_db, pitch, level, sends, effects "
       "or compressor"},
      {"seek = 'sfx', to = 1", "seek cue: \"sfx\" is a bus; name a voice"},
      {"remove = 'gun'", "remove cue: \"gun\" is a voice; name an emitter or a listener"},
      {"play = 'tone', as = 'ui'}, {stop = 'ui'",
       "stop cue: \"ui\" is both a voice and a bus; rename one"},
      {"snapshot = 'menu'",
       "snapshot cue: unknown snapshot \"menu\"; declare it with [snapshot.NAME]"},
      {"play = 'tone', emitter = 'shop'",
       "play cue: unknown emitter \"shop\"; did you mean \"ship\"?"},
      {"set = 'sfx', sends.ui = 0",
       "set cue: bus \"sfx\" has no send to \"ui\"; add one to the bus's sends"},
      {"remove = 'listener'", "remove cue: \"listener\" is the first listener, which stays"},
  });
}

TEST_F(BadInput, AVoiceIsPlacedInOneWayAndWithRealNumbers) {
  expect_cue_errors({
      {"play = 'tone', position = [0, nan, 0]",
       "play cue: position is [0, nan, 0]; use numbers from -1e+09 to 1e+09"},
      {"play = 'tone', position = [1, '2', 3]",
       "play cue: position is a list; use [x, y, z], or [x, y] in a 2D scene"},
      {"play = 'tone', position = [1, 2]",
       "play cue: [x, y] is for a 2D scene; use [x, y, z], or give the listener a half_width"},
      {"play = 'tone', position = [1, 2, 3], pan = 0",
       "play cue: it has both pan and position; a voice in space is panned by where it is, so use "
       "one"},
      {"play = 'tone', position = [1, 2, 3], emitter = 'ship'",
       "play cue: it has both emitter and position; use one"},
      {"play = 'tone', occlusion = 1", "play cue: occlusion needs a position; add one"},
      {"play = 'tone', as = 'v', emitter = 'ship'}, {set = 'v', position = [1, 2, 3]",
       "set cue: \"v\" follows an emitter; set \"ship\" instead"},
      {"play = 'tone', as = 'v', pan = 1}, {set = 'v', position = [1, 2, 3]",
       "set cue: \"v\" is played with a pan, on line 4; give that play a position instead"},
      {"play = 'tone', as = 'v', position = [1, 2, 3]}, {set = 'v', pan = 1",
       "set cue: \"v\" is in space, so it is panned by where it is; remove pan"},
      {"set = 'ship', direction = [0, 0, 0]",
       "set cue: direction is [0, 0, 0]; a direction needs a length, as in [0, 0, -1]"},
      {"set = 'listener', forward = [0, 2, 0], up = [0, -1, 0]",
       "set cue: up is parallel to forward; change one of them"},
      {"set = 'listener', half_width = 2",
       "set cue: this listener is 3D; give it a half_width where it is declared"},
  });
}

TEST_F(BadInput, ATimelineHasLimits) {
  expect_cue_errors({
      {"play = 'tone', repeat = 2000000",
       "this cue takes the scene past 2000000 plays and other cues; lower repeat or seconds"},
      {"play = 'tone', repeat = 262144",
       "this cue makes more than 262144 plays and changes at once; spread them out in time"},
  });
}

TEST_F(BadInput, EveryCommandReportsABadScene) {
  for (const BadFile& scene : {
           BadFile{"[[cue]]\nplay = 'tone'", "scene.toml: a scene needs a length"},
           BadFile{"seconds = 0", "scene.toml:2: seconds is 0; use a number from 0.001 to 86400"},
           BadFile{"seconds = 1e12", "scene.toml:2: seconds is 1000000000000; use a number"},
           BadFile{"secnds = 1", "scene.toml:2: unknown key \"secnds\"; did you mean \"seconds\"?"},
           BadFile{"seconds = 1\nseed = -1", "scene.toml:3: seed is -1; use a whole number from 0"},
           BadFile{"seconds = 1\n[cue]",
                   "scene.toml:3: cue is a table; start each cue with [[cue]]"},
           BadFile{"seconds = 1\ncue = [1]", "scene.toml:3: cue: it is 1; start each cue with"},
           BadFile{"seconds = 1\nsound.tone.file = 'gone.wav'", "gone.wav: no such file"},
           BadFile{"seconds = 1\nlistener = { a = {}, b = {}, c = {}, d = {}, e = {} }",
                   "scene.toml:3: there are 5 listeners; use at most 4"},
           BadFile{"seconds =", "scene.toml:2: not valid TOML"},
       }) {
    write_scene(scene.text);
    expect_failure("render scene.toml -o out.wav --report out.json", scene.error);
    expect_failure("check scene.toml", scene.error);
    expect_failure("play scene.toml", scene.error);
  }
}

TEST_F(BadInput, CheckListsTheProblemsOfASceneAndOfItsBank) {
  folder.write("bank.toml", "sound.s.file = 'gone.wav'\nbank = 'bank.toml'");
  folder.write("scene.toml", "bank = 'bank.toml'\nseconds = 1\ncue = [{ play = 'z' }]");
  EXPECT_EQ(throng("check scene.toml").err,
            "scene.toml:3: play cue: unknown sound \"z\"; did you mean \"s\"?\n"
            "bank.toml:1: sound \"s\": gone.wav: no such file\n"
            "bank.toml:2: unknown key \"bank\"; use format, mixer, bus, group, sound, parameter, "
            "event, assign, music, track, music_tag, line, dialogue or snapshot\n");
}

TEST_F(BadInput, AMissingBankIsOneProblemNotOneForEachCue) {
  folder.write("scene.toml", "seconds = 1\nbank = 'gone.toml'\ncue = [{ play = 's' }]");
  const std::string error = throng("check scene.toml").err;
  EXPECT_TRUE(error.starts_with("scene.toml:2: gone.toml: no such file")) << error;
  EXPECT_EQ(std::count(error.begin(), error.end(), '\n'), 1);
}

TEST_F(BadInput, FilesMustExistAndBeOfTheirKind) {
  write_scene("seconds = 1");
  expect_failure("render gone.toml -o out.wav", "gone.toml: no such file");
  expect_failure("render tone.wav -o out.wav", "tone.wav: is not UTF-8 text");
  expect_failure("render bank.toml -o out.wav", "bank.toml: a scene needs a length");
  expect_failure("play gone.wav", "gone.wav: no such file");
  folder.write("page.mp3", "<html>Not found</html>");
  expect_failure("play page.mp3", "page.mp3: is not");
  folder.write("scene.txt", "secnds = 1");
  expect_failure("play scene.txt", "scene.txt:1: unknown key");
  expect_failure("play scene.toml --loop", "--loop is for audio files");
  expect_failure("info scene.toml", "scene.toml: is not");
  expect_failure("diff tone.wav gone.wav", "gone.wav: no such file");
  expect_failure("diff scene.toml tone.wav", "scene.toml: is not");
}

TEST_F(BadInput, OneBadOutputLeavesTheOtherUntouched) {
  write_scene("seconds = 0.1");
  expect_failure("render scene.toml -o out.wav --report gone/out.json", "gone/out.json: ");
  expect_failure("render scene.toml -o out.wav --report .", "directory");
  expect_failure("render scene.toml -o gone/out.wav --report out.json", "gone/out.wav: ");
  if (std::filesystem::exists("/dev/full")) {
    expect_failure("render scene.toml -o out.wav --report /dev/full", "/dev/full: ");
  }
}

TEST_F(BadInput, AnOutputMayNotBeAnInputOrTheOtherOutput) {
  write_scene("seconds = 0.1");
  const std::string own = "is one of the scene's own files";
  expect_failure("render scene.toml -o scene.toml", own);
  expect_failure("render scene.toml -o ./tone.wav", own);
  expect_failure("render scene.toml -o out.wav --report bank.toml", own);
  expect_failure("render scene.toml -o out.wav --report out.wav", "use two files");
  expect_failure("render scene.toml -o new.wav --report ./new.wav", "use two files");
}

TEST_F(BadInput, UsageErrorsExitWithOne) {
  write_scene("seconds = 0.1");
  expect_failure("", "Usage");
  expect_failure("rendre scene.toml", "rendre");
  expect_failure("render scene.toml", "--output");
  expect_failure("render scene.toml -o out.wav --loud", "--loud");
  expect_failure("info", "FILE is required");
  expect_failure("diff tone.wav", "B is required");
  for (const std::string value : {"0", "-1", "1.5", "many", "99999999999"}) {
    expect_failure("render scene.toml -o out.wav --block " + value, "--block");
  }
  for (const std::string value : {"-1", "nan", "inf", "small"}) {
    expect_failure("diff tone.wav tone.wav --tolerance " + value, "--tolerance");
  }
  expect_failure("render scene.toml -o out.wav", "THRONG_SIMD", "mmx");
}

TEST_F(Command, CheckWarnsOfAnEmptyBank) {
  folder.write("empty.toml", "");
  const Exit exit = throng("check empty.toml");
  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(exit.err, "empty.toml: warning: it has no sounds\n");
}

#ifndef _WIN32
TEST_F(Command, AnInterruptedRenderLeavesNothingBehind) {
  write_scene("seconds = 86400\nmixer.sample_rate = 8000");
  folder.write("out.wav", "old audio");
  const std::ptrdiff_t entries = folder.entry_count();
  const auto interrupt_render = [&] {
    std::thread([&] {
      if (!eventually([&] { return folder.entry_count() > entries; })) std::abort();
      std::raise(SIGTERM);
    }).detach();
    static_cast<void>(tools::render(
        {.scene = "scene.toml", .output = "out.wav", .report = "out.json", .block_frames = 1},
        std::cerr));
  };
  EXPECT_EXIT(interrupt_render(), testing::KilledBySignal(SIGTERM), "");
  EXPECT_EQ(folder.entry_count(), entries);
  EXPECT_EQ(read_file("out.wav"), "old audio");
}
#endif

TEST_F(Command, HasHelpAndAVersion) {
  const Exit help = throng("--help");
  EXPECT_EQ(help.status, 0);
  for (const char* name : {"render", "play", "info", "check", "diff"})
    EXPECT_TRUE(contains(help.out, name));
  EXPECT_TRUE(contains(throng("render --help").out, "--report"));
  const Exit version = throng("--version");
  EXPECT_EQ(version.status, 0);
  EXPECT_EQ(version.out, "throng " THRONG_VERSION "\n");
}

TEST_F(Command, TheManualListsEveryKeyOfAScene) {
  expect_manual_lists("scenes.md", tools::list_scene_keys());
}

}  // namespace
}  // namespace throng::test
