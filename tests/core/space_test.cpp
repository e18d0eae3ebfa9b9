#include <algorithm>
#include <cmath>
#include <numbers>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

/// The gain in each channel, once all has settled, of a clip that is 0.5 throughout.
Samples gains(Rig& rig) {
  const auto channels = static_cast<std::size_t>(rig.config().channels);
  Samples block(channels * 6 * kTick);
  rig.render(block);
  Samples last(block.end() - static_cast<std::ptrdiff_t>(channels), block.end());
  for (float& sample : last) sample *= 2;
  return last;
}

double power_of(const Samples& gains) { return rms(gains) * std::sqrt(gains.size()); }

/// A steady loop on an emitter.
struct Stage {
  explicit Stage(const SpaceSettings& space = {}, const MixerConfig& config = {}) : rig(config) {
    voice = rig.play(rig.add_sound(mono(Samples(5000, 0.5f)), {.loop = true, .space = space}),
                     {.emitter = emitter});
  }
  Samples at(Vec3 position) {
    rig.set_position(emitter, position);
    return gains(rig);
  }
  double gain_at(float distance) { return power_of(at({0, 0, -distance})); }

  Rig rig;
  Emitter emitter = rig.add_emitter();
  Voice voice;
};

Vec3 around(double degrees, double distance = 1) {
  const double angle = degrees * std::numbers::pi / 180;
  return {static_cast<float>(distance * std::sin(angle)), 0,
          static_cast<float>(-distance * std::cos(angle))};
}

TEST(Distance, FollowsEachCurve) {
  Stage inverse({.min_distance = 2, .max_distance = 102});
  Stage linear({.min_distance = 2, .max_distance = 102, .falloff = Falloff::linear});
  Stage custom({.falloff = Falloff::custom, .curve = {{50, 0.2f}, {10, 1}, {NAN, 1}, {2, 0.5f}}});
  const struct {
    float distance;
    double inverse, linear, custom;
  } cases[] = {{0, 1, 1, 0.5},
               {2, 1, 1, 0.5},
               {6, 1 / 3.0, 0.96, 0.75},
               {92, 2 / 92.0, 0.1, 0.2},
               {97, 1 / 97.0, 0.05, 0.2},
               {102, 0, 0, 0.2},
               {1e30f, 0, 0, 0.2}};
  for (const auto& expected : cases) {
    EXPECT_NEAR(inverse.gain_at(expected.distance), expected.inverse, 1e-4) << expected.distance;
    EXPECT_NEAR(linear.gain_at(expected.distance), expected.linear, 1e-4) << expected.distance;
    EXPECT_NEAR(custom.gain_at(expected.distance), expected.custom, 1e-4) << expected.distance;
  }
}

TEST(Distance, MakesAFarVoiceVirtualAndBringsItBackInTime) {
  Rig rig;
  const Emitter ship = rig.add_emitter({{0, 0, -1}});
  const Voice voice = rig.play(rig.add_sound(hum(), {.loop = true}), {.emitter = ship});
  Samples heard;
  for (int jump = 0; jump < 40; ++jump) {
    rig.set_position(ship, {0, 0, jump % 2 == 0 ? -500.0f : -1.0f});
    const Samples block = rig.left(5 * kTick);
    heard.insert(heard.end(), block.begin(), block.end());
    EXPECT_EQ(rig.state(voice), jump % 2 == 0 ? VoiceState::virtualized : VoiceState::real);
  }
  EXPECT_LT(largest_step(heard), kNoClick);
  EXPECT_NEAR(heard.back(), sine(100, 0.5 * kCentre, heard.size()).back(), 1e-4);
}

TEST(Distance, DecidesWhoIsMixed) {
  Rig rig({.max_voices = 1});
  const Sound loop = rig.add_sound(hum(), {.loop = true});
  const Voice west = rig.play(loop, {.position = Vec3{-10}});
  const Voice east = rig.play(loop, {.position = Vec3{30}});
  rig.ticks(20);
  EXPECT_EQ(rig.state(west), VoiceState::real);
  rig.set_listener({{25}});
  rig.ticks();
  EXPECT_EQ(rig.state(east), VoiceState::real);
}

