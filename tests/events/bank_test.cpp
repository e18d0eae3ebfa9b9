#include "events/bank_draft.hpp"
#include "tests/events/bank_folder.hpp"

#include <throng/bank.hpp>
#include <throng/offline.hpp>

#include <cmath>
#include <memory>
#include <stdexcept>

namespace throng::test {
namespace {

class BankFile : public InBankFolder {
 protected:
  Bank load(const std::string& text, const std::filesystem::path& name = "bank.toml") const {
    Result<Bank> bank = load_bank(folder.write(name, text));
    if (!bank) throw std::runtime_error(bank.error().message);
    return *bank;
  }

  /// The bank itself is gone by the time this returns.
  Mixer& mixer_of(const std::string& text, const std::filesystem::path& name = "bank.toml") {
    const Bank bank = load(text, name);
    mixer_ = std::make_unique<Mixer>(bank.mixer_config());
    EXPECT_TRUE(bank.add_to(*mixer_));
    return *mixer_;
  }

 private:
  std::unique_ptr<Mixer> mixer_;
};

Voice play(Mixer& mixer, std::string_view sound, const PlayOptions& options = {}) {
  return mixer.play(mixer.find_sound(sound), options);
}

Samples listen(Mixer& mixer, std::int64_t frames) {
  return channel(render_offline(mixer, frames), 0);
}

TEST_F(BankFile, AddedAgainItReplacesItsSnapshots) {
  const Bank bank =
      load("snapshot.dip.bus.sfx.volume_db = -20\nsound.s = { file = 'flat.wav', loop = true }");
  Mixer mixer;
  ASSERT_TRUE(bank.add_to(mixer));
  play(mixer, "s");
  const float open = listen(mixer, 1000).back();
  mixer.start(mixer.find_snapshot("dip"));
  for (int i = 0; i <= kMaxSnapshots; ++i) ASSERT_TRUE(bank.add_to(mixer));
  EXPECT_NEAR(listen(mixer, 24'000).back(), open / 10, 1e-4);
  mixer.stop(mixer.find_snapshot("dip"));
  EXPECT_NEAR(listen(mixer, 24'000).back(), open, 1e-4);
}

Result<std::uint64_t> run_example() {
  const throng::Result<throng::Bank> bank = throng::load_bank("game.toml");
  if (!bank) return bank.error();

  throng::Mixer mixer{bank->mixer_config()};
  if (const auto added = bank->add_to(mixer); !added) return added.error();
  mixer.play(mixer.find_sound("shot"));

  render_offline(mixer, 48'000);
  return mixer.stats().finished;
}

TEST_F(BankFile, TheManualsExamplePlays) {
  write_example_bank();
  const Result<std::uint64_t> finished = run_example();
  ASSERT_TRUE(finished) << finished.error().message;
  EXPECT_EQ(*finished, 1u);
}

TEST_F(BankFile, ASecondBankMayTurnASendRound) {
  Mixer& mixer = mixer_of("bus = { a = { sends.b = -6, duck.by = 'ui' }, b = {} }");
  ASSERT_TRUE(load("bus = { a = { sends = {} }, b = { sends.a = -3 } }").add_to(mixer));
  const BusSettings a = *mixer.bus_settings(mixer.find_bus("a"));
  EXPECT_TRUE(a.sends.empty());
  EXPECT_EQ(a.ducks.size(), 1u);
  EXPECT_EQ(mixer.bus_settings(mixer.find_bus("b"))->sends.at(0).bus, mixer.find_bus("a"));
}

TEST_F(BankFile, ABankWhoseSnapshotsDoNotFitLeavesTheMixerAsItWas) {
  Mixer mixer;
  for (int i = 1; i < kMaxSnapshots; ++i) ASSERT_TRUE(mixer.add_snapshot({}));
  const Bank bank = load("bus.hall = {}\nbus.sfx.sends.hall = 0\nsnapshot = { a = {}, b = {} }");
  EXPECT_FALSE(bank.add_to(mixer));
  EXPECT_FALSE(mixer.find_snapshot("a"));
  EXPECT_FALSE(mixer.find_bus("hall"));
  EXPECT_TRUE(mixer.bus_settings(Bus::sfx)->sends.empty());
}

TEST_F(BankFile, TheManualListsEveryKey) {
  expect_manual_lists("banks.md", events::list_bank_keys());
}

TEST_F(BankFile, SetsTheMixer) {
  const MixerConfig config = load(R"(format = 1
    [mixer]
    sample_rate = 44100.0
    channels = 2
    max_voices = 32
    max_tracked = 100
    max_streams = 7
    limiter = false
    tick_frames = 128)")
                                 .mixer_config();
  EXPECT_EQ(config.sample_rate, 44'100);
  EXPECT_EQ(config.max_voices, 32);
  EXPECT_EQ(config.max_tracked, 100);
  EXPECT_EQ(config.max_streams, 7);
  EXPECT_FALSE(config.limiter);
  EXPECT_EQ(config.tick_frames, 128);
}

TEST_F(BankFile, OneVoiceCountMakesWayForTheOther) {
  EXPECT_EQ(load("mixer.max_tracked = 8").mixer_config().max_voices, 8);
  EXPECT_EQ(load("mixer.max_voices = 5000").mixer_config().max_tracked, 5000);
  EXPECT_EQ(load("").mixer_config().max_voices, MixerConfig{}.max_voices);
}

TEST_F(BankFile, SetsEveryKeyOfABus) {
  Mixer& mixer = mixer_of(R"([bus.guns]
    parent = "sfx"
    volume_db = -3
    priority = 7
    max_instances = 16
    when_full = "oldest"
    [bus.guns.compressor]
    threshold_db = -20
    ratio = 4.5
    knee_db = 1
    attack_ms = 2
    release_ms = 250
    makeup_db = 6)");
  const BusSettings bus = mixer.bus_settings(mixer.find_bus("guns")).value();
  EXPECT_EQ(bus.parent, Bus::sfx);
  EXPECT_EQ(bus.volume_db, -3);
  EXPECT_EQ(bus.priority, 7);
  EXPECT_EQ(bus.max_instances, 16);
  EXPECT_EQ(bus.when_full, WhenFull::oldest);
  const CompressorSettings compressor = bus.compressor.value();
  EXPECT_EQ(compressor.threshold_db, -20);
  EXPECT_EQ(compressor.ratio, 4.5f);
  EXPECT_EQ(compressor.knee_db, 1);
  EXPECT_EQ(compressor.attack.count(), 0.002);
  EXPECT_EQ(compressor.release.count(), 0.25);
  EXPECT_EQ(compressor.makeup_db, 6);
}

TEST_F(BankFile, StandardBusesKeepWhatTheFileDoesNotSet) {
  Mixer& mixer = mixer_of(
      "[bus]\nsfx.volume_db = -2\nmusic.compressor = true\nmaster.max_instances = 9\nplain = {}");
  EXPECT_EQ(mixer.volume_db(Bus::sfx), -2);
  EXPECT_TRUE(mixer.bus_settings(Bus::sfx)->compressor);
  EXPECT_TRUE(mixer.bus_settings(Bus::music)->compressor);
  EXPECT_EQ(mixer.bus_settings(Bus::music)->priority, Mixer().bus_settings(Bus::music)->priority);
  EXPECT_EQ(mixer.bus_settings(Bus::master)->max_instances, 9);
  EXPECT_FALSE(mixer.bus_settings(mixer.find_bus("plain"))->compressor);
  EXPECT_FALSE(mixer_of("bus.sfx.compressor = false").bus_settings(Bus::sfx)->compressor);
}

TEST_F(BankFile, ParentsComeInAnyOrderAndMayHoldAStandardBus) {
  Mixer& mixer = mixer_of("[bus]\na.parent = 'sfx'\nsfx.parent = 'z'\nz.parent = 'm'\nm = {}");
  std::string chain;
  for (Bus bus = mixer.find_bus("a"); bus; bus = mixer.bus_settings(bus)->parent) {
    chain += mixer.bus_settings(bus)->name + ' ';
  }
  EXPECT_EQ(chain, "a sfx z m master ");
}

TEST_F(BankFile, ABankThatDoesNotFitChangesNothing) {
  const Bank bank = load(R"([bus]
    music.volume_db = -9
    n = {}
    sfx.parent = "n"
    z = {}
    [group.g]
    [sound.tone]
    file = "tone.wav")");
  Mixer mixer({.max_buses = 7});
  const Result<void> added = bank.add_to(mixer);
  ASSERT_FALSE(added);
  EXPECT_NE(added.error().message.find("bank.toml: bus \"z\": "), std::string::npos);
  EXPECT_EQ(mixer.volume_db(Bus::music), 0);
  EXPECT_EQ(mixer.bus_settings(Bus::sfx)->parent, Bus::master);
  EXPECT_FALSE(mixer.find_bus("n"));
  EXPECT_FALSE(mixer.find_group("g"));
  EXPECT_FALSE(mixer.find_sound("tone"));
}

TEST_F(BankFile, ASecondBankSharesABusOfTheSameName) {
  Mixer& mixer = mixer_of("bus.guns = { volume_db = -3, priority = 9 }");
  const Bus guns = mixer.find_bus("guns");
  ASSERT_TRUE(load("bus.guns.priority = 20").add_to(mixer));
  EXPECT_EQ(mixer.find_bus("guns"), guns);
  EXPECT_EQ(mixer.volume_db(guns), -3);
  EXPECT_EQ(mixer.bus_settings(guns)->priority, 20);
}

TEST_F(BankFile, MakesRoomForAllItsBuses) {
  std::string text = "[bus]\nb0 = {}\n";
  for (int i = 1; i < 1000; ++i) {
    text += "b" + std::to_string(i) + ".parent = 'b" + std::to_string(i - 1) + "'\n";
  }
  EXPECT_TRUE(mixer_of(text).find_bus("b999"));
}

TEST_F(BankFile, VolumePitchAndBusShapeTheSound) {
  Mixer& mixer = mixer_of(R"(bus.guns.volume_db = -4
    sound.s = { file = "tone.wav", bus = "guns", volume_db = -2, pitch = 1.5 })");
  play(mixer, "s");
  const Samples heard = listen(mixer, 3000);
  const ToneFit tone = fit_tone(std::span(heard).subspan(100), 1500);
  EXPECT_NEAR(to_db(tone.amplitude / 0.25), -4 - 2 - 3.01, 0.02);
  EXPECT_GT(tone.sinad_db, 70);
}

TEST_F(BankFile, LimitsCooldownAndPriorityDecideWhoPlays) {
  Mixer& mixer = mixer_of(R"(group.g = { max_instances = 1, when_full = "oldest" }
    [sound]
    once = { file = "tone.wav", max_instances = 1, when_full = "refuse" }
    slow = { file = "tone.wav", cooldown_ms = 10 }
    high = { file = "tone.wav", group = "g", priority = 129 }
    low = { file = "tone.wav", group = "g" })");
  for (const char* name : {"once", "once", "high", "low", "slow"}) play(mixer, name);
  play(mixer, "slow", {.at_frame = 470, .tag = 470});
  play(mixer, "slow", {.at_frame = 490, .tag = 490});
  listen(mixer, 1000);

  const auto expect_refused = [&](std::string_view name, Reason reason) {
    const Notice notice = mixer.poll().value();
    EXPECT_EQ(notice.sound, mixer.find_sound(name));
    EXPECT_EQ(notice.outcome, Outcome::refused);
    EXPECT_EQ(notice.reason, reason);
    return notice;
  };
  EXPECT_EQ(expect_refused("once", Reason::sound_limit).rule, WhenFull::refuse);
  EXPECT_EQ(expect_refused("low", Reason::group_limit).rule, WhenFull::oldest);
  EXPECT_EQ(expect_refused("slow", Reason::cooldown).tag, 470u);
  EXPECT_FALSE(mixer.poll());
}

TEST_F(BankFile, StackDbIsANumberOrOff) {
  for (const auto& [value, gain_db] : {std::pair{"3", 3.0}, {"false", 20.0}}) {
    Mixer& mixer = mixer_of(
        std::string("sound.s = { file = 'flat.wav', volume_db = -20, stack_db = ") + value + " }");
    for (int i = 0; i < 10; ++i) play(mixer, "s");
    EXPECT_NEAR(to_db(peak(listen(mixer, 1000)) / 0.025), gain_db, 0.05);
  }
}

TEST_F(BankFile, IgnorePausePlaysOnAPausedBus) {
  Mixer& mixer = mixer_of(
      "[sound]\nheld.file = 'tone.wav'\nfree = { file = 'flat.wav', ignore_pause = true }");
  mixer.pause(Bus::sfx);
  play(mixer, "held");
  play(mixer, "free");
  EXPECT_LT(largest_difference(listen(mixer, 1000), Samples(1000, 0.25f)), 1e-4);
}

TEST_F(BankFile, LoopPointsAreFramesOfTheFile) {
  const Samples file = noise(0.2f, 1000);
  write_clip("noise.wav", interleave(file, file), 48'000, 2);
  Mixer& mixer =
      mixer_of("sound.s = { file = 'noise.wav', loop = true, loop_start = 300, loop_end = 800 }");
  play(mixer, "s");
  Samples expected(3000);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    expected[i] = file[i < 300 ? i : 300 + (i - 300) % 500];
  }
  EXPECT_LT(largest_difference(listen(mixer, 3000), expected), 1e-4);
}

TEST_F(BankFile, AConvertedClipIsSmallerAndKeepsItsLoop) {
  for (const std::string points :
       {"", ", loop_start = 1001, loop_end = 3401", ", start = 0.02087, end = 0.07087"}) {
    Mixer& mixer = mixer_of("sound.s = { file = 'tone.wav', loop = true, max_sample_rate = 16000" +
                            points + " }");
    const Clip clip = mixer.clip_of(play(mixer, "s"));
    EXPECT_NEAR(clip.format().sample_rate, 16'000, 20);
    const Samples heard = listen(mixer, 48'000);
    EXPECT_GT(fit_tone(std::span(heard).subspan(4800), 1000).sinad_db, 70) << points;
  }
}

TEST_F(BankFile, OneFileIsHeldOnceHoweverItIsSpelt) {
  write_clip("sub/other.wav", Samples(10, 0.1f));
  Mixer& mixer = mixer_of(R"([sound]
    a.file = "tone.wav"
    b.file = 'sub\..\tone.wav'
    c = { file = "tone.wav", max_sample_rate = 96000 }
    small = { file = "tone.wav", max_sample_rate = 8000 }
    also_small = { file = "./tone.wav", max_sample_rate = 8000 })");
  const auto clip = [&](std::string_view name) { return mixer.clip_of(play(mixer, name)); };
  EXPECT_EQ(clip("a").frames(), 4800);
  EXPECT_TRUE(clip("a") == clip("b"));
  EXPECT_TRUE(clip("a") == clip("c"));
  EXPECT_EQ(clip("small").frames(), 800);
  EXPECT_TRUE(clip("small") == clip("also_small"));
}

TEST_F(BankFile, ReadsAFileAsWindowsSavesItWithAnyPath) {
  write_clip(u8"banks/sons/épée 剣.wav", Samples(10, 0.1f));
  const std::u8string absolute = (folder / "tone.wav").u8string();
  Mixer& mixer = mixer_of(
      "\xEF\xBB\xBF[sound.\"épée\"]\r\nfile = 'sons\\épée 剣.wav'\r\n[sound.far]\r\nfile = '" +
          std::string(absolute.begin(), absolute.end()) + "'\r\n",
      "banks/bank.toml");
  EXPECT_EQ(mixer.clip_of(play(mixer, "épée")).frames(), 10);
  EXPECT_EQ(mixer.clip_of(play(mixer, "far")).frames(), 4800);
}

TEST_F(BankFile, HoldsTwentyThousandSounds) {
  std::string text;
  for (int i = 0; i < 20'000; ++i) text += "[sound.s" + std::to_string(i) + "]\nfile='tone.wav'\n";
  Mixer& mixer = mixer_of(text);
  EXPECT_TRUE(mixer.clip_of(play(mixer, "s0")) == mixer.clip_of(play(mixer, "s19999")));
  EXPECT_TRUE(mixer.is_playing(mixer.find_sound("s19999")));
}

}  // namespace
}  // namespace throng::test
