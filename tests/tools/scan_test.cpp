#include "tests/tools/command.hpp"
#include "tools/text_file.hpp"

#include <throng/bank.hpp>

#include <regex>

namespace throng::test {
namespace {

namespace fs = std::filesystem;

/// It works on the folder "audio", whose bank is audio/bank.toml.
class Scan : public Command {
 protected:
  Scan() { fs::create_directory("audio"); }

  /// Clips of different lengths have different content.
  void add(const std::string& name, std::size_t frames) const {
    write_clip(path(name), Samples(frames, 0.25f));
  }
  static void move(const std::string& from, const std::string& to) {
    fs::create_directories(path(to).parent_path());
    fs::rename(path(from), path(to));
  }
  static fs::path path(const std::string& name) {
    return "audio" / fs::path(std::u8string(name.begin(), name.end()));
  }

  Exit scan(const std::string& options = "") const {
    Exit exit = throng("scan audio " + options);
    EXPECT_EQ(exit.status, 0) << exit.err;
    return exit;
  }
  void scan_bank(const std::string& text) const {
    folder.write(kBank, text);
    scan();
  }
  /// With H for each hash.
  static std::string bank() {
    return std::regex_replace(read_file(kBank), std::regex("\"[0-9a-f]{16}\""), "H");
  }
  static void edit(const std::string& from, const std::string& to) {
    std::string text = read_file(kBank);
    std::ofstream(kBank, std::ios::binary) << text.replace(text.find(from), from.size(), to);
  }

