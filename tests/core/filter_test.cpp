// A voice's filters and sends.

#include <algorithm>
#include <cmath>
#include <numbers>
#include <numeric>
#include <random>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

double butterworth_db(double hz, double cutoff, bool low, double rate = kRate) {
  const double ratio =
      std::tan(std::numbers::pi * hz / rate) / std::tan(std::numbers::pi * cutoff / rate);
  return -10 * std::log10(1 + std::pow(low ? ratio : 1 / ratio, 4));
}

/// The level of a full-scale tone, on the left.
double level_db(Rig& rig, double hz, SoundSettings settings, const PlayOptions& options = {}) {
  const int rate = rig.config().sample_rate;
  settings.loop = true;
  const Voice voice =
      rig.play(rig.add_sound(stereo(sine(hz, 1, rate, rate), rate), settings), options);
  rig.left(rate / 2);
  const ToneFit fit = fit_tone(rig.left(rate / 5), hz, rate);
  rig.stop(voice);
  EXPECT_GT(fit.sinad_db, 50);
  return to_db(fit.amplitude);
}

TEST(Filter, MatchesButterworthOnEveryInstructionSet) {
  for (const Simd simd : supported_simd()) {
    for (const int rate : {48'000, 192'000}) {
      Rig rig({.sample_rate = rate, .max_simd = simd});
      for (const float cutoff : {20.0f, 1000.0f, 15'000.0f}) {
        for (const double hz : {cutoff / 4.0, 1.0 * cutoff, std::min(4.0 * cutoff, 19'000.0)}) {
          EXPECT_NEAR(level_db(rig, hz, {.lowpass_hz = cutoff}),
                      butterworth_db(hz, cutoff, true, rate), 0.02);
          EXPECT_NEAR(level_db(rig, hz, {}, {.highpass_hz = cutoff}),
                      butterworth_db(hz, cutoff, false, rate), 0.02);
        }
      }
    }
  }
}

TEST(Filter, ALowHighPassMakesNoRumbleFromLoudHighs) {
  Samples mixed = noise(0.5f, 4800);
  const Samples low = sine(20, 0.001, 4800);
  std::ranges::transform(mixed, low, mixed.begin(), std::plus{});
  for (const Simd simd : supported_simd()) {
    Rig rig({.max_simd = simd});
    rig.play(rig.add_sound(stereo(mixed), {.loop = true, .highpass_hz = 20}));
    rig.left(kRate);
    const Samples heard = rig.left(4800);
    for (const double hz : {10, 20, 40}) {
      EXPECT_NEAR(to_db(fit_tone(heard, hz).amplitude / fit_tone(mixed, hz).amplitude),
                  butterworth_db(hz, 20, false), 0.02)
          << hz;
    }
  }
}

TEST(Filter, TheStricterOfTheSoundsAndThePlaysApplies) {
  Rig rig;
  EXPECT_NEAR(level_db(rig, 1000, {.lowpass_hz = 1000, .highpass_hz = 500},
                       {.lowpass_hz = 4000, .highpass_hz = 1000}),
              -6.02, 0.02);
}

TEST(Filter, DistanceAndOcclusionDullInOctaves) {
  Rig rig;
  const SpaceSettings far{.max_distance = 101, .far_lowpass_hz = 200};
  EXPECT_NEAR(level_db(rig, 2000, {.space = far}, {.position = Vec3{-51}}), to_db(1 / 51.0) - 3.01,
              0.03);
  EXPECT_NEAR(level_db(rig, 4000, {}, {.position = Vec3{-1}, .occlusion = 0.5f}), -9 - 3.01, 0.03);
  const Emitter hidden = rig.add_emitter({{-1}});
  rig.set_occlusion(hidden, 7);
  EXPECT_NEAR(level_db(rig, 800, {}, {.emitter = hidden}), -18 - 3.01, 0.03);
}

TEST(Filter, NeverClicksHoweverItIsThrownAboutAndLeavesNoTrace) {
  for (const int tick : {64, 256, 1024}) {
    std::mt19937 random(1);
    const auto cutoff = [&] { return std::exp2(static_cast<float>(random() % 17)); };
    Rig rig({.tick_frames = tick});
    const Emitter emitter = rig.add_emitter({{-1}});
    const Sound sound = rig.add_sound(hum(), {.loop = true});
    const Voice voice = rig.play(sound, {.emitter = tick == 256 ? emitter : Emitter{}});
    Samples heard;
    for (int round = 0; round < 302; ++round) {
      const bool opens = round >= 300 || round % 5 == 0;
      rig.set_lowpass(voice, opens ? INFINITY : cutoff());
      rig.set_highpass(voice, opens ? 0 : cutoff());
      rig.set_occlusion(emitter, opens ? 0.0f : static_cast<float>(random() % 2));
      const Samples block = rig.left(opens ? 6000 : static_cast<int>(random() % 3000));
      heard.insert(heard.end(), block.begin(), block.end());
    }
    EXPECT_LT(largest_step(heard), kNoClick) << tick;
    const Samples dry = sine(100, 0.5, heard.size());
    EXPECT_LT(largest_difference(std::span(heard).last(1000), std::span(dry).last(1000)), 1e-4);
  }
}

TEST(Filter, RingsOnAfterAShortClip) {
  Rig rig;
  rig.play(rig.add_sound(flat(1, 1), {.lowpass_hz = 4000}), {.at_frame = kTick - 1});
  const Samples heard = rig.left(3 * kTick);
  EXPECT_NEAR(std::accumulate(heard.begin(), heard.end(), 0.0), 1, 0.02);
}

TEST(Filter, ACutoffBeyondNyquistOrNanIsHarmless) {
  Rig rig({.sample_rate = 8000});
  EXPECT_NEAR(level_db(rig, 500, {.lowpass_hz = 19'000, .highpass_hz = NAN}), 0, 0.01);
  EXPECT_NEAR(level_db(rig, 3000, {.highpass_hz = 1e9}), butterworth_db(3000, 3600, false, 8000),
              0.02);
}

TEST(VoiceSend, FollowsTheVoiceAndThePlayersLevelAndFadesWithIt) {
  Rig rig;
  const Bus hall = rig.bus({.volume_db = 20});
  const Voice voice = rig.play(rig.add_sound(flat(0.1f), {.sends = {{hall, -20}, {Bus{}, 0}}}),
                               {.position = Vec3{-2}});
  EXPECT_NEAR(rig.left(1).front(), 0.1, 1e-4);
  rig.set_send_db(voice, -20);
  EXPECT_LT(largest_step(rig.left(3 * kTick)), 0.001);
  EXPECT_NEAR(rig.settled(), 0.055, 1e-4);
  rig.set_level(Bus::sfx, 0);
  rig.ticks(2);
  EXPECT_EQ(rig.settled(), 0);
  rig.set_level(Bus::sfx, 0.5f);
  rig.set_send_db(voice, 0);
  rig.ticks(2);
  rig.remove_bus(hall);
  EXPECT_NEAR(rig.settled(), 0.05, 1e-4);
  rig.stop(voice);
  const Samples fade = rig.left(3 * kTick);
  EXPECT_LT(largest_step(fade), 0.0003);
  EXPECT_EQ(fade.back(), 0);
}

}  // namespace
}  // namespace throng::test
