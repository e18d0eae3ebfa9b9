// The rival policies and the judge, on battles whose losses can be worked out by hand.

#include <gtest/gtest.h>

#include "examples/battle/comparison.hpp"
#include "tests/support/signals.hpp"

#include <cmath>

namespace battle {
namespace {

constexpr int kPoolVoices = kVoiceBudget - 1;

// Steady tones of one second and equal energy. An impact lasts a tenth as long.
Clips steady_clips() {
  Clips clips;
  for (std::size_t i = 0; i < clips.values.size(); ++i) {
    const std::size_t frames = static_cast<Kind>(i) == Kind::impact ? 4800 : 48'000;
    const double hz = 500 + 300 * static_cast<double>(i);
    clips.values[i] = *throng::Clip::from_samples(throng::test::sine(hz, 0.1, frames), {});
  }
  return clips;
}

void add(Script& script, int count, const Cue& cue) {
  script.insert(script.end(), static_cast<std::size_t>(count), cue);
}

Losses losses(const Script& script, Policy policy) {
  return Judge::create(steady_clips(), script)->losses(policy);
}

TEST(BattlePolicies, TheBaselineDropsTheNewSound) {
  Script script;
  add(script, kPoolVoices, {0, Kind::laser, -20});
  add(script, 1, {12'000, Kind::boss_warning});
  const Losses baseline = losses(script, Policy::baseline);
  EXPECT_EQ(baseline.important_sounds, 1);
  EXPECT_EQ(baseline.important_lost, 1);
  // The lasers are in phase, so together they have 3.1 times the warning's amplitude.
  EXPECT_NEAR(baseline.energy_lost, 1 / (1 + 3.1 * 3.1), 1e-3);
  EXPECT_LT(baseline.effects_energy_lost, 1e-8);

  for (const Policy policy :
       {Policy::throng, Policy::round_robin, Policy::oldest_first, Policy::gain_only}) {
    EXPECT_EQ(losses(script, policy).important_lost, 0) << to_string(policy);
  }
}

TEST(BattlePolicies, ASoundThatIsCutCountsAsLostUnlessItWasNearlyOver) {
  for (const auto& [cut_frame, lost] : {std::pair{24'000, 1}, {46'000, 0}}) {
    Script script{{0, Kind::boss_warning}};
    add(script, kPoolVoices, {cut_frame, Kind::laser, -20});
    const Losses oldest = losses(script, Policy::oldest_first);
    EXPECT_EQ(oldest.important_lost, lost);
    EXPECT_NEAR(oldest.energy_lost, (1 - cut_frame / 48'000.0) / (1 + 3.1 * 3.1), 1e-3);
  }
}

TEST(BattlePolicies, OnlyRoundRobinPassesOverFreeVoices) {
  Script script{{0, Kind::boss_warning}};
  add(script, kPoolVoices - 1, {0, Kind::impact, -20});
  add(script, 1, {24'000, Kind::laser});
  EXPECT_EQ(losses(script, Policy::round_robin).important_lost, 1);
  EXPECT_EQ(losses(script, Policy::oldest_first).important_lost, 0);
}

TEST(BattlePolicies, GainRankingBringsAnOutrankedSoundBack) {
  Script script;
  add(script, kPoolVoices, {0, Kind::impact, -20});
  add(script, 1, {0, Kind::shield_alarm, -21});
  // The alarm is silent for the impacts' tenth of a second, and in the right place after it.
  const double alarm = std::pow(10, -2.1), impacts = 0.1 * 3.1 * 3.1;
  EXPECT_NEAR(losses(script, Policy::gain_only).energy_lost, 0.1 * alarm / (alarm + impacts),
              0.01 * alarm / (alarm + impacts));
}

}  // namespace
}  // namespace battle