  static constexpr const char* kBank = "audio/bank.toml";
};

TEST_F(Scan, MakesTheBankThatTheManualShows) {
  add("guns/shot.wav", 100);
  write_clip("audio/theme.WAV", Samples(21 * 8000), 8000);
  folder.write("audio/notes.txt", "not audio");
  folder.write("audio/._shot.wav", "from a Mac");
  add(".trash/old.wav", 5);

  const Exit exit = scan();
  EXPECT_EQ(
      exit.out,
      "add sound \"guns/shot\": guns/shot.wav\n"
      "add sound \"theme\": theme.WAV, streamed\n"
      "audio/bank.toml: written, 2 sounds; 2 added, 0 moved, 0 hashed, 0 files missing or bad\n");
  EXPECT_EQ(exit.err, "");
  EXPECT_EQ(read_file(kBank), read_file(kSourceDir / "tests/tools/scanned.toml"));
  EXPECT_EQ(throng("check audio/bank.toml").status, 0);
}

TEST_F(Scan, WritesNothingInADryRunOrIfNothingHasChanged) {
  add("a.wav", 1);
  EXPECT_TRUE(contains(scan("--dry-run").out, "not written (dry run), 1 sound; 1 added"));
  EXPECT_FALSE(fs::exists(kBank));
  scan();
  const auto long_ago = fs::last_write_time(kBank) - std::chrono::hours(1);
  fs::last_write_time(kBank, long_ago);
  EXPECT_TRUE(scan().out.starts_with("audio/bank.toml: unchanged"));
  EXPECT_TRUE(fs::last_write_time(kBank) == long_ago);
}

TEST_F(Scan, KeepsSettingsCommentsOrderAndLineEndings) {
  add("z.wav", 1);
  add("old/a.wav", 2);
  scan_bank(
      "\xEF\xBB\xBF# Guns\r\n[sound.zap]\r\n\tfile   = 'z.wav'  # take 3\r\n\tvolume_db = -3.50\r\n"
      "\r\n[sound.boom]\r\nfile = 'old\\a.wav'\r\n\r\n# Mix\r\n[bus.sfx]\r\nvolume_db = -1 # end");
  move("z.wav", "lasers/pew.wav");
  add("new.wav", 3);
  EXPECT_TRUE(contains(scan().out, "move sound \"zap\": z.wav -> lasers/pew.wav\n"));
  EXPECT_EQ(bank(),
            "\xEF\xBB\xBF# Guns\r\n[sound.zap]\r\n\tfile   = 'lasers/pew.wav'  # take 3\r\n"
            "\thash = H\r\n\tvolume_db = -3.50\r\n\r\n[sound.boom]\r\nfile = 'old\\a.wav'\r\n"
            "hash = H\r\n\r\n[sound.new]\r\nfile = \"new.wav\"\r\nhash = H\r\n\r\n# Mix\r\n"
            "[bus.sfx]\r\nvolume_db = -1 # end");
}

TEST_F(Scan, FollowsFilesInListsAndInEverySoundThatUsesThem) {
  add("a.wav", 1);
  add("b.wav", 2);
  add("c.wav", 3);
  scan_bank(
      "sound.x.files = [\n  'a.wav', # soft\n  'b.wav', # hard\n]\n"
      "sound.y = { file = './b.wav', pitch = 2 }\nsound.z.file = 'c.wav'\n");
  move("b.wav", "steps/hard.wav");
  // The designer lengthens the list before the next scan.
  edit("  'a.wav'", "  'c.wav',\n  'a.wav'");
  scan();
  EXPECT_EQ(bank(),
            "sound.x.files = [\n  'c.wav',\n  'a.wav', # soft\n  'steps/hard.wav', # hard\n]\n"
            "sound.x.hash = [H, H, H]\nsound.y = { file = 'steps/hard.wav', hash = H, pitch = 2 }\n"
            "sound.z.file = 'c.wav'\nsound.z.hash = H\n");
  EXPECT_EQ(throng("check audio/bank.toml").status, 0);
}

TEST_F(Scan, FollowsFilesThatHaveSwappedNamesButNotADesignerWhoSwapsThem) {
  add("a.wav", 1);
  add("b.wav", 2);
  scan_bank("sound.x.file = 'a.wav'\nsound.y.file = 'b.wav'\n");
  const std::string first = bank();
  move("a.wav", "t.wav");
  move("b.wav", "a.wav");
  move("t.wav", "b.wav");
  scan();
  EXPECT_EQ(bank(),
            "sound.x.file = 'b.wav'\nsound.x.hash = H\nsound.y.file = 'a.wav'\nsound.y.hash = H\n");
  edit("x.file = 'b", "x.file = 'a");
  edit("y.file = 'a", "y.file = 'b");
  scan();
  EXPECT_EQ(bank(), first);
}

TEST_F(Scan, StaysWithAnEditedFileAndFollowsItLater) {
  add("a.wav", 1);
  scan();
  move("a.wav", "backup.wav");
  add("a.wav", 2);
  EXPECT_TRUE(scan().out.starts_with("hash sound \"a\": a.wav\nadd sound \"backup\""));
  move("a.wav", "b.wav");
  EXPECT_TRUE(scan().out.starts_with("move sound \"a\": a.wav -> b.wav\n"));
}

TEST_F(Scan, TellsDuplicatesApartByName) {
  add("a.wav", 1);
  add("b.wav", 1);
  scan();
  move("a.wav", "2/a.wav");
  move("b.wav", "1/b.wav");
  EXPECT_TRUE(scan().out.starts_with(
      "move sound \"a\": a.wav -> 2/a.wav\nmove sound \"b\": b.wav -> 1/b.wav\n"));
  fs::remove("audio/1/b.wav");
  EXPECT_TRUE(scan().out.starts_with("move sound \"b\": 1/b.wav -> 2/a.wav\n"));
}

TEST_F(Scan, KeepsTheSoundOfAMissingFileUntilItIsBack) {
  add("a.wav", 1);
  scan();
  const std::string before = read_file(kBank);
  move("a.wav", "../away.wav");
  folder.write("audio/cut.ogg", "OggS");
  const Exit exit = scan();
  EXPECT_TRUE(exit.err.starts_with("audio/bank.toml:4: warning: sound \"a\": ")) << exit.err;
  EXPECT_TRUE(contains(exit.err, "cut.ogg") && contains(exit.out, "2 files missing or bad"));
  EXPECT_EQ(read_file(kBank), before);
  move("../away.wav", "back.wav");
  EXPECT_TRUE(scan().out.starts_with("move sound \"a\": a.wav -> back.wav\n"));
}

TEST_F(Scan, GivesEveryFileANameOfItsOwn) {
  add("a.wav", 1);
  add("a.wave", 2);
  scan_bank("[sound.a]\nfile = '../tone.wav'\n[sound.'a.wav']\nfile = '../flat.wav'\n");
  EXPECT_TRUE(contains(bank(), "[sound.\"a.wav-2\"]\nfile = \"a.wav\"")) << bank();
  EXPECT_TRUE(contains(bank(), "[sound.\"a.wave\"]\nfile = \"a.wave\""));
}

TEST_F(Scan, WritesPathsFromABankInAnotherFolder) {
  add("a.wav", 1);
  fs::create_directory("banks");
  scan("-o banks/game.toml");
  EXPECT_TRUE(contains(read_file("banks/game.toml"), "[sound.a]\nfile = \"../audio/a.wav\"\n"));
}

TEST_F(Scan, LeavesABankWithAMistakeAsItIs) {
  add("a.wav", 1);
  for (const auto& [text, error] : std::initializer_list<BadFile>{
           {"# mine\n[sound.a\n", "audio/bank.toml:2: not valid TOML"},
           {"[sound.a]\nfiel = 'a.wav'", "audio/bank.toml:2: sound \"a\": unknown key \"fiel\""},
           {"sound = 3", "audio/bank.toml:1: sound is 3"},
           {"sound.a = { file = 'a.wav', hash = 3 }", "audio/bank.toml:1: sound \"a\": hash is 3"},
           {"format = 2", "audio/bank.toml:1: format is 2"}}) {
    folder.write(kBank, text);
    const Exit exit = throng("scan audio");
    EXPECT_EQ(exit.status, 1);
    EXPECT_TRUE(exit.err.starts_with(error)) << exit.err;
    EXPECT_EQ(read_file(kBank), text);
  }
  EXPECT_TRUE(throng("scan gone").err.starts_with("gone: cannot be scanned"));
  EXPECT_TRUE(throng("scan tone.wav").err.starts_with("tone.wav: cannot be scanned"));
  EXPECT_TRUE(throng("scan audio -o tone.wav").err.starts_with("tone.wav: is not UTF-8 text"));
}

TEST_F(Scan, DoesNotOverwriteWhatAnEditorSavesMeanwhile) {
  folder.write(kBank, "# first");
  const Result<tools::TextFile> file = tools::TextFile::read(kBank);
  folder.write(kBank, "# the designer's");
  EXPECT_TRUE(contains(file->replace("# ours").error().message, "saved by another program"));
  EXPECT_EQ(read_file(kBank), "# the designer's");
  EXPECT_EQ(std::distance(fs::directory_iterator("audio"), {}), 1);
}

#ifdef __linux__  // Other systems forbid some of these names, or links.

TEST_F(Scan, KeepsOddNamesAsText) {
  const std::vector<std::string> names{"it's \"on\"", "x\"] [mixer] #",     "'''",    "a.b = 1",
                                       " 爆発 、é",   "🎧\u2028\u0085\x7F", "$(x) %s"};
  std::size_t frames = 0;
  for (const std::string& name : names) add(name + ".wav", ++frames);
  for (const char* name : {"two\nlines.wav", "back\\slash.wav", "caf\xE9.wav"}) {
    fs::copy_file("tone.wav", fs::path("audio") / name);
  }
  const Exit exit = scan();
  EXPECT_EQ(std::ranges::count(exit.err, '\n'), 3) << exit.err;
  EXPECT_TRUE(contains(exit.err, "\"two?lines.wav\" is left out"));

  for (const std::string& name : names) move(name + ".wav", name + "/\"'.wav");
  EXPECT_TRUE(contains(scan().out, "7 sounds; 0 added, 7 moved"));
  Mixer mixer;
  ASSERT_TRUE(load_bank(kBank)->add_to(mixer));
  for (const std::string& name : names) EXPECT_TRUE(mixer.find_sound(name)) << name;
}

TEST_F(Scan, TakesEachFileOnceThroughLinks) {
  add("real/a.wav", 1);
  write_clip("library/b.wav", Samples(2));
  fs::create_directory_symlink("real", "audio/alias");
  fs::create_directory_symlink("..", "audio/up");
  fs::create_directory_symlink("../library", "audio/shared");
  fs::create_symlink("real/a.wav", "audio/a.wav");
  EXPECT_TRUE(scan().out.starts_with(
      "add sound \"real/a\": real/a.wav\nadd sound \"shared/b\": shared/b.wav\naudio/bank.toml"));
}

#endif

}  // namespace
}  // namespace throng::test