TEST(Direction, IsConstantPowerAndFollowsTheListener) {
  Stage stage;
  for (int degrees = -180; degrees <= 180; degrees += 15) {
    const Samples heard = stage.at(around(degrees));
    const double mirrored = std::asin(std::sin(degrees * std::numbers::pi / 180));
    EXPECT_NEAR(heard[1], std::sin(mirrored / 2 + std::numbers::pi / 4), 1e-4) << degrees;
    EXPECT_NEAR(power_of(heard), 1, 1e-4);
  }
  stage.rig.set_listener({.position = {5, 0, 0}, .forward = {3, 0, 0}, .up = {1, 1, 0}});
  EXPECT_LT(largest_difference(stage.at({5, 0, 2}), Samples{0, 0.5f}), 1e-4);
}

TEST(Direction, APassThroughTheListenerSpreadsAndNeverFlips) {
  for (const int channels : {2, 8}) {
    Stage stage({}, {.channels = channels});
    Samples before = stage.at({-2});
    for (int step = -99; step <= 100; ++step) {
      const float x = static_cast<float>(step) / 50;
      const Samples heard = stage.at({x});
      EXPECT_LT(largest_difference(heard, before), 0.06) << x;
      EXPECT_NEAR(power_of(heard), 1 / std::max(std::abs(x), 1.0f), 1e-4);
      before = heard;
    }
  }
}

TEST(Direction, ReachesEachSurroundSpeakerAloneAndNeverTheLfe) {
  const std::vector<std::vector<int>> layouts{{-30, 30, 0, 999, -110, 110},
                                              {-30, 30, 0, 999, -150, 150, -90, 90}};
  for (const std::vector<int>& angles : layouts) {
    Stage stage({}, {.channels = static_cast<int>(angles.size())});
    for (int degrees = -180; degrees < 180; degrees += 10) {
      const Samples heard = stage.at(around(degrees));
      EXPECT_NEAR(power_of(heard), 1, 1e-4);
      EXPECT_EQ(heard[3], 0);
      EXPECT_LE(std::ranges::count_if(heard, [](float gain) { return gain > 1e-3; }), 2);
      for (std::size_t channel = 0; channel < angles.size(); ++channel) {
        if (angles[channel] == degrees) {
          EXPECT_NEAR(heard[channel], 1, 1e-4) << degrees;
        }
      }
    }
    stage.at(around(180));
    stage.rig.stop(stage.voice);
    Samples fade(angles.size() * kTick);
    stage.rig.render(fade);
    EXPECT_NEAR(fade[fade.size() / 2 + 4], 0.25 * kCentre, 1e-4);
  }
}

TEST(Direction, DoesNothingToMonoOutput) {
  Stage stage({}, {.channels = 1});
  EXPECT_NEAR(stage.at(around(90, 4))[0], 0.25, 1e-4);
  stage.rig.stop(stage.voice);
  stage.rig.play(stage.rig.add_sound(mono(Samples(5000, 0.5f))), {.pan = -1});
  EXPECT_NEAR(gains(stage.rig)[0], 1, 1e-4);
}

TEST(Direction, AStereoClipIsFoldedToMono) {
  Rig rig;
  const auto clip =
      Clip::from_samples(interleave(Samples(5000, 0.8f), Samples(5000, 0.2f)), {.channels = 2});
  rig.play(rig.add_sound(*clip), {.position = Vec3{1}});
  EXPECT_LT(largest_difference(gains(rig), Samples{0, 1}), 1e-4);
}

TEST(Listeners, TheNearestIsHeardAndTheHandoverIsSmooth) {
  Stage stage;
  stage.rig.set_listener({{40}}, 3);
  EXPECT_LT(largest_difference(stage.at({38}), Samples{0.5f, 0}), 1e-4);
  EXPECT_LT(largest_difference(stage.at({19.99f}), stage.at({20.01f})), 1e-3);
  stage.rig.remove_listener(3);
  stage.rig.remove_listener(0);
  stage.rig.set_listener({{40}}, 4);
  EXPECT_LT(largest_difference(stage.at({40}), Samples{0, 0.025f}), 1e-4);
}

