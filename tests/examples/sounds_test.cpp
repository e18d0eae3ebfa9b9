#include "examples/battle/sounds.hpp"

#include <gtest/gtest.h>

#include "tests/support/signals.hpp"

#include <cmath>

namespace battle {
namespace {

using namespace throng::test;

TEST(BattleSounds, EffectsAttackAndThenDieAway) {
  const auto clips = synthesise_clips();
  ASSERT_TRUE(clips);
  for (std::size_t i = 0; i < kKindNames.size(); ++i) {
    if (is_important(static_cast<Kind>(i))) continue;
    SCOPED_TRACE(kKindNames[i]);
    const Samples samples = clips->values[i].samples();
    const std::span all(samples);
    const std::size_t fifth = all.size() / 5;
    EXPECT_LT(peak(all), 1);
    EXPECT_GT(peak(all.first(882)), 0.5) << "in the first 20 ms";
    EXPECT_GT(to_db(rms(all.first(fifth)) / rms(all.last(fifth))), 20);
    EXPECT_LT(std::abs(all.front()), 1e-3);
    EXPECT_LT(std::abs(all.back()), 1e-3);
  }
}

TEST(BattleSounds, TheMusicLoopsWithoutAClick) {
  const auto clips = synthesise_clips();
  ASSERT_TRUE(clips);
  const Samples music = (*clips)[Kind::music].samples();
  for (const std::size_t side : {0u, 1u}) {
    const Samples samples = channel(music, side);
    const auto ending = std::span(samples).last(441);
    EXPECT_GT(rms(ending), 0.003);
    EXPECT_LE(std::abs(samples.front() - samples.back()), largest_step(ending));
  }
}

}  // namespace
}  // namespace battle
