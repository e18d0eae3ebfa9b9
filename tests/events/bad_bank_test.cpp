#include "events/text_limits.hpp"
#include "tests/events/bank_folder.hpp"

#include <throng/bank.hpp>

namespace throng::test {
namespace {

class BadBank : public InBankFolder {
 protected:
  std::string error_of(const std::string& text) const {
    folder.write("b.toml", text);
    return load_bank("b.toml").error().message;
  }

  void expect_errors(std::initializer_list<BadFile> files) const {
    for (const BadFile& file : files) EXPECT_EQ(error_of(file.text), file.error);
  }

  /// Each text is the third line of a sound that is otherwise good.
  void expect_sound_errors(std::initializer_list<BadFile> lines) const {
    for (const BadFile& line : lines) {
      EXPECT_EQ(error_of(std::string("[sound.s]\nfile = 'tone.wav'\n") + line.text),
                std::string("b.toml:3: sound \"s\": ") + line.error);
    }
  }
};

std::string repeated(const std::string& text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

TEST_F(BadBank, NumbersMustBeInRange) {
  expect_sound_errors({
      {"max_instances = -1", "max_instances is -1; use a whole number from 1 to 65536"},
      {"max_instances = 0", "max_instances is 0; use a whole number from 1 to 65536"},
      {"priority = 256", "priority is 256; use a whole number from 0 to 255"},
      {"priority = 1.5", "priority is 1.5; use a whole number from 0 to 255"},
      {"priority = 4294967297", "priority is 4294967297; use a whole number from 0 to 255"},
      {"volume_db = nan", "volume_db is nan; use a number from -144 to 48"},
      {"volume_db = -inf", "volume_db is -inf; use a number from -144 to 48"},
      {"volume_db = 1e300", "volume_db is 1e+300; use a number from -144 to 48"},
      {"pitch = 0", "pitch is 0; use a number from 0.0625 to 16"},
      {"pitch_spread = 0.91", "pitch_spread is 0.91; use a number from 0 to 0.9"},
      {"cooldown_ms = -1", "cooldown_ms is -1; use a number from 0 to 3600000"},
      {"stack_db = -1", "stack_db is -1; use a number from 0 to 96"},
      {"start = -1", "start is -1; use a number from 0 to 86400"},
      {"end = inf", "end is inf; use a number from 0 to 86400"},
      {"max_sample_rate = 22", "max_sample_rate is 22; use a whole number from 1000 to 768000"},
  });
}

TEST_F(BadBank, ASoundsPlaceInSpaceMustMakeSense) {
  expect_sound_errors({
      {"max_distance = 1", "max_distance is 1; use more than min_distance, which is 1"},
      {"min_distance = 200",
       "max_distance is 100 by default; use more than min_distance, which is 200"},
      {"min_distance = nan", "min_distance is nan; use a number from 0.001 to 1e+09"},
      {"falloff = 'log'",
       R"(falloff is "log"; use "inverse", "linear" or points such as [[1, 1], [50, 0]])"},
      {"falloff = [[1, 6]]", "a point of falloff: it is [1, 6]; use a gain from 0 to 1"},
      {"falloff = [[2, 1], [2, 0]]",
       "a point of falloff: it is [2, 0]; use a distance beyond that of the point before"},
      {"cone = { inner_angle = 120, outer_angle = 90 }",
       "cone: inner_angle is 120; use at most outer_angle, which is 90"},
      {"sends.hall = -6", R"(sends: unknown bus "hall"; declare it with [bus.NAME])"},
      {"sends = { a = 0, b = 0, c = 0, d = 0, e = 0 }", "it has 5 sends; use at most 4"},
      {"lowpass_hz = 30000", "lowpass_hz is 30000; use a number from 10 to 20000"},
      {"lowpass_hz = 12000\n[mixer]\nsample_rate = 16000",
       "lowpass_hz is 12000; use at most 7200, which is 45% of the mixer's sample_rate"},
  });
  EXPECT_EQ(
      error_of("mixer.sample_rate = 8000\nsound.s = { file = 'tone.wav', lowpass_hz = 20000 }"),
      "");
}

TEST_F(BadBank, SoundMustNotComeBackToABus) {
  expect_errors({
      {"bus.a.sends.b = 0\nbus.b.sends.a = 0",
       R"(b.toml:2: bus "b": its send closes a cycle, b -> a -> b; sound must not come back to a bus)"},
      {"bus.master.sends.sfx = 0",
       R"(b.toml:1: bus "master": its send closes a cycle, master -> sfx -> master; sound must not come back to a bus)"},
      {"bus.sfx.compressor.side_chain = 'master'",
       R"(b.toml:1: bus "sfx": its side_chain closes a cycle, master -> sfx -> master; sound must not come back to a bus)"},
      {"bus.sfx.sends.ui = 0\nbus.sfx.duck.by = 'ui'",
       R"(b.toml:2: bus "sfx": duck: its own sound reaches "ui", so it would duck itself; use a bus beside it)"},
      {"bus.sfx.duck.by = 'ui'\nbus.ui.duck.by = 'sfx'", ""},
      {"bus.sfx.duck.by = 'dialog'",
       R"(b.toml:1: bus "sfx": duck: unknown bus "dialog"; did you mean "dialogue"?)"},
      {"bus.sfx.duck.db = -3", R"(b.toml:1: bus "sfx": duck: it has no cause; add by = "BUS")"},
  });
}

TEST_F(BadBank, EffectsAndTheirChangesFollowTheEffectsOwnTables) {
  expect_errors({
      {"bus.a.effects = [{ type = 'reverb', decay = 0 }]",
       R"(b.toml:1: bus "a": effect: decay is 0; use a number from 0.1 to 30)"},
      {"bus.a.effects = [{ type = 'delay', time = 1 }]",
       R"(b.toml:1: bus "a": effect: unknown key "time"; did you mean "time_ms"?)"},
      {"bus.a.effects = [{ type = 'echo' }]",
       R"(b.toml:1: bus "a": effect: type is "echo"; use eq, delay or reverb)"},
      {"bus.a.effects = [{ type = 'eq' },\n{ type = 'eq' }]",
       R"(b.toml:2: bus "a": effect: the name "eq" is taken; give it another with name = "NAME")"},
      {"mixer.sample_rate = 8000\nbus.a.effects = { type = 'eq', bands.frequency_hz = 4000 }",
       R"(b.toml:2: bus "a": effect: band: frequency_hz is 4000; use at most 3600, which is 45% of the mixer's sample_rate)"},
      {"snapshot.s.bus.sxf.pitch = 2",
       R"(b.toml:1: snapshot "s": unknown bus "sxf"; did you mean "sfx"?)"},
      {"snapshot.s.bus.ui.effects.eq = {}",
       R"(b.toml:1: snapshot "s": bus "ui" has no effect "eq"; add it to the bus's effects)"},
      {"snapshot.s.bus.ui.compressor.ratio = 2",
       R"(b.toml:1: snapshot "s": bus "ui" has no compressor; give it one)"},
      {"bus.a.effects = { type = 'eq', bands = [{}] }\nsnapshot.s.bus.a.effects.eq.bands = [{}, { "
       "q = 1 }]",
       R"(b.toml:2: snapshot "s": effect "eq": it has 2 bands; use at most 1)"},
  });
}

TEST_F(BadBank, TheEndsOfARangeAreInIt) {
  EXPECT_EQ(error_of("sound.s = { file = 'tone.wav', pitch = 0.0625, pitch_spread = 0.9, "
                     "volume_db = 48, priority = 0, loop_start = 4799, loop_end = 4800 }"),
            "");
}

TEST_F(BadBank, ValuesMustHaveTheRightType) {
  expect_sound_errors({
      {"pitch = '2'", "pitch is \"2\"; use a number from 0.0625 to 16, without quotes"},
      {"pitch = [1, 2]", "pitch is [1, 2]; use a number from 0.0625 to 16"},
      {"pitch = true", "pitch is true; use a number from 0.0625 to 16"},
      {"cooldown_ms = 00:00:01", "cooldown_ms is a date or time; use a number from 0 to 3600000"},
      {"loop = 1", "loop is 1; use true or false, without quotes"},
      {"stream = 'yes'", "stream is \"yes\"; use true or false, without quotes"},
      {"start = '0:01'", "start is \"0:01\"; use a number from 0 to 86400, without quotes"},
      {"stack_db = true", "stack_db is true; use a number of decibels, or false"},
      {"bus = 3", "bus is 3; use a name in quotes"},
      {"when_full = 0",
       "when_full is 0; use quietest, oldest, refuse, virtualize or farthest, in quotes"},
  });
}

TEST_F(BadBank, AMisspellingGetsASuggestion) {
  expect_sound_errors({
      {"pitch_sprad = 0", "unknown key \"pitch_sprad\"; did you mean \"pitch_spread\"?"},
      {"volume = 0", "unknown key \"volume\"; did you mean \"volume_db\"?"},
      {"LOOP = true", "unknown key \"LOOP\"; did you mean \"loop\"?"},
      {"bus = 'sxf'", "unknown bus \"sxf\"; did you mean \"sfx\"?"},
      {"bus = 'weapons'", "unknown bus \"weapons\"; declare it with [bus.NAME]"},
      {"group = 'gun'\n[group.guns]", "unknown group \"gun\"; did you mean \"guns\"?"},
      {"when_full = 'virtualise'", "when_full is \"virtualise\"; did you mean \"virtualize\"?"},
  });
  expect_errors({
      {"[sounds.a]", "b.toml:1: unknown key \"sounds\"; did you mean \"sound\"?"},
      {"[group.g]\nx = 1",
       "b.toml:2: group \"g\": unknown key \"x\"; use max_instances or when_full"},
      {"bus.b.compressor.attack = 1",
       "b.toml:1: bus \"b\": compressor: unknown key \"attack\"; did you mean \"attack_ms\"?"},
  });
}

TEST_F(BadBank, NothingThatThrongCannotDoIsIgnored) {
  for (const char* line : {"files = ['tone.wav']", "layers = []", "[[event]]", "[[assign]]",
                           "[bus.music.duck]", "[track.a]", "[[cue]]"}) {
    const std::string error = error_of(std::string("[sound.s]\nfile = 'tone.wav'\n") + line);
    EXPECT_TRUE(error.starts_with("b.toml:3: ")) << line << ": " << error;
  }
}

TEST_F(BadBank, TheMixerMustBeOneThatThrongCanMake) {
  expect_errors({
      {"format = 2", "b.toml:1: format is 2; this version of Throng reads format 1"},
      {"mixer.channels = 4",
       "b.toml:1: mixer: channels is 4; use 1 for mono, 2 for stereo, 6 for 5.1 or 8 for 7.1"},
      {"mixer.max_streams = 0",
       "b.toml:1: mixer: max_streams is 0; use a whole number from 1 to 4096"},
      {"mixer.tick_frames = 100", "b.toml:1: mixer: tick_frames is 100; use a multiple of 32"},
      {"[mixer]\nmax_voices = 9\nmax_tracked = 8",
       "b.toml:3: mixer: max_tracked is 8; use at least max_voices, which is 9"},
  });
}

TEST_F(BadBank, TablesMustHaveTheRightShape) {
  expect_errors({
      {"mixer = 1", "b.toml:1: mixer is 1; use a table of keys"},
      {"[[sound]]", "b.toml:1: sound is a list; put the keys of each sound under [sound.NAME]"},
      {"[sound]\nfile = 'a.wav'",
       "b.toml:2: sound: file is \"a.wav\"; put the keys of each sound under [sound.NAME]"},
      {"[bus.'']", "b.toml:1: bus: the name is empty; put the keys of each bus under [bus.NAME]"},
      {"\n[sound.s]", "b.toml:2: sound \"s\": it has no file; add file = \"NAME.wav\""},
      {"bus.b.compressor = 4",
       "b.toml:1: bus \"b\": compressor is 4; use true, false or a table such as "
       "{ threshold_db = -20, ratio = 4 }"},
  });
}

TEST_F(BadBank, BusesMustFormATree) {
  expect_errors({
      {"[bus]\na.parent = 'b'\nb.parent = 'c'\nc.parent = 'sfx'\nsfx.parent = 'b'",
       "b.toml:3: bus \"b\": its parents form a cycle, b -> c -> sfx -> b; give one of them "
       "another parent"},
      {"bus.a.parent = 'a'",
       "b.toml:1: bus \"a\": its parents form a cycle, a -> a; give one of them another parent"},
      {"bus.a.parent = 'musik'",
       "b.toml:1: bus \"a\": unknown bus \"musik\"; did you mean \"music\"?"},
      {"bus.master.parent = 'sfx'",
       "b.toml:1: bus \"master\": it is the root, so remove its parent"},
  });
}

TEST_F(BadBank, AudioMustBeThereAndFitTheLoop) {
  expect_errors({
      {"sound.s.file = 'gone.wav'", "b.toml:1: sound \"s\": gone.wav: no such file"},
      {"sound.s.file = ''", "b.toml:1: sound \"s\": file is \"\"; use a path in quotes"},
      {R"(sound.s.file = "sfx\boom.wav")",
       "b.toml:1: sound \"s\": file is \"sfx?oom.wav\"; a backslash in double quotes starts an "
       "escape, so use / or single quotes"},
  });
  EXPECT_TRUE(
      error_of("sound.s.file = 'b.toml'").starts_with("b.toml:1: sound \"s\": b.toml: is not"));
  expect_sound_errors({
      {"loop_end = 4801", "loop_end is 4801, but the file has 4800 frames; use no more than that"},
      {"loop_start = 4800",
       "the loop from frame 4800 to 4800 is empty; loop_start must be less than loop_end"},
  });
}

TEST_F(BadBank, TimesMustFitTheFileAndTheLoop) {
  expect_sound_errors({
      {"start = 0.1", "start is 0.1, but the file is 0.1 s long; use a time within it, in seconds"},
      {"end = 4800", "end is 4800, but the file is 0.1 s long; use a time within it, in seconds"},
      {"end = 0", "end is 0, which leaves nothing to play; use a time after start, which is 0"},
      {"end = 0.02\nstart = 0.05",
       "end is 0.02, which leaves nothing to play; use a time after start, which is 0.05"},
      {"loop_start = 100\nstart = 0.05",
       "the loop from frame 100 to 4800 reaches past start, which is 0.05 s or frame 2400; move "
       "start or loop_start"},
      {"loop_end = 2401\nend = 0.05",
       "the loop from frame 0 to 2401 reaches past end, which is 0.05 s or frame 2400; move end or "
       "loop_end"},
      {"max_sample_rate = 8000\nstream = true",
       "a stream plays at its file's rate, which is 48000 Hz; remove max_sample_rate or stream"},
  });
  EXPECT_EQ(error_of("sound.s = { file = 'tone.wav', end = 0.105 }"), "") << "a rounded length";
}

TEST_F(BadBank, AFilesOwnLoopMustFitOnlyIfItIsUsed) {
  tag_loop("tone.wav", 1000, 4000);
  expect_sound_errors({
      {"end = 0.05\nloop = true",
       "the file's own loop from frame 1000 to 4000 reaches past end, which is 0.05 s or frame "
       "2400; move end, or set loop_end"},
      {"loop_start = 4500",
       "the loop from frame 4500 to 4000 is empty; loop_start must be less than loop_end, so set "
       "both to replace the file's own loop"},
  });
  EXPECT_EQ(error_of("sound.s = { file = 'tone.wav', end = 0.05 }"), "");
}

TEST_F(BadBank, EveryProblemIsListedInFileOrder) {
  EXPECT_EQ(error_of("[sound.z]\nfile = 'gone.wav'\nloop = 3\n[bus.b]\nparent = 'musik'\n"
                     "[sound.a]\nbus = 'uo'\nfile = 'gone.wav'\n"),
            "b.toml:2: sound \"z\": gone.wav: no such file\n"
            "b.toml:3: sound \"z\": loop is 3; use true or false, without quotes\n"
            "b.toml:5: bus \"b\": unknown bus \"musik\"; did you mean \"music\"?\n"
            "b.toml:7: sound \"a\": unknown bus \"uo\"; did you mean \"ui\"?\n"
            "b.toml:8: sound \"a\": gone.wav: no such file");
}

TEST_F(BadBank, TheFileMustBeToml) {
  for (const char* line : {"pitch = ", "[sound.a]", "[sound", "a = 'open", "a = '\xE9'", "[épée]",
                           "[.]", "[[=", "a = {,}", "a = [}", "a = 1,5", "a = \"x\\sfx\""}) {
    const std::string error = error_of(std::string("[sound.a]\n") + line + "\n");
    EXPECT_TRUE(error.starts_with("b.toml:2: not valid TOML: ")) << line << ": " << error;
  }
  EXPECT_TRUE(error_of("\n\nfile = \"C:\\Users\"\n").ends_with("use / or single quotes"));
  EXPECT_TRUE(error_of("# a\\b\n[sound.épée]").ends_with("in plain quotes"));
  const char* const not_text = ": is not UTF-8 text; use a TOML file, saved as UTF-8";
  EXPECT_EQ(error_of(std::string("\xFF\xFE#\0", 4)), std::string("b.toml") + not_text);
  EXPECT_EQ(load_bank("tone.wav").error().message, std::string("tone.wav") + not_text);
  EXPECT_EQ(load_bank("gone.toml").error().message, "gone.toml: no such file");
  EXPECT_TRUE(load_bank(".").error().message.starts_with(".: is a "));
}

TEST_F(BadBank, LimitsHoldBeforeParsing) {
  const std::string too_deep = "b.toml:2: keys or brackets are nested more than 32 deep";
  EXPECT_EQ(error_of("\n" + repeated("a.", 100'000) + "a = 1"), too_deep);
  EXPECT_EQ(error_of("\n[" + repeated("'a' . ", 100'000) + "a]"), too_deep);
  EXPECT_EQ(error_of("\na = " + repeated("[{a=", 100'000)), too_deep);
  EXPECT_EQ(error_of(repeated("a.b = 1\n", events::kMaxDottedKeys + 1)),
            "b.toml:100001: more than 100000 dotted keys; write tables under headers, such as "
            "[sound.shot]");
  EXPECT_EQ(error_of(std::string(events::kMaxDocumentBytes + 1, ' ')),
            "b.toml: is larger than 16 MiB, the limit for a TOML file");
}

TEST_F(BadBank, LimitsLookPastStringsAndComments) {
  const std::string noise = repeated(".[{", 40);
  for (const std::string& harmless :
       {"# it's " + noise, "a = '" + noise + "\\'", "a = \"\\\"" + noise + '"',
        "a = '''\n'" + noise + "''''", "a = \"\"\"\\\"\"\"\n" + noise + "\"\"\"",
        std::string("a = ''"), "a = [" + repeated("1.5, ", 40) + ']'}) {
    EXPECT_FALSE(events::find_excess(harmless)) << harmless;
    EXPECT_TRUE(events::find_excess(harmless + "\n" + repeated("a.", 40))) << harmless;
  }
}

TEST_F(BadBank, TooManyBusesAndProblemsAreCounted) {
  std::string buses;
  std::string sounds;
  for (int i = 0; i < 4091; ++i) {
    buses += "[bus.b" + std::to_string(i) + "]\n";
    sounds += "[sound.s" + std::to_string(i) + "]\n";
  }
  EXPECT_EQ(error_of(buses),
            "b.toml: there are 4097 buses with the standard ones; use at most 4096");
  EXPECT_TRUE(error_of(sounds).ends_with("\nand 3091 more"));
}

}  // namespace
}  // namespace throng::test