TEST(Listeners, ATwoDimensionalGameUsesPixels) {
  Stage stage({}, {.units_per_metre = 100});
  stage.rig.set_listener_2d({.x = 1000, .y = 500, .half_width = 400});
  EXPECT_LT(largest_difference(stage.at({1000, 900}), Samples(2, 0.25f * kCentre)), 1e-4);
  EXPECT_LT(largest_difference(stage.at({500, 500}), Samples{0.2f, 0}), 1e-3);
  // Half way to the edge is a pan of 0.5.
  EXPECT_NEAR(stage.at({1200, 500})[1], 0.5 * std::sin(3 * std::numbers::pi / 8), 1e-3);
}

TEST(Cone, FallsEvenlyInDecibelsBetweenItsAngles) {
  Stage stage({.cone = {60, 180, -20}});
  EXPECT_NEAR(stage.gain_at(1), 1, 1e-4);
  for (const auto& [off_axis, db] : {std::pair{0, 0}, {29, 0}, {60, -10}, {90, -20}, {180, -20}}) {
    stage.rig.set_direction(stage.emitter, around(180 - off_axis, 7));
    EXPECT_NEAR(to_db(stage.gain_at(1)), db, 0.01) << off_axis;
  }
}

double pitch_heard(const SpaceSettings& space, float emitter_speed, float listener_speed) {
  Rig rig;
  const Emitter car = rig.add_emitter({{10}});
  const Voice voice =
      rig.play(rig.add_sound(flat(0.1f, 5 * kRate), {.space = space}), {.emitter = car});
  rig.ticks();
  rig.set_velocity(car, {emitter_speed, 0, 50});
  rig.set_listener({.velocity = {listener_speed}});
  rig.ticks(50);
  const std::int64_t before = rig.info(voice).frame;
  rig.ticks(100);
  return static_cast<double>(rig.info(voice).frame - before) / (100 * kTick);
}

TEST(Doppler, IsOffUnlessAskedForAndThenPhysicalWithinBounds) {
  EXPECT_EQ(pitch_heard({}, -50, 0), 1);
  EXPECT_NEAR(pitch_heard({.doppler = 1}, -50, 0), 343.0 / 293, 1e-4);
  EXPECT_NEAR(pitch_heard({.doppler = 1}, 50, 20), 363.0 / 393, 1e-4);
  EXPECT_NEAR(pitch_heard({.doppler = 0.5f}, -100, 0), 343.0 / 293, 1e-4);
  EXPECT_NEAR(pitch_heard({.max_distance = 5, .doppler = 1}, -50, 0), 343.0 / 293, 1e-4);
  EXPECT_EQ(pitch_heard({.doppler = 1}, -343, 0), 4);
  EXPECT_EQ(pitch_heard({.doppler = 1}, 1e9, -1e9), 0.25);
}

TEST(BadPlaces, AreIgnoredOrRefusedAndPoisonNothing) {
  Stage stage({.min_distance = NAN, .max_distance = INFINITY, .cone = {10, 20, -20}, .doppler = 1});
  Rig& rig = stage.rig;
  rig.set_direction(stage.emitter, {-1});
  const Samples before = stage.at({2});
  for (const float bad : {NAN, INFINITY, -INFINITY}) {
    rig.set_position(stage.emitter, {1, bad});
    rig.set_direction(stage.emitter, {bad});
    rig.set_velocity(stage.emitter, {bad});
    rig.set_listener({{bad}});
    rig.set_listener({.forward = {bad}});
    rig.set_listener_2d({bad});
    EXPECT_FALSE(rig.play(rig.info(stage.voice).sound, {.position = Vec3{bad}}));
  }
  rig.set_direction(stage.emitter, {});
  rig.set_occlusion(stage.emitter, NAN);
  rig.set_listener({.position = {1}, .forward = {}});
  rig.set_listener({.position = {1}, .forward = {0, 2, 0}});
  EXPECT_LT(largest_difference(gains(rig), before), 1e-5);
  EXPECT_NEAR(before[1], 0.5, 1e-4);
}

}  // namespace
}  // namespace throng::test
