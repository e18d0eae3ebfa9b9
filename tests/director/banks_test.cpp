#include "tests/assets/own_parts.hpp"
#include "tests/director/directed.hpp"

namespace throng::test {
namespace {

using Banks = Directed;

const std::string kGroups = R"(
  sound.always.file = "a.wav"
  sound.menu = { file = "b.wav", load_group = "menu" }
  sound.level = { file = "c.wav", load_group = "level" }
  event.always.sound = "always"
  event.menu.sound = "menu"
  event.level.sound = "level"
  event.hum = { sound = "level", loop = true })";

Result<void> run_example(Director& director) {
  const auto bank = director.load("game.toml", {.load_groups = {{"menu"}}});
  if (!bank) return bank.error();
  // The player starts the game.
  if (const auto loaded = director.load_group("level"); !loaded) return loaded.error();
  director.unload_group("menu");
  return {};
}

TEST_F(Banks, TheManualsExampleChangesGroups) {
  write_bank(kGroups, "game.toml");
  ASSERT_TRUE(run_example(director));
  EXPECT_NEAR(level_of("always"), 0.1, kClose);
  EXPECT_NEAR(level_of("level"), 0.4, kClose);
  EXPECT_EQ(level_of("menu"), 0);
  EXPECT_EQ(last_fate(), Fate::not_loaded);
  EXPECT_FALSE(mixer.find_sound("menu"));
}

TEST_F(Banks, OnlyTheFilesOfALoadedGroupAreRead) {
  write_bank(kGroups);
  std::map<std::filesystem::path, std::shared_ptr<PackEntry>> pack;
  for (const char* name : {"bank.toml", "a.wav", "b.wav", "c.wav"}) {
    pack[name] = std::make_shared<PackEntry>(read_file(name));
  }
  const auto find = [&](const std::filesystem::path& path) { return AudioSource(pack.at(path)); };
  ASSERT_TRUE(director.load("bank.toml", {.find_file = find, .load_groups = {{"menu"}}}));
  EXPECT_EQ(pack["c.wav"]->opens, 0);
  ASSERT_TRUE(director.load_group("level"));
  ASSERT_TRUE(director.load_group("level"));
  for (const auto& [name, entry] : pack) EXPECT_EQ(entry->opens, 1) << name;

  director.unload_group("level");
  ASSERT_TRUE(director.load_group("level"));
  EXPECT_EQ(pack["c.wav"]->opens, 2);
}

TEST_F(Banks, AGroupThatCannotLoadChangesNothing) {
  load(kGroups, "bank.toml", {.load_groups = {{"menu"}}});
  std::filesystem::rename("c.wav", "away.wav");
  EXPECT_EQ(director.load_group("level").error().message,
            R"(bank.toml:4: sound "level": c.wav: no such file)");
  EXPECT_EQ(director.load_group("levl").error().message,
            R"(no loaded bank has the load group "levl"; did you mean "level"?)");
  EXPECT_EQ(
      director.load("bank.toml", {.load_groups = {{"mneu"}}}).error().message,
      R"(bank.toml: the game asks for load group "mneu", which no sound is in; did you mean "menu"?)");
  EXPECT_NEAR(level_of("menu"), 0.2, kClose);

  std::filesystem::rename("away.wav", "c.wav");
  write_bank("broken = ");
  std::filesystem::current_path(folder.path().parent_path());
  ASSERT_TRUE(director.load_group("level"));
  EXPECT_NEAR(level_of("level"), 0.4, kClose);
}

TEST_F(Banks, UnloadingEndsLoopsAndLetsOneShotsRingOut) {
  const BankId bank = load(kGroups);
  const Voice loop = director.post("hum");
  const Voice shot = director.post("menu");
  mixer.ticks(4);
  director.unload(bank);
  director.unload(bank);
  EXPECT_FALSE(director.post("menu"));
  EXPECT_FALSE(director.bank(bank));
  const Samples heard = mixer.left(kRate);
  EXPECT_LT(largest_step(std::span(heard).first(kRate / 2)), kNoClick);
  EXPECT_NEAR(heard[kRate / 2], 0.2, kClose);
  EXPECT_EQ(mixer.fate(loop), "stopped requested");
  EXPECT_EQ(mixer.fate(shot), "finished end_of_clip");
}

TEST_F(Banks, TheNewestHidesTheNamesOfOthersUntilItGoes) {
  load("sound.s.file = 'a.wav'\nevent.e.sound = 's'\nevent.old.sound = 's'", "old.toml");
  const BankId newer = load("sound.s.file = 'b.wav'\nevent.e.sound = 's'", "new.toml");
  edit("sound.s.file = 'c.wav'\nevent.e.sound = 's'\nevent.old.sound = 's'", "old.toml");
  EXPECT_NEAR(level_of("e"), 0.2, kClose);
  EXPECT_NEAR(level_of_sound("s"), 0.2, kClose);
  EXPECT_NEAR(level_of("old"), 0.4, kClose);
  director.unload(newer);
  EXPECT_NEAR(level_of("e"), 0.4, kClose);
  EXPECT_NEAR(level_of_sound("s"), 0.4, kClose);
}

TEST_F(Banks, OneThatDoesNotFitTheMixerIsNotAdded) {
  Rig small({.max_buses = 7});
  Director own(small);
  write_bank(kSounds + "event.e.sound = 'a'\nbus = { x = {}, y = {} }");
  EXPECT_FALSE(own.load("bank.toml"));
  EXPECT_FALSE(small.find_bus("x") || small.find_sound("a") || own.post("e"));
}

TEST_F(Banks, ADirectorMayGoWhileTheMixerPlaysOn) {
  write_bank(kGroups);
  auto own = std::make_unique<Director>(mixer);
  ASSERT_TRUE(own->load("bank.toml"));
  own->post("menu");
  own->post("hum");
  mixer.ticks();
  own.reset();
  EXPECT_NEAR(mixer.left(kRate / 2).back(), 0.2, kClose);
  EXPECT_FALSE(mixer.find_sound("menu"));
}

}  // namespace
}  // namespace throng::test
