#include "tests/events/bank_folder.hpp"

#include <throng/throng.hpp>

#include <cmath>
#include <limits>

namespace throng::test {
namespace {

namespace fs = std::filesystem;
using PlayerSettingsFile = InBankFolder;

/// A steady sound in the left ear only, from the first frame of the mixer's clock.
Samples hear(Mixer& mixer, Bus bus) {
  Samples left(2 * 4800);
  for (std::size_t i = 0; i < left.size(); i += 2) left[i] = 0.25f;
  EXPECT_TRUE(write_wav("left.wav", left, 48'000, 2));
  mixer.play(mixer.add_sound(*load_clip("left.wav"), {.bus = bus}));
  Samples out(2 * static_cast<std::size_t>(2048 + mixer.latency_frames()));
  mixer.render(out);
  return {out.begin() + 2 * mixer.latency_frames(), out.end()};
}

void expect_steady(const Samples& out, double left, double right) {
  for (std::size_t i = 0; i < out.size(); ++i) {
    const double wanted = i % 2 == 0 ? left : right;
    ASSERT_NEAR(out[i], wanted, wanted * 1e-5) << "frame " << i / 2;
  }
}

TEST(Slider, TakesOffTenDecibelsForEachHalvingAndHasAnInverse) {
  for (int percent = 1; percent <= 100; ++percent) {
    const float slider = static_cast<float>(percent) / 100;
    EXPECT_NEAR(20 * std::log10(slider_to_level(slider / 2) / slider_to_level(slider)), -10, 0.05);
    EXPECT_NEAR(level_to_slider(slider_to_level(slider)), slider, 1e-6);
  }
  for (const float low : {0.0f, -1.0f, std::numeric_limits<float>::quiet_NaN()}) {
    EXPECT_EQ(slider_to_level(low), 0);
    EXPECT_EQ(level_to_slider(low), 0);
  }
  EXPECT_EQ(slider_to_level(1), 1);
  EXPECT_EQ(slider_to_level(7), 1);
}

TEST_F(PlayerSettingsFile, WorksAsTheManualShows) {
  Mixer mixer;
  const fs::path file = "new/folder/audio.toml";
  const auto log = [](const std::string& message) { ADD_FAILURE() << message; };

  // At the start, before anything plays.
  auto [settings, error] = throng::load_player_settings(file);
  if (error) log(error->message);
  settings.apply_to(mixer);

  // In the options menu.
  settings.buses["music"].slider = 0.5f;
  settings.buses["weapons"] = {.slider = 0.8f, .muted = true};
  settings.device = "USB Headset";
  settings.apply_to(mixer);

  // When the menu closes.
  if (auto saved = throng::save_player_settings(settings, file); !saved) log(saved.error().message);

  EXPECT_EQ(read_file(file), read_file(kSourceDir / "tests/settings/settings.toml"));
  EXPECT_EQ(mixer.level(Bus::music), slider_to_level(0.5f));
  settings.restore_defaults();
  settings.apply_to(mixer);
  EXPECT_EQ(mixer.level(Bus::music), 1);
}

TEST_F(PlayerSettingsFile, AppliesFromTheFirstSampleOfTheNextStart) {
  const auto next_start = [](const PlayerSettings& settings) {
    EXPECT_TRUE(save_player_settings(settings, "s.toml"));
    Mixer mixer;
    load_player_settings("s.toml").settings.apply_to(mixer);
    return hear(mixer, Bus::music);
  };
  for (const char* bus : {"music", "master"}) {
    expect_steady(next_start({.buses = {{bus, {.slider = 0.125f}}}}), 0.25 / 32, 0);
    expect_steady(next_start({.buses = {{bus, {.slider = 0}}}}), 0, 0);
    expect_steady(next_start({.buses = {{bus, {.muted = true}}}}), 0, 0);
  }
  const Samples mono = next_start({.mono = true});
  EXPECT_GT(mono.back(), 0.1f);
  expect_steady(mono, mono.back(), mono.back());
}

TEST_F(PlayerSettingsFile, KeepsTheLevelOfABusUntilItsBankLoads) {
  ASSERT_TRUE(save_player_settings({.buses = {{"radio", {.slider = 0.125f}}}}, "s.toml"));
  const PlayerSettings settings = load_player_settings("s.toml").settings;
  Mixer mixer;
  settings.apply_to(mixer);
  Samples earlier(2 * 1024);
  mixer.render(earlier);
  ASSERT_TRUE(load_bank(folder.write("bank.toml", "[bus.radio]"))->add_to(mixer));
  settings.apply_to(mixer);
  expect_steady(hear(mixer, mixer.find_bus("radio")), 0.25 / 32, 0);
}

TEST_F(PlayerSettingsFile, KeepsAnyNameAndPosition) {
  PlayerSettings settings{.mono = true, .device = "\"\nmono = false\n\\ ''' 耳機 \u2028\u0085🎧"};
  float slider = 1;
  for (const char* name : {"", "a.b", "a]\n[b", "музыка", "\x01\x7f\t", "#", "C:\\new", "é、"}) {
    settings.buses[name] = {.slider = slider /= 7, .muted = true};
  }
  settings.buses[std::string("a\0b", 3)] = {};
  ASSERT_TRUE(save_player_settings(settings, "s.toml"));
  EXPECT_EQ(load_player_settings("s.toml").settings, settings);

  for (const char* device : {"caf\xe9", "caf\xe9 noir", "\xff", "\xed\xa0\x80"}) {
    EXPECT_EQ(save_player_settings({.device = device}, "s.toml").error().message,
              "s.toml: cannot be written: the name of the device is not UTF-8");
  }
  EXPECT_EQ(load_player_settings("s.toml").settings, settings);

  ASSERT_TRUE(save_player_settings({.buses = {{"a", {2}}, {"b", {std::nanf("")}}}}, "s.toml"));
  EXPECT_EQ(load_player_settings("s.toml").settings,
            (PlayerSettings{.buses = {{"a", {1}}, {"b", {0}}}}));
  EXPECT_FALSE(fs::exists("s.toml.kept-1"));
}

TEST_F(PlayerSettingsFile, GivesDefaultsForADamagedFileAndNeverDestroysIt) {
  const BadFile files[] = {
      {"", "s.toml: is empty"},
      {"mono = true\n[bus.mu", "s.toml:2: not valid TOML"},
      {"mono = true\n[bus.music]\nslider = 50",
       "s.toml:3: bus \"music\": slider is 50; use a number from 0 to 1"},
      {"device = 3", "s.toml:1: device is 3; use a name in quotes"},
      {"bus.music = 1", "s.toml:1: bus: music is 1; use a table of keys"},
      {"mno = true", "s.toml:1: unknown key \"mno\"; did you mean \"mono\"?"},
      {"hrtf = true\nformat = 2", "s.toml:2: format is 2; this version of Throng reads format 1"},
  };
  for (const auto& [text, message] : files) {
    const auto [settings, error] = load_player_settings(folder.write("s.toml", text).filename());
    EXPECT_EQ(settings, PlayerSettings{});
    EXPECT_TRUE(error && error->message.starts_with(message)) << error.value_or(Error{}).message;
    EXPECT_EQ(read_file("s.toml"), text);
    ASSERT_TRUE(save_player_settings({.mono = true}, "s.toml"));
    EXPECT_TRUE(load_player_settings("s.toml").settings.mono);
  }
  int number = 0;
  for (const BadFile& file : files) {
    EXPECT_EQ(read_file("s.toml.kept-" + std::to_string(++number)), file.text);
  }
  EXPECT_EQ(folder.entry_count(), 3 + number);
}

TEST_F(PlayerSettingsFile, LeavesWhatItCannotRead) {
  fs::create_directories("s.toml/inner");
  EXPECT_TRUE(load_player_settings("s.toml").error);
  EXPECT_TRUE(save_player_settings({}, "s.toml").error().message.starts_with("s.toml: cannot be"));
  EXPECT_TRUE(fs::exists("s.toml/inner"));
}

}  // namespace
}  // namespace throng::test
