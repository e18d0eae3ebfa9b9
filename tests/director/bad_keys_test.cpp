#include "tests/events/bank_folder.hpp"

#include <throng/bank.hpp>

namespace throng::test {
namespace {

class BadKeys : public InBankFolder {
 protected:
  /// The text follows one line, which declares the sound "t" and lasts 0.1 s.
  std::string error_of(const std::string& text) const {
    folder.write("b.toml", "sound.t.file = 'tone.wav'\n" + text);
    return load_bank("b.toml").error().message;
  }
  void expect_errors(std::initializer_list<BadFile> files) const {
    for (const BadFile& file : files)
      EXPECT_EQ(error_of(file.text), std::string("b.toml:") + file.error);
  }
};

std::string list_of(const std::string& item, int count) {
  std::string list;
  for (int i = 0; i < count; ++i) list += item + ", ";
  return '[' + list + ']';
}

TEST_F(BadKeys, OfFiles) {
  expect_errors({
      {"sound.s.files = []",
       R"(2: sound "s": files is []; use a list of paths, such as ["a.wav", "b.wav"])"},
      {"sound.s.files = ['tone.wav',\n3]",
       R"(3: sound "s": one of its files: it is 3; use a path in quotes)"},
      {"sound.s.files = ['tone.wav',\n'gone.wav']", R"(3: sound "s": gone.wav: no such file)"},
      {"sound.s.file = ['tone.wav']", R"(2: sound "s": file is a list; use files for several)"},
      {"sound.t.files = ['tone.wav']", R"(2: sound "t": it has both file and files; use one)"},
      {"sound.t.volume_spread_db = -1",
       R"(2: sound "t": volume_spread_db is -1; use a number from 0 to 48)"},
      {"sound.t.load_group = 1", R"(2: sound "t": load_group is 1; use a name in quotes)"},
  });
}

TEST_F(BadKeys, OfLayers) {
  expect_errors({
      {"sound.s.layers = []", R"(2: sound "s": layers is []; add one, such as { sound = "shot" })"},
      {"sound.s.layers = ['t']",
       R"(2: sound "s": layers is a list; use a table such as { sound = "shot" }, or a list of them)"},
      {"sound.s.layers = [\n{ when = [] }]",
       R"(3: sound "s": layer: it has no sound; add sound = "NAME")"},
      {"sound.s.layers = [\n{ sound = 'tt' }]",
       R"(3: sound "s": layer: unknown sound "tt"; did you mean "t"?)"},
      {"sound.s.layers = [{ sound = 't', when = 'x' }]",
       R"(2: sound "s": layer: when is "x"; use a list of names in quotes, such as ["gui", "button"])"},
      {"sound.s.layers = [{ sound = 't', distance = [9, 1] }]",
       R"(2: sound "s": layer: distance is [9, 1]; put the distances in rising order)"},
      {"sound.s.layers = [{ sound = 't' }]\nsound.s.stream = true",
       R"(3: sound "s": stream is about a file; move it to the sounds in its layers)"},
      {"sound.s.layers = [{ sound = 't' }]\nsound.s.start = 2",
       R"(3: sound "s": tone.wav would play from 2 to 0.1 s, which is nothing; use a start before its end)"},
      {"sound.s.layers = [{ sound = 's' }]",
       R"(2: sound "s": its layers form a cycle, "s" -> "s"; a sound cannot be made of itself)"},
      {"sound.a.layers = [{ sound = 'b' }]\nsound.b.layers = [{ sound = 'c' }]\n"
       "sound.c.layers = [{ sound = 't' },\n{ sound = 'a' }]",
       R"(5: sound "c": its layers form a cycle, "c" -> "a" -> "b" -> "c"; a sound cannot be made of itself)"},
  });
}

TEST_F(BadKeys, LayersThatDoubleAreRefusedAtTheLimit) {
  std::string text = "sound.s0.file = 'tone.wav'\n";
  for (int i = 1; i < 200; ++i) {
    const std::string part = "{ sound = 's" + std::to_string(i - 1) + "' }";
    text += "sound.s" + std::to_string(i) + ".layers = " + list_of(part, 2) + '\n';
  }
  EXPECT_EQ(error_of(text), R"(b.toml:8: sound "s6": it comes to 64 layers; use at most 32)");
  EXPECT_EQ(error_of("sound.s.layers = " + list_of("{ sound = 't' }", 33)),
            R"(b.toml:2: sound "s": it has 33 layers; use at most 32)");
}

TEST_F(BadKeys, UsesOfFilesHaveALimit) {
  std::string text = "sound.many.files = " + list_of("'tone.wav'", 1024) + '\n';
  for (int i = 0; i < 40; ++i) {
    text += "sound.s" + std::to_string(i) + ".layers = " + list_of("{ sound = 'many' }", 32) + '\n';
  }
  EXPECT_EQ(error_of(text),
            "b.toml: its sounds, layers and events use files more than 1000000 "
            "times in all; split the bank");
}

TEST_F(BadKeys, OfCurves) {
  expect_errors({
      {"parameter.rpm = {}\nsound.t.curves = [{ parameter = 'rmp', gain = [[0, 1]], pitch = [[0, "
       "1]] }]",
       R"(3: sound "t": curve: unknown parameter "rmp"; did you mean "rpm"?)"},
      {"sound.t.curves = [{ gain = [[0, 1]] }]",
       R"(2: sound "t": curve: it has no parameter; add parameter = "NAME")"},
      {"sound.t.curves = [{ parameter = 'p' }]",
       R"(2: sound "t": curve: it drives nothing; add volume_db, gain, pitch, lowpass_hz or highpass_hz)"},
      {"sound.t.curves = [{ parameter = 'p', gain = [0, 1] }]",
       R"(2: sound "t": curve: gain is [0, 1]; use a list of [parameter, gain] points)"},
      {"sound.t.curves = [{ parameter = 'p', gain = [[0, 2]] }]",
       R"(2: sound "t": curve: a point of gain: it is [0, 2]; use a gain from 0 to 1)"},
      {"sound.t.curves = [{ parameter = 'p', gain = [[5, 1], [5, 0]] }]",
       R"(2: sound "t": curve: a point of gain: it is [5, 0]; use a parameter above that of the point before)"},
  });
  EXPECT_EQ(error_of("parameter.p = {}\nsound.t.curves = " +
                     list_of("{ parameter = 'p', gain = [[0, 1]], pitch = [[0, 1]] }", 9)),
            R"(b.toml:1: sound "t": it comes to 18 curves; use at most 16 on one layer)");
}

TEST_F(BadKeys, OfEventsAndAssignments) {
  expect_errors({
      {"event.e.sound = 'tt'", R"(2: event "e": unknown sound "tt"; did you mean "t"?)"},
      {"event.e.tags = [1]",
       R"(2: event "e": tags is [1]; use a list of names in quotes, such as ["gui", "button"])"},
      {"event.e.silent = 1", R"(2: event "e": silent is 1; use true or false, without quotes)"},
      {"event.e.stop = 'ee'", R"(2: event "e": unknown event "ee"; did you mean "e"?)"},
      {"event.s.sound = 't'\nevent.e.stop = 's'",
       R"(3: event "e": it stops event "s", which does not loop; give that event loop = true)"},
      {"event.e.fade = 1",
       R"(2: event "e": fade is for an event that stops a loop; add stop = "EVENT", or use fade_in)"},
      {"event.e.sound = 't'\nevent.e.min_distance = 200",
       R"(3: event "e": it would be heard from a min_distance of 200 to a max_distance of 100; set a max_distance above min_distance)"},
      {"[[assign]]\nsound = 't'",
       R"(2: assign: it has no tags; add tags = ["NAME"], or tags = [] for every event)"},
      {"[[assign]]\ntags = []",
       R"(2: assign: it has no sound; add sound = "NAME", or silent = true)"},
      {"[[assign]]\ntags = []\nsound = 'tt'",
       R"(4: assign: unknown sound "tt"; did you mean "t"?)"},
      {"event = { a = {}, b = {} }\n[[assign]]\ntags = []\nsound = 't'\nstart = 5",
       R"(6: event "a": tone.wav would play from 5 to 0.1 s, which is nothing; use a start before its end)"},
  });
  EXPECT_TRUE(
      error_of("[event.gui.ok]")
          .starts_with(
              R"(b.toml:2: event "gui": unknown key "ok"; put a name with a dot in quotes, or use tags)"));
}

}  // namespace
}  // namespace throng::test
