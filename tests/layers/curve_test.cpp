#include <cmath>

#include "tests/layers/parts.hpp"

namespace throng::test {
namespace {

constexpr GameParameter kRpm{"rpm"};
constexpr GameParameter kHealth{"health"};

/// -40 dB at 0 and 0 dB at 100.
ParameterCurve swell(GameParameter parameter = kRpm, float initial = 0) {
  return {parameter, initial, CurveTarget::volume_db, {{100, 0}, {0, -40}}};
}

TEST(Curves, GoStraightBetweenPointsAndLevelBeyond) {
  Rig rig;
  rig.play(probe(rig, {.curves = {swell(kRpm, 75)}}));
  EXPECT_NEAR(to_db(rig.left(kTick)[0]), -10, 0.01);
  for (const auto& [value, db] : {std::pair{50.0f, -20}, {-5, -40}, {1e30f, 0}, {NAN, 0}}) {
    rig.set_parameter(kRpm, value);
    EXPECT_NEAR(to_db(rig.settled()), db, 0.01) << value;
  }
}

TEST(Curves, MultiplyWithEachOtherAndThePlaysVolume) {
  Rig rig;
  rig.set_parameter(kRpm, 75);
  rig.set_parameter(kHealth, 90);
  rig.play(probe(rig, {.volume_db = -1, .curves = {swell(kRpm), swell(kHealth)}}),
           {.volume_db = -2});
  EXPECT_NEAR(to_db(rig.left(kTick)[0]), -17, 0.01);
}

TEST(Curves, GainsThatCrossKeepThePower) {
  for (const float value : {0.1f, 0.5f, 0.8f}) {
    double power = 0;
    for (const float start : {0.0f, 1.0f}) {
      Rig rig;
      rig.play(
          probe(rig, {.curves = {{kRpm, value, CurveTarget::gain, {{0, start}, {1, 1 - start}}}}}));
      power += std::pow(rig.settled(), 2);
    }
    EXPECT_NEAR(power, 1, 1e-4) << value;
  }
}

TEST(Curves, DrivePitchAndFilters) {
  const auto tone_db = [](CurveTarget target, float low, float high, double hz) {
    Rig rig;
    rig.play(rig.add_sound(stereo(sine(1000, 1, kRate)),
                           {.loop = true, .curves = {{kRpm, 0, target, {{0, low}, {1, high}}}}}));
    rig.ticks();
    rig.set_parameter(kRpm, 0.5f);
    rig.both(kRate / 2);
    return to_db(fit_tone(rig.left(4800), hz).amplitude);
  };
  EXPECT_NEAR(tone_db(CurveTarget::pitch, 1, 2, 1500), 0, 0.01);
  EXPECT_NEAR(tone_db(CurveTarget::lowpass_hz, 250, 4000, 1000), -3.01, 0.05);
  EXPECT_NEAR(tone_db(CurveTarget::highpass_hz, 100, 10'000, 1000), -3.01, 0.05);
}

TEST(Curves, AJumpDoesNotClick) {
  const ParameterCurve curves[] = {{kRpm, 0, CurveTarget::gain, {{0, 1}, {1, 0}}},
                                   {kRpm, 0, CurveTarget::pitch, {{0, 1}, {1, 2}}},
                                   {kRpm, 0, CurveTarget::lowpass_hz, {{0, kNoLowpass}, {1, 50}}},
                                   {kRpm, 0, CurveTarget::highpass_hz, {{0, 0}, {1, 2000}}}};
  for (const ParameterCurve& curve : curves) {
    for (const int tick_frames : {32, 256}) {
      Rig rig({.tick_frames = tick_frames});
      rig.play(rig.add_sound(hum(), {.loop = true, .curves = {curve}}));
      rig.set_tick_hook([&](std::int64_t frame) {
        rig.set_parameter(kRpm, static_cast<float>(frame / 2900 % 2));
      });
      EXPECT_LT(largest_step(rig.left(2 * kRate)), kNoClick)
          << static_cast<int>(curve.target) << " " << tick_frames;
    }
  }
}

TEST(GameParameters, FadeOnTheMixersClockEvenWithNoVoice) {
  Rig rig;
  const Sound sound = probe(rig, {.curves = {swell()}});
  rig.set_parameter(kRpm, 100, 1s);
  rig.both(kRate / 4);
  rig.play(sound);
  const Samples heard = rig.left(kRate);
  EXPECT_NEAR(to_db(heard[kRate / 4]), -20, 0.25);
  EXPECT_NEAR(to_db(heard[kRate / 2]), -10, 0.25);
  EXPECT_NEAR(to_db(heard.back()), 0, 0.01);
}

TEST(GameParameters, AFadeThatIsAskedForOnEveryFrameArrives) {
  Rig rig;
  rig.play(probe(rig, {.curves = {swell()}}));
  for (int frame = 0; frame < 31; ++frame) {
    rig.set_parameter(kRpm, 100, 0.5s);
    rig.both(800);
  }
  EXPECT_NEAR(rig.settled(), 1, 1e-4);
}

TEST(GameParameters, AnEmittersOwnValueGoesFirst) {
  Rig rig;
  const Sound sound = probe(rig, {.curves = {swell()}});
  const auto db_on = [&](Emitter emitter) {
    const Voice voice = rig.play(sound, {.emitter = emitter});
    const double db = to_db(rig.settled() / kCentre);
    rig.stop(voice);
    rig.ticks(4);
    return db;
  };
  const Emitter own = rig.add_emitter();
  rig.set_parameter(kRpm, 50);
  EXPECT_TRUE(rig.set_parameter(own, kRpm, 75));
  EXPECT_NEAR(db_on(own), -10, 0.01);
  EXPECT_NEAR(db_on(rig.add_emitter()), -20, 0.01);

  rig.remove_emitter(own);
  EXPECT_FALSE(rig.set_parameter(own, kRpm, 75));
  rig.collect();
  for (int i = 0; i < 3; ++i) EXPECT_NEAR(db_on(rig.add_emitter()), -20, 0.01);
}

TEST(GameParameters, SayWhenThereIsNoRoom) {
  Rig rig;
  const Emitter emitter = rig.add_emitter();
  for (int i = 0; i <= kMaxGameParameters; ++i) {
    const GameParameter parameter(std::to_string(i));
    ASSERT_EQ(rig.set_parameter(parameter, 1), i < kMaxGameParameters);
    ASSERT_EQ(rig.set_parameter(emitter, parameter, 1), i < kMaxEmitterParameters);
  }
  EXPECT_TRUE(rig.set_parameter(emitter, GameParameter("0"), 2));
}

TEST(GameParameters, CountTowardAudibility) {
  Rig rig({.max_voices = 1});
  const Voice steered = rig.play(probe(rig, {.curves = {swell()}}));
  const Voice steady = rig.play(probe(rig, {.volume_db = -20}));
  rig.ticks(2);
  EXPECT_EQ(rig.state(steered), VoiceState::virtualized);
  rig.set_parameter(kRpm, 100);
  rig.both(kRate / 2);
  EXPECT_EQ(rig.state(steered), VoiceState::real);
  EXPECT_EQ(rig.state(steady), VoiceState::virtualized);
}

}  // namespace
}  // namespace throng::test
