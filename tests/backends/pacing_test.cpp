#include "backends/pacing.hpp"

#include <gtest/gtest.h>

namespace throng::backends {
namespace {

using namespace std::chrono_literals;

constexpr TimePoint kStart{1h};

TEST(Pacer, DoesNotDriftInADayOfLateWakeUps) {
  // A block of 5.804988... ms, which no clock's unit divides.
  Pacer pacer(44'100, kStart);
  TimePoint due = kStart;
  for (int block = 0; block < 44'100 * 3600 / 256.0 * 24; ++block) {
    due = pacer.advance(256, due + block % 4 * 1ms);
  }
  EXPECT_EQ(due, kStart + 24h);
}

int blocks_due_at_once(Pacer& pacer, TimePoint now) {
  int blocks = 1;
  while (pacer.advance(480, now) <= now) ++blocks;
  return blocks;
}

TEST(Pacer, MakesUpForAShortDelay) {
  Pacer pacer(48'000, kStart);
  EXPECT_EQ(blocks_due_at_once(pacer, kStart + 55ms), 6);
  EXPECT_EQ(pacer.advance(480, kStart + 60ms), kStart + 70ms);
}

TEST(Pacer, CarriesOnWithoutABurstAfterAStall) {
  Pacer pacer(48'000, kStart);
  EXPECT_EQ(blocks_due_at_once(pacer, kStart + 5s), 1);
  EXPECT_EQ(pacer.advance(480, kStart + 5s + 10ms), kStart + 5s + 20ms);
}

TEST(Pacer, CountsAYearAtTheHighestRate) {
  EXPECT_EQ(duration_of(std::int64_t{768'000} * 3600 * 24 * 365, 768'000), 24h * 365);
}

/// The number of 10 ms blocks, one every `period`, that pass before the alarm.
int blocks_before_alarm(RunawayDetector& detector, TimePoint from, std::chrono::nanoseconds period,
                        int limit) {
  int blocks = 0;
  while (blocks < limit && !detector.is_runaway(10ms, from + blocks * period)) ++blocks;
  return blocks;
}

TEST(RunawayDetector, AllowsAFastClockForHours) {
  RunawayDetector detector;
  EXPECT_EQ(blocks_before_alarm(detector, kStart, 9ms, 2'000'000), 2'000'000);
}

TEST(RunawayDetector, AllowsADeviceThatFillsItsBuffersInBursts) {
  RunawayDetector detector;
  for (int burst = 0; burst < 100; ++burst) {
    ASSERT_EQ(blocks_before_alarm(detector, kStart + burst * 800ms, 1us, 80), 80);
  }
}

TEST(RunawayDetector, StopsASpinAfterASecondOfAudioHoweverLongItWasIdle) {
  RunawayDetector detector;
  ASSERT_FALSE(detector.is_runaway(10ms, kStart));
  EXPECT_EQ(blocks_before_alarm(detector, kStart + 1h, 1us, 1000), 101);
}

}  // namespace
}  // namespace throng::backends
