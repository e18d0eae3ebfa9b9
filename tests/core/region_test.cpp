// Intros, loops, tails, and sounds that are part of a clip. Each runs loaded and streamed.

#include <cmath>

#include "tests/core/fake_stream.hpp"
#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

class Region : public testing::TestWithParam<bool> {
 protected:
  Region() { rig.waits = true; }

  Sound add(const Samples& samples, const SoundSettings& settings,
            std::optional<LoopRegion> loop = {}) {
    const auto source = FakeStream::of(interleave(samples, samples), {kRate, 2, loop});
    return rig.add_sound(GetParam() ? source->clip() : source->loaded(), settings);
  }

  Rig rig;
};
INSTANTIATE_TEST_SUITE_P(, Region, testing::Bool(),
                         [](const auto& test) { return test.param ? "Streamed" : "Loaded"; });

Samples part(const Samples& samples, int begin, int end) {
  return {samples.begin() + begin, samples.begin() + end};
}

TEST_P(Region, AnIntroPlaysOnceAndAReleasedLoopPlaysItsTail) {
  const Samples samples = noise(0.5, 30'000);
  const Voice voice = rig.play(add(samples, {.loop = true}, LoopRegion{1000, 11'000}));
  Samples expected = part(samples, 0, 11'000);
  expected.insert(expected.end(), samples.begin() + 1000, samples.begin() + 11'000);
  expected.insert(expected.end(), samples.begin() + 1000, samples.end());

  EXPECT_LT(largest_difference(rig.left(100 * kTick), part(expected, 0, 100 * kTick)), 1e-4);
  rig.release(voice);
  EXPECT_LT(largest_difference(rig.left(50 * kTick), part(expected, 100 * kTick, 150 * kTick)),
            1e-4);
  EXPECT_EQ(rig.info(voice).frame, 150 * kTick - 20'000);
  expected.resize(200 * kTick);
  EXPECT_LT(largest_difference(rig.left(50 * kTick), part(expected, 150 * kTick, 200 * kTick)),
            1e-4);
  EXPECT_EQ(rig.fate(voice), "finished end_of_clip");
  EXPECT_EQ(rig.notice(voice).frame, 50'000);
}

TEST_P(Region, AReleaseReachesAPausedOrScheduledVoice) {
  const Sound sound = add(noise(0.5, 3000), {.loop = true}, LoopRegion{10, 13});
  const Voice paused = rig.play(sound, {.paused = true});
  const Voice scheduled = rig.play(sound, {.at_frame = 1000});
  rig.ticks();
  rig.release(paused);
  rig.release(scheduled);
  rig.ticks();
  rig.resume(paused);
  rig.ticks(20);
  EXPECT_EQ(rig.notice(paused).frame, 2 * kTick + 3000);
  EXPECT_EQ(rig.notice(scheduled).frame, 4000);
}

TEST_P(Region, ASeekWrapsALoopButReachesTheTailOfAReleasedVoice) {
  const Voice voice = rig.play(add(noise(0.5, kRate), {.loop = true}, LoopRegion{0, 10'000}));
  rig.seek(voice, 500ms);
  rig.ticks();
  EXPECT_EQ(rig.info(voice).frame, 4000 + kTick);
  rig.release(voice);
  rig.seek(voice, 500ms);
  rig.ticks();
  EXPECT_EQ(rig.info(voice).frame, 24'000 + kTick);
}

TEST_P(Region, StartAndEndAreExactAndFadedAndLetNothingElseThrough) {
  Samples sheet(kRate, -1);
  std::fill(sheet.begin() + 24'000, sheet.begin() + 28'800, 0.5f);
  const Voice voice = rig.play(add(sheet, {.start = 500ms, .end = 600ms}));
  const Samples heard = rig.left(6000);
  EXPECT_LT(std::abs(heard.front()), 0.01);
  EXPECT_LT(largest_step(heard), 0.003);
  EXPECT_LT(largest_difference(part(heard, 256, 4560), Samples(4304, 0.5f)), 1e-4);
  EXPECT_GT(heard[4799], 0.001);
  EXPECT_EQ(peak(part(heard, 4800, 6000)), 0);
  EXPECT_EQ(rig.notice(voice).frame, 4800);
}

TEST_P(Region, WithNoLoopPointsAllFromStartToEndRepeats) {
  const Samples samples = noise(0.5, kRate);
  rig.play(add(samples, {.start = 100ms, .end = 200ms, .loop = true}));
  rig.left(4800);
  for (int lap = 0; lap < 5; ++lap) {
    EXPECT_LT(largest_difference(rig.left(4800), part(samples, 4800, 9600)), 1e-4) << lap;
  }
}

TEST_P(Region, ReleasingALoopThatEndsInMidClipNeverClicks) {
  const Sound sound = add(sine(100, 0.5, kRate, kRate, 1.5), {.end = 20ms, .loop = true});
  for (int ticks = 1; ticks < 32; ++ticks) {
    const Voice voice = rig.play(sound);
    Samples heard = rig.left(ticks * kTick);
    rig.release(voice);
    const Samples rest = rig.left(6 * kTick);
    heard.insert(heard.end(), rest.begin(), rest.end());
    EXPECT_LT(largest_step(heard), kNoClick) << ticks;
    EXPECT_EQ(rig.fate(voice), "finished end_of_clip");
  }
}

TEST_P(Region, TimesThatMakeNoSenseAreHarmless) {
  const Samples samples = noise(0.5, 4800);
  const auto length = [&](const SoundSettings& settings) {
    const std::int64_t began = rig.now();
    const Voice voice = rig.play(add(samples, settings));
    rig.release(voice);
    rig.ticks(20);
    return rig.notice(voice).frame - began;
  };
  EXPECT_EQ(length({.start = Seconds(NAN), .end = Seconds(NAN)}), 4800);
  EXPECT_EQ(length({.start = -1s, .end = 9s}), 4800);
  EXPECT_EQ(length({.start = 50ms, .end = 10ms}), 2400);
  EXPECT_EQ(length({.start = 9s}), 0);
  EXPECT_EQ(length({.start = 9s, .loop = true}), 1);
}

TEST(Regions, APartIsJudgedByWhatIsLeftOfItAndNotOfTheClip) {
  Samples sheet(kRate, 0.01f);
  sheet.back() = 1;
  Rig rig;
  const Bus bus = rig.bus({.max_instances = 1});
  const Voice quiet =
      rig.play(rig.add_sound(stereo(sheet), {.bus = bus, .start = 400ms, .end = 600ms}));
  rig.play(rig.add_sound(flat(0.1f), {.bus = bus}));
  rig.ticks();
  EXPECT_EQ(rig.fate(quiet), "stolen bus_limit");
}

}  // namespace
}  // namespace throng::test
