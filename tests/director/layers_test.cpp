#include "events/layer_keys.hpp"
#include "tests/director/directed.hpp"

#include <cmath>
#include <set>

namespace throng::test {
namespace {

using BankLayers = Directed;

TEST_F(BankLayers, TheManualListsEveryKey) {
  expect_manual_lists("layered-sounds.md", events::list_layer_keys());
}

TEST_F(BankLayers, FilesNeverComeTwiceRunning) {
  load("sound.s = { files = ['a.wav', 'b.wav', 'c.wav'], hash = ['1', '2', '3'] }");
  std::set<long> heard;
  long last = 0;
  for (int i = 0; i < 40; ++i) {
    const long level = std::lround(10 * level_of_sound("s"));
    EXPECT_NE(std::exchange(last, level), level);
    heard.insert(level);
  }
  EXPECT_EQ(heard, (std::set<long>{1, 2, 4}));
}

TEST_F(BankLayers, VolumeSpreadIsDrawnOnceAlsoWithinALayer) {
  load(R"(sound.s = { file = "c.wav", volume_spread_db = 3 }
          sound.whole.layers = [{ sound = "s" }])");
  for (const char* sound : {"s", "whole"}) {
    std::set<double> levels;
    for (int i = 0; i < 60; ++i) levels.insert(to_db(level_of_sound(sound) / 0.4));
    EXPECT_NEAR(*levels.begin(), -2.6, 0.41);
    EXPECT_NEAR(*levels.rbegin(), 2.6, 0.41);
  }
}

TEST_F(BankLayers, EachTagAddsItsAccentAlsoWithoutADirector) {
  write_bank(kSounds + R"(sound.cannon.layers = [
    { sound = "a" }, { sound = "b", when = ["plasma"] }, { sound = "c", when = ["plasma", "big"] }])");
  ASSERT_TRUE(load_bank("bank.toml")->add_to(mixer));
  const std::array tags{Tag("plasma"), Tag("big")};
  EXPECT_NEAR(level_of_sound("cannon"), 0.1, kClose);
  EXPECT_NEAR(level_of_sound("cannon", {.tags = std::span(tags).first(1)}), 0.3, kClose);
  EXPECT_NEAR(level_of_sound("cannon", {.tags = std::span(tags).last(1)}), 0.1, kClose);
  EXPECT_NEAR(level_of_sound("cannon", {.tags = tags}), 0.7, kClose);
}

TEST_F(BankLayers, NestedLayersAddTheirVolumesPitchesAndTags) {
  load(kSounds + R"(
    sound.inner = { volume_db = -6.0206, pitch = 2, layers = [{ sound = "ramp", pitch = 2 },
                                                              { sound = "c", when = ["x"] }] }
    sound.outer = { pitch = 2, layers = [{ sound = "a" },
                                         { sound = "inner", volume_db = -6.0206, when = ["y"] }] })");
  const std::array tags{Tag("x"), Tag("y")};
  EXPECT_NEAR(level_of_sound("outer", {.tags = std::span(tags).first(1)}), 0.1, kClose);
  EXPECT_NEAR(level_of_sound("outer", {.tags = std::span(tags).last(1)}), 0.1 + 8 * 0.05 / 4,
              kClose);
  EXPECT_NEAR(level_of_sound("outer", {.tags = tags}), 0.3, kClose);
}

TEST_F(BankLayers, OnlyTheKeysThatTheWholeSetsReplaceThoseOfItsLayers) {
  load(kSounds + R"(
    sound.on_ui = { file = "b.wav", bus = "ui" }
    sound.apart.layers = [{ sound = "a" }, { sound = "on_ui" }]
    sound.together = { bus = "music", loop = true, layers = [{ sound = "a" }, { sound = "on_ui" }] }
    sound.late = { start = 0.5, layers = [{ sound = "ramp" }] })");
  EXPECT_NEAR(level_of_sound("late"), 0.55, kClose);
  mixer.set_level(Bus::ui, 0);
  EXPECT_NEAR(level_of_sound("apart"), 0.1, kClose);
  mixer.play(mixer.find_sound("together"));
  EXPECT_NEAR(mixer.left(2 * kRate).back(), 0.3, kClose);
}

TEST_F(BankLayers, TheyCountAndAreStolenAsOne) {
  load(kSounds + R"(
    sound.s = { max_instances = 1, when_full = "oldest", layers = [{ sound = "a" }, { sound = "b" }] }
    event.e.sound = "s")");
  const Voice first = director.post("e");
  mixer.ticks(8);
  director.post("e");
  EXPECT_NEAR(mixer.settled(), 0.3, kClose);
  EXPECT_EQ(mixer.fate(first), "stolen sound_limit");
}

TEST_F(BankLayers, NearAndFarCrossfadeWhereTheyOverlapOrMeet) {
  load(R"(
    sound.near = { file = "c.wav", falloff = [[0, 1]] }
    sound.far = { file = "c.wav", falloff = [[0, 1]], volume_db = -144 }
    sound.overlap.layers = [{ sound = "near", distance = [0, 60] }, { sound = "far", distance = [40, 200] }]
    sound.meet.layers = [{ sound = "far", distance = [0, 50] }, { sound = "near", distance = [50, 200] }]
    sound.exact.layers = [{ sound = "near", distance = [10, 30, 100, 120] }])");
  const float full = level_of_sound("near", {.position = Vec3{0, 0, -5}});
  const auto power_at = [&](const char* sound, float distance) {
    return std::pow(level_of_sound(sound, {.position = Vec3{0, 0, -distance}}) / full, 2);
  };
  const std::tuple<const char*, float, double> cases[] = {
      {"overlap", 40, 1}, {"overlap", 50, 0.5}, {"overlap", 60, 0}, {"meet", 47, 0},
      {"meet", 50, 0.5},  {"meet", 53, 1},      {"meet", 185, 1},   {"meet", 200, 0},
      {"exact", 10, 0},   {"exact", 20, 0.5},   {"exact", 99, 1},   {"exact", 110, 0.5}};
  for (const auto& [sound, distance, power] : cases) {
    EXPECT_NEAR(power_at(sound, distance), power, 0.01) << sound << " at " << distance;
  }
}

TEST_F(BankLayers, AFarLayerReachesPastTheDefaultRange) {
  load(kSounds + "sound.s.layers = [{ sound = 'c', distance = [40, 200] }]");
  const float full = level_of_sound("c", {.position = Vec3{0, 0, -1}});
  EXPECT_NEAR(level_of_sound("s", {.position = Vec3{0, 0, -150}}) / full, 1.0 / 150, 1e-5);
  EXPECT_EQ(level_of_sound("s", {.position = Vec3{0, 0, -39}}), 0);
}

TEST_F(BankLayers, CurvesFollowAParameterFromItsDefault) {
  load(kSounds + R"(
    parameter.rpm.default = 1000
    sound.tone.file = "tone.wav"
    [sound.engine]
    curves = [{ parameter = "rpm", volume_db = [[1000, -6.0206], [2000, 0]] }]
    layers = [{ sound = "a", curves = [{ parameter = "rpm", gain = [[1000, 1], [2000, 0]] }] },
              { sound = "ramp", curves = { parameter = "rpm", gain = [[1000, 0], [2000, 1]], pitch = [[0, 1], [2000, 3]] } }]
    [sound.muffled]
    file = "tone.wav"
    curves = [{ parameter = "rpm", lowpass_hz = [[1000, 20000], [2000, 100]] }]
    [sound.thin]
    file = "c.wav"
    curves = [{ parameter = "rpm", highpass_hz = [[1000, 10], [2000, 1000]] }])");
  EXPECT_NEAR(level_of_sound("engine"), 0.05, kClose);
  EXPECT_NEAR(level_of_sound("thin"), 0.4, kClose);
  mixer.set_parameter(GameParameter("rpm"), 2000);
  EXPECT_NEAR(level_of_sound("engine"), 0.15, kClose);
  EXPECT_NEAR(level_of_sound("thin"), 0, kClose);
  mixer.play(mixer.find_sound("muffled"));
  mixer.ticks(8);
  EXPECT_NEAR(to_db(peak(mixer.left(1024)) / (0.25 * kCentre)), -40, 1);
}

TEST_F(BankLayers, AChainOfAnyDepthLoads) {
  std::string text = "[sound.s0]\nfile = 'a.wav'\n";
  for (int i = 1; i <= 20'000; ++i) {
    text += "[sound.s" + std::to_string(i) + "]\nlayers = [{ sound = 's" + std::to_string(i - 1) +
            "' }]\nload_group = '" + (i < 20'000 ? "parts" : "top") + "'\n";
  }
  load(text, "bank.toml", {.load_groups = {{"top"}}});
  EXPECT_NEAR(level_of_sound("s20000"), 0.1, kClose);
}

}  // namespace
}  // namespace throng::test
