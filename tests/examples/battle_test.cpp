#include <gtest/gtest.h>

#include "examples/battle/comparison.hpp"

#include <algorithm>

namespace battle {
namespace {

class Battle : public testing::Test {
 protected:
  void SetUp() override { ASSERT_TRUE(clips) << clips.error().message; }

  throng::Result<Clips> clips = synthesise_clips();
};

TEST_F(Battle, KeepsEveryImportantSoundAndLosesAFifthOfWhatTheBaselineDoes) {
  const Script script = write_script();
  EXPECT_GT(simultaneous_effects(script, *clips), 3 * kVoiceBudget);
  const auto judge = Judge::create(*clips, script);
  ASSERT_TRUE(judge);
  const Losses ours = judge->losses(Policy::throng);
  const Losses baseline = judge->losses(Policy::baseline);

  EXPECT_EQ(ours.important_sounds, 10);
  EXPECT_EQ(ours.important_lost, 0);
  EXPECT_GT(baseline.important_lost, 0);
  EXPECT_GT(ours.energy_lost, 0);
  EXPECT_LE(ours.energy_lost, baseline.energy_lost / 5);
  // Not just because the baseline drops a loud warning.
  EXPECT_LE(ours.effects_energy_lost, baseline.effects_energy_lost / 5);
}

// With no near and far, only the envelopes tell the effects apart.
TEST_F(Battle, DoesAsWellWhenEveryEffectHasTheSameVolume) {
  Script script = write_script(kShips, 2);
  for (Cue& cue : script) {
    if (!is_important(cue.kind)) cue.volume_db = -24;
  }
  const auto judge = Judge::create(*clips, script);
  ASSERT_TRUE(judge);
  const Losses ours = judge->losses(Policy::throng);
  EXPECT_EQ(ours.important_lost, 0);
  EXPECT_LE(ours.effects_energy_lost, judge->losses(Policy::baseline).effects_energy_lost / 5);
}

TEST_F(Battle, EveryPolicyFillsTheSameBudget) {
  const Script script = write_script();
  std::vector<float> tick(2 * throng::MixerConfig{}.tick_frames);
  for (const Policy policy : kLimitedPolicies) {
    SCOPED_TRACE(to_string(policy));
    Trial trial(*clips, script, policy);
    std::vector<int> real;
    while (trial.mixer().now() < 4 * kSampleRate) {
      trial.render(tick);
      real.push_back(trial.mixer().stats().real);
    }
    // The median, since a rival's loser still counts for the tick in which it fades.
    std::ranges::sort(real);
    EXPECT_NEAR(real[real.size() / 2], kVoiceBudget, 2);
  }
}

TEST_F(Battle, NoPolicyLosesAnythingWhenAllFit) {
  const auto judge = Judge::create(*clips, write_script(4));
  ASSERT_TRUE(judge);
  // Not round-robin, which cuts a long sound even when other voices are free.
  for (const Policy policy :
       {Policy::throng, Policy::baseline, Policy::oldest_first, Policy::gain_only}) {
    SCOPED_TRACE(to_string(policy));
    const Losses losses = judge->losses(policy);
    EXPECT_EQ(losses.important_lost, 0);
    EXPECT_LT(losses.energy_lost, 1e-8);
    EXPECT_LT(losses.effects_energy_lost, 1e-8);
  }
}

TEST_F(Battle, ScalesToTheEffectsAskedFor) {
  for (const int effects : {32, 128, 512, 2048}) {
    const Script script = write_script(ships_for(effects, *clips));
    EXPECT_NEAR(simultaneous_effects(script, *clips), effects, 0.1 * effects);
  }
}

TEST(BattleScript, FollowsItsSeed) {
  EXPECT_EQ(write_script(kShips, 7), write_script(kShips, 7));
  EXPECT_NE(write_script(kShips, 7), write_script(kShips, 8));
}

}  // namespace
}  // namespace battle
