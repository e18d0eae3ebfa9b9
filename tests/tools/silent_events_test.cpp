#include "tests/tools/command.hpp"

namespace throng::test {
namespace {

using Check = Command;

constexpr const char* kBank = R"(sound.click.file = 'tone.wav'
assign = [{ tags = ['gui'], sound = 'click' }]
[event]
ok = { tags = ['gui'] }
off = { silent = true }
"door.open" = { tags = ['door'] }
direct = { sound = 'click' }
)";

TEST_F(Check, ListsEventsWithNoSoundAndSucceeds) {
  folder.write("game.toml", kBank);
  const Exit exit = throng("check game.toml");
  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(exit.err,
            "game.toml:6: warning: event \"door.open\" has no sound; give it one, assign one to "
            "its tags, or set silent = true\n");
  EXPECT_EQ(exit.out, "game.toml: ok, 1 sound from 1 file, 4 events, 1 with no sound\n");
}

TEST_F(Check, ListsABadTimeBesideAMissingFile) {
  folder.write("game.toml",
               "sound = { a.file = 'tone.wav', b.file = 'gone.wav' }\nevent.e = { sound = 'a', "
               "start = 100 }");
  const std::string problems = throng("check game.toml").err;
  EXPECT_TRUE(contains(problems, "game.toml:1: ") && contains(problems, "game.toml:2: "))
      << problems;
}

TEST_F(Check, WarnsOfAMusicTagThatNoTrackHas) {
  folder.write(
      "game.toml",
      "sound.a.file = 'tone.wav'\ntrack.a.tags = ['fight']\n[music_tag.fight]\n[music_tag.figth]");
  EXPECT_EQ(throng("check game.toml").err,
            "game.toml:4: warning: music tag \"figth\" is on no track of this bank\n");
}

TEST_F(Check, ListsThemBesideEveryProblem) {
  folder.write("game.toml", std::string(kBank) + "typo = { sound = 'clik' }\nbell = {}\n" +
                                "[sound.gone]\nfile = 'gone.wav'\nvolume_db = 'loud'\n");
  const Exit exit = throng("check game.toml");
  EXPECT_EQ(exit.status, 1);
  std::istringstream lines(exit.err);
  std::string starts;
  for (std::string line; std::getline(lines, line);) starts += line.substr(10, line.find('"') - 10);
  EXPECT_EQ(starts, "6: warning: event 9: warning: event 8: event 11: sound 12: sound ");
}

TEST_F(Check, WarnsOfATieBetweenAssignments) {
  folder.write("game.toml",
               "event.e.tags = ['a', 'b']\nsound.s.file = 'tone.wav'\n"
               "assign = [{ tags = ['a'], sound = 's' }, { tags = ['b'], silent = true }]\n");
  const Exit exit = throng("check game.toml");
  EXPECT_EQ(exit.status, 0);
  EXPECT_TRUE(contains(exit.err, "event \"e\" fits several assignments equally well")) << exit.err;
}

}  // namespace
}  // namespace throng::test
