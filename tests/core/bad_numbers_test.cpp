#include <cfenv>
#include <cmath>
#include <limits>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

constexpr float kNan = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

bool all_finite(const Samples& samples) {
  return std::all_of(samples.begin(), samples.end(),
                     [](float sample) { return std::isfinite(sample); });
}

TEST(BadNumbers, NanInASetterIsIgnored) {
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(flat(0.5)), {.volume_db = -20});
  rig.set_volume_db(voice, kNan);
  rig.set_pitch(voice, kNan);
  rig.set_pan(voice, kNan);
  rig.seek(voice, Seconds(kNan));
  rig.set_level(Bus::sfx, kNan);
  rig.set_volume_db(Bus::sfx, kNan);
  EXPECT_NEAR(rig.settled(), 0.05, 1e-6);
  EXPECT_EQ(rig.info(voice).frame, 2 * kTick);
  EXPECT_EQ(rig.level(Bus::sfx), 1);
}

TEST(BadNumbers, NanInSettingsIsTheDefault) {
  Rig rig;
  const Seconds no_time(kNan);
  const Bus bus =
      rig.bus({.volume_db = kNan,
               .compressor = CompressorSettings{kNan, kNan, kNan, no_time, no_time, kNan}});
  const Sound sound = rig.add_sound(flat(0.5), {.bus = bus,
                                                .volume_db = kNan,
                                                .pitch = kNan,
                                                .pitch_spread = kNan,
                                                .cooldown = no_time,
                                                .stack_db = kNan});
  rig.play(sound,
           {.volume_db = kNan, .pitch = kNan, .pan = kNan, .fade_in = no_time, .from = no_time});
  EXPECT_LT(largest_difference(rig.left(1000), Samples(1000, 0.5)), 1e-5);
}

TEST(BadNumbers, PitchIsClamped) {
  for (const float pitch : {0.0f, 1e-9f, -1.0f, -kInfinity, 1e6f, kInfinity}) {
    Rig rig;
    const Voice by_play = rig.play(rig.add_sound(hum(), {.pitch = pitch}), {.pitch = pitch});
    const Voice by_setter = rig.play(rig.add_sound(hum()));
    rig.set_pitch(by_setter, pitch);
    EXPECT_TRUE(all_finite(rig.both(kTick)));
    for (const Voice voice : {by_play, by_setter})
      EXPECT_EQ(rig.info(voice).frame, pitch > 1 ? 16 * kTick : kTick / 16);
  }
}

TEST(BadNumbers, AnEmptyLoopRegionIsTheWholeClip) {
  for (const auto& [start, end] : {std::pair{50, 50}, {80, 20}, {500, 900}, {-9, 1'000'000}}) {
    Rig rig;
    const Voice voice = rig.play(
        rig.add_sound(flat(0.5, 100), {.loop = true, .loop_start = start, .loop_end = end}));
    EXPECT_NEAR(rig.settled(), 0.5, 1e-5);
    EXPECT_EQ(rig.info(voice).frame, 2 * kTick % 100);
  }
}

TEST(BadNumbers, TheLoudestPossibleMixStaysFiniteAndPasses) {
  Rig rig({}, false);
  Bus bus = Bus::sfx;
  for (int depth = 0; depth < 40; ++depth) {
    bus = rig.bus({.parent = bus,
                   .volume_db = kInfinity,
                   .compressor = CompressorSettings{.ratio = 1, .makeup_db = 1e9f}});
  }
  const Sound sound =
      rig.add_sound(stereo(noise(1e6f, 2000)), {.bus = bus, .volume_db = 1e9f, .stack_db = 1e9f});
  for (int i = 0; i < 300; ++i)
    rig.play(sound, {.volume_db = kInfinity, .priority = 1000, .fade_in = -5s});
  const Samples heard = rig.both(10 * kRate);
  EXPECT_TRUE(all_finite(heard));
  EXPECT_LT(peak(heard), 0.9);
  rig.play(rig.add_sound(flat(0.25)));
  EXPECT_NEAR(rig.settled(), 0.25, 1e-4);
}

TEST(BadNumbers, ExtremeRatesAndConfigurationsPlay) {
  for (const int extreme : {std::numeric_limits<int>::min(), std::numeric_limits<int>::max()}) {
    Rig rig({.sample_rate = extreme,
             .max_voices = 2,
             .max_tracked = -1,
             .tick_frames = extreme,
             .queue_capacity = 0,
             .notice_capacity = 0,
             .max_buses = extreme},
            false);
    EXPECT_EQ(rig.config().sample_rate, extreme < 0 ? 8000 : 192'000);
    for (const int rate : {kClipRateRange.min, kClipRateRange.max}) {
      const Voice voice =
          rig.play(rig.add_sound(stereo(Samples(5, 0.125), rate), {.loop = true}), {.pitch = 16});
      rig.set_pitch(voice, 0, 20ms);
    }
    EXPECT_NEAR(rig.left(8192).back(), 0.25, 1e-3);
  }
}

TEST(BadNumbers, HalfAFrameIsLeftSilent) {
  Rig rig;
  rig.play(rig.add_sound(mono(Samples(100, 0.5))), {.pan = -1});
  Samples odd(3, 9);
  rig.render(odd);
  EXPECT_EQ(odd[2], 0);
  EXPECT_NEAR(rig.both(1)[0], 0.5, 1e-5);
}

TEST(Denormals, NoneComeOutAndTheCallersModeIsKept) {
  Rig rig({}, false);
  Samples burst = noise(4, 1000);
  burst.resize(2000, 1e-40f);
  rig.play(rig.add_sound(stereo(burst)));
  std::fesetround(FE_TOWARDZERO);
  const Samples heard = rig.both(120 * kRate);
  EXPECT_EQ(std::fegetround(), FE_TOWARDZERO);
  std::fesetround(FE_TONEAREST);

  const volatile float smallest_normal = std::numeric_limits<float>::min();
  EXPECT_GT(smallest_normal / 4, 0);
  EXPECT_EQ(std::count_if(heard.begin(), heard.end(),
                          [](float x) { return std::fpclassify(x) == FP_SUBNORMAL; }),
            0);
  // State that has come to rest at zero cannot decay into denormals.
  for (const Bus bus : {Bus::sfx, Bus::master})
    EXPECT_EQ(rig.meter(bus).reduction_db + rig.meter(bus).rms[0], 0);
}

TEST(BadNumbers, AGlideToTheTopSpeedInTheLastFramesOfATickEnds) {
  const Clip fast = mono(noise(0.1f, 400'000), 768'000);
  for (int frame = 190; frame < kTick; ++frame) {
    Rig rig({.max_voices = 1, .max_tracked = 1, .queue_capacity = 64});
    rig.set_pitch(rig.play(rig.add_sound(fast), {.at_frame = frame}), 16, 100us);
    EXPECT_LT(peak(rig.both(2 * kTick)), 1) << frame;
  }
}

}  // namespace
}  // namespace throng::test
