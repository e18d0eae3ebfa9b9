#include "tests/director/directed.hpp"

namespace throng::test {
namespace {

class Reload : public Directed {
 protected:
  /// The left side around a change. The hum is at its peak when that comes.
  template <class Change>
  Samples listen_across(Change change) {
    do mixer.ticks();
    while (mixer.now() % 480 != 128);
    Samples heard = mixer.left(15 * kTick);
    change();
    const Samples after = mixer.left(kRate / 2);
    heard.insert(heard.end(), after.begin(), after.end());
    return heard;
  }

  Clip clip_of(std::string_view sound) {
    return mixer.clip_of(mixer.play(mixer.find_sound(sound)));
  }
};

double final_peak(const Samples& heard) { return peak(std::span(heard).last(4800)); }

std::string hum_bank(const std::string& sound_keys = "", const std::string& rest = "") {
  return "[event.e]\nsound = 'hum'\nloop = true\n" + rest + "\n[sound.hum]\nfile = 'hum.wav'\n" +
         sound_keys;
}

TEST_F(Reload, ALoopFollowsEachEditWithoutAClick) {
  load(hum_bank());
  const Voice voice = director.post("e");
  const std::pair<std::string, double> edits[] = {
      {hum_bank("volume_db = -20"), 0.05},
      {hum_bank("", "volume_db = -6.0206\npitch = 1.5"), 0.25},
      {hum_bank("bus = 'new'", "[bus.new]\nvolume_db = -20"), 0.05},
      {hum_bank("bus = 'new'", "[bus.new]"), 0.5},
      {hum_bank("max_instances = 2\ngroup = 'g'", "[group.g]\nmax_instances = 1"), 0.5},
      {"event.e = { sound = 'b', loop = true }\nsound.b.file = 'b.wav'", 0.2},
      {hum_bank(), 0.5}};
  for (const auto& step : edits) {
    const Samples heard = listen_across([&] { edit(step.first); });
    EXPECT_LT(largest_step(heard), kNoClick) << step.first;
    EXPECT_NEAR(final_peak(heard), step.second, 0.005) << step.first;
    EXPECT_EQ(director.post("e"), voice);
  }
}

TEST_F(Reload, AnEditedAudioFileIsHeardWithoutAClick) {
  for (const char* keys : {"", "stream = true", "max_sample_rate = 24000"}) {
    mixer.waits = true;
    write_stereo("hum.wav", sine(100, 0.5, kRate));
    const BankId bank = load(hum_bank(keys));
    const Voice voice = director.post("e");
    const Samples heard = listen_across([&] {
      write_stereo("hum.wav", sine(100, -0.25, kRate));
      ASSERT_TRUE(director.reload(bank));
    });
    EXPECT_LT(largest_step(heard), kNoClick) << keys;
    EXPECT_NEAR(final_peak(heard), 0.25, 0.005) << keys;
    EXPECT_TRUE(mixer.is_playing(voice)) << keys;
    director.unload(bank);
    mixer.ticks(30);
  }
}

TEST_F(Reload, AStreamComesBackAfterASlowExportEvenIfTheTextIsBroken) {
  mixer.waits = true;
  write_stereo("hum.wav", sine(100, 0.5, 4 * kRate));
  load(hum_bank("stream = true"));
  director.watch({}, 1h);
  const Voice voice = director.post("e");
  const Samples heard = listen_across([&] { folder.write("hum.wav", "RIFF"); });
  EXPECT_LT(largest_step(heard), kNoClick);
  EXPECT_EQ(final_peak(mixer.left(kRate)), 0);
  write_stereo("hum.wav", sine(100, 0.25, 4 * kRate));
  write_bank("[sound");
  EXPECT_FALSE(director.reload());
  EXPECT_NEAR(final_peak(mixer.left(kRate / 2)), 0.25, 0.005);
  EXPECT_EQ(mixer.info(voice).frame, mixer.now() % (4 * kRate));

  director.stop_watching();
  folder.write("hum.wav", "RIFF");
  mixer.left(kRate);
  EXPECT_EQ(mixer.fate(voice), "stopped stream_failed");
}

TEST_F(Reload, AGroupThatAnEditAddsIsLoadedIfAllOthersAre) {
  const std::string bank = "sound.a = { file = 'a.wav', load_group = 'old' }\n";
  load(bank);
  director.unload_group("old");
  ASSERT_TRUE(director.load_group("old"));
  edit(bank + "sound.b = { file = 'b.wav', load_group = 'new' }");
  EXPECT_TRUE(mixer.find_sound("b"));
}

TEST_F(Reload, WhatHasNotChangedIsNotTouched) {
  const std::string mix = "[bus.sfx]\neffects = [{ type = 'reverb' }]\n";
  const auto render = [&](bool reloads) {
    Rig own;
    Director its(own);
    write_bank(hum_bank("", mix));
    EXPECT_TRUE(its.load("bank.toml"));
    its.post("e");
    own.set_volume_db(Bus::sfx, -12, 1s);
    own.ticks(40);
    write_bank("# moved\n" + hum_bank("hash = '12'\n[sound.a]\nfile = 'a.wav'", mix));
    EXPECT_TRUE(!reloads || its.reload());
    return own.both(kRate / 2);
  };
  EXPECT_EQ(largest_difference(render(false), render(true)), 0);
}

TEST_F(Reload, OnlyChangedFilesAreDecodedAgain) {
  const std::string small = "sound.small = { file = 'c.wav', max_sample_rate = 8000";
  load("sound.a.file = 'a.wav'\nsound.b.file = 'b.wav'\n" + small + " }");
  const Sound handle = mixer.find_sound("b");
  const std::array before{clip_of("a"), clip_of("b"), clip_of("small")};
  write_steady("b.wav", 0.3f);
  edit("sound.renamed.file = './a.wav'\nsound.b.file = 'b.wav'\n" + small + ", pitch = 2 }");
  EXPECT_EQ(clip_of("renamed"), before[0]);
  EXPECT_NE(clip_of("b"), before[1]);
  EXPECT_EQ(clip_of("small"), before[2]);
  EXPECT_EQ(mixer.find_sound("b"), handle);
  EXPECT_FALSE(mixer.find_sound("a"));
}

TEST_F(Reload, AnEditReachesEveryEventAndSoundThatDependsOnIt) {
  const auto bank = [](const std::string& assigned, const std::string& volume,
                       const std::string& rpm) {
    return kSounds + "event.x.tags = ['t']\nevent.y = { tags = ['t'], start = 0.1 }\n" +
           "assign = [{ tags = ['t'], sound = '" + assigned +
           "' }]\nparameter.rpm.default = " + rpm +
           "\nsound.whole.layers = [{ sound = 'part' }]\n[sound.part]\nfile = 'c.wav'\n" +
           "curves = { parameter = 'rpm', gain = [[0, 1], [1, 0]] }\nvolume_db = " + volume;
  };
  load(bank("a", "0", "0"));
  edit(bank("b", "-20", "0"));
  EXPECT_NEAR(level_of("x"), 0.2, kClose);
  EXPECT_NEAR(level_of("y"), 0.2, kClose);
  EXPECT_NEAR(level_of_sound("whole"), 0.04, kClose);
  edit(bank("b", "-20", "1"));
  EXPECT_EQ(level_of_sound("whole"), 0);
}

TEST_F(Reload, ABrokenEditLeavesTheLastGoodBank) {
  const BankId bank = load(hum_bank());
  director.post("e");
  std::string buses;
  for (int i = 0; i < 300; ++i) buses += "[bus.b" + std::to_string(i) + "]\n";
  const std::pair<std::string, std::string> edits[] = {
      {hum_bank("volume_db ="), "bank.toml:7: not valid TOML"},
      {"", "bank.toml: is empty"},
      {hum_bank("volume_db = -20\nbus = 'nowhere'"), R"(bank.toml:8: sound "hum": unknown bus)"},
      {hum_bank("volume_db = -20\n[sound.x]\nfile = 'x.wav'"),
       R"(bank.toml:9: sound "x": x.wav: no)"},
      {hum_bank("volume_db = -20", "[bus.sfx]\nvolume_db = -20\n" + buses), "bank.toml: bus"}};
  for (const auto& step : edits) {
    const Samples heard = listen_across([&] {
      write_bank(step.first);
      const std::string error = director.reload().error().message;
      EXPECT_TRUE(error.starts_with(step.second)) << error;
      EXPECT_EQ(director.error_of(bank)->message, error);
    });
    EXPECT_NEAR(fit_tone(heard, 100).amplitude, 0.5, kClose);
    EXPECT_GT(fit_tone(heard, 100).sinad_db, 80);
  }
  edit(hum_bank());
  EXPECT_FALSE(director.error_of(bank));
  EXPECT_FALSE(director.reload(BankId{}));
}

TEST_F(Reload, ALoopWhoseEventGoesFadesOut) {
  for (const std::string& text : {hum_bank("", "silent = true"), std::string("format = 1")}) {
    const BankId bank = load(hum_bank());
    director.post("e");
    const Samples heard = listen_across([&] { edit(text); });
    EXPECT_LT(largest_step(heard), kNoClick);
    EXPECT_EQ(final_peak(heard), 0);
    director.unload(bank);
  }
}

TEST_F(Reload, ThePlayersLevelsAndTheLoadGroupsSurvive) {
  const auto bank = [](const std::string& volume) {
    return "sound.c = { file = 'c.wav', bus = 'own', load_group = 'in' }\n"
           "sound.a = { file = 'a.wav', load_group = 'out' }\nbus.own.volume_db = " +
           volume;
  };
  const BankId id = load(bank("0"));
  director.unload_group("out");
  mixer.set_level(mixer.find_bus("own"), 0.5f);
  mixer.set_level(Bus::master, 0.5f);
  edit(bank("-6.0206"));
  EXPECT_NEAR(level_of_sound("c"), 0.05, kClose);
  EXPECT_FALSE(mixer.find_sound("a"));
  director.unload(id);
  load(bank("0"));
  EXPECT_NEAR(level_of_sound("c"), 0.1, kClose);
}

TEST_F(Reload, AKeyThatIsRemovedFromABusGoesBackButANewerBanksStays) {
  load(R"(bus.x = { parent = "ui", pitch = 2, volume_db = -3, sends.y = -6, compressor = true }
          bus.y = {}
          bus.music = { priority = 7, duck.by = "ui" })");
  load("bus.x.volume_db = -9", "newer.toml");
  edit("bus.x.volume_db = -4\nbus.y = { parent = 'x' }");
  const BusSettings x = *mixer.bus_settings(mixer.find_bus("x"));
  EXPECT_EQ(std::tie(x.parent, x.pitch, x.volume_db), std::tuple(Bus::master, 1.0f, -9.0f));
  EXPECT_TRUE(x.sends.empty() && !x.compressor);
  EXPECT_EQ(mixer.bus_settings(mixer.find_bus("y"))->parent, mixer.find_bus("x"));
  EXPECT_EQ(mixer.bus_settings(Bus::music)->priority, 224);
  EXPECT_TRUE(mixer.bus_settings(Bus::music)->ducks.empty());
}

TEST_F(Reload, AnActiveSnapshotStaysActive) {
  const auto bank = [](const std::string& volume) {
    return hum_bank("", "[snapshot.same]\n[snapshot.s]\nbus.sfx.volume_db = " + volume);
  };
  load(bank("-6.0206"));
  const Snapshot same = mixer.find_snapshot("same");
  director.post("e");
  mixer.start(mixer.find_snapshot("s"), 0s);
  mixer.ticks(8);
  const Samples heard = listen_across([&] { edit(bank("-20")); });
  EXPECT_LT(peak(heard), 0.251);
  EXPECT_NEAR(final_peak(heard), 0.05, kClose);
  EXPECT_EQ(mixer.find_snapshot("same"), same);
  EXPECT_EQ(mixer.amount(mixer.find_snapshot("s")), 1);
}

}  // namespace
}  // namespace throng::test
