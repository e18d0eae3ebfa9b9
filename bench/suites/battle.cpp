// The demo's battle at four sizes, under each voice policy.

#include "bench/harness/measure.hpp"
#include "bench/suites/least_loss.hpp"
#include "bench/suites/suites.hpp"
#include "examples/battle/comparison.hpp"

#include <array>

namespace throng::bench {
namespace {

using battle::Policy;

constexpr std::array kEffects{32, 128, 512, 2048};

const Result<battle::Clips>& clips() {
  static const Result<battle::Clips> clips = battle::synthesise_clips();
  return clips;
}

battle::Script script_for(int effects) {
  return battle::write_script(battle::ships_for(effects, *clips()));
}

std::string cpu_name(int effects, Policy policy) {
  return "battle/cpu/" + std::to_string(effects) + "/" + std::string(to_string(policy));
}

std::string losses_name(int effects) { return "battle/losses/" + std::to_string(effects); }
constexpr const char* kDemoName = "battle/losses/demo";

std::string counter_name(Policy policy, const char* figure) {
  return std::string(to_string(policy)) + "." + figure;
}

Result<void> measure_cpu(benchmark::State& state, int effects, Policy policy, Simd simd) {
  if (!clips()) return clips().error();
  const battle::Script script = script_for(effects);
  battle::Trial trial(*clips(), script, policy, simd);
  std::array<float, MixerConfig{}.channels * MixerConfig{}.tick_frames> block{};
  while (state.KeepRunning()) trial.render(block);

  // A rival's mixer, and the reference, must never have had to choose among voices.
  const Stats stats = trial.mixer().stats();
  if (stats.stolen + stats.refused + stats.not_queued > 0) return Error{"the mixer overflowed"};
  return {};
}

Result<void> measure_losses(benchmark::State& state, const battle::Script& script, Simd simd) {
  const Result<battle::Judge> judge = battle::Judge::create(*clips(), script, simd);
  if (!judge) return judge.error();
  state.counters["least_possible"] = least_possible_loss(*clips(), script);
  for (const Policy policy : battle::kLimitedPolicies) {
    const battle::Losses losses = judge->losses(policy);
    state.counters["important"] = losses.important_sounds;
    state.counters[counter_name(policy, "important")] = losses.important_lost;
    state.counters[counter_name(policy, "energy")] = losses.energy_lost;
    state.counters[counter_name(policy, "effects")] = losses.effects_energy_lost;
  }
  return {};
}

std::vector<Policy> all_policies() {
  std::vector<Policy> all(battle::kLimitedPolicies.begin(), battle::kLimitedPolicies.end());
  all.push_back(Policy::unlimited);
  return all;
}

void add(const Contenders& contenders) {
  const Simd simd = contenders.simd;
  const auto add_losses = [&](const std::string& name, auto make_script) {
    add_exact(name, [=](benchmark::State& state) -> Result<void> {
      if (!clips()) return clips().error();
      return measure_losses(state, make_script(), simd);
    });
  };
  add_losses(kDemoName, [] { return battle::write_script(); });
  for (const int effects : kEffects) {
    add_losses(losses_name(effects), [=] { return script_for(effects); });
    for (const Policy policy : all_policies()) {
      add_timing(cpu_name(effects, policy),
                 [=](benchmark::State& state) { return measure_cpu(state, effects, policy, simd); })
          ->Iterations(battle::kFightFrames / MixerConfig{}.tick_frames)
          ->Unit(benchmark::kMicrosecond);
    }
  }
}

void report(const Contenders&, const Results& results, Report& report) {
  constexpr double kTickNs = 1e9 * MixerConfig{}.tick_frames / battle::kSampleRate;
  Table table{"The battle on 32 voices",
              {"effects at once", "policy", "CPU, of one core", "important sounds lost",
               "energy lost", "of the effects alone"},
              2};
  for (const int effects : kEffects) {
    const std::string name = losses_name(effects);
    const std::string out_of = " of " + fixed(results.counter(name, "important"), 0);
    for (const Policy policy : all_policies()) {
      const auto lost = [&](const char* figure) {
        return results.counter(name, counter_name(policy, figure));
      };
      table.rows.push_back(
          {std::to_string(effects), std::string(to_string(policy)),
           fixed(100 * results.cpu_ns(cpu_name(effects, policy)) / kTickNs, 2, "%"),
           fixed(lost("important"), 0, out_of), fixed(100 * lost("energy"), 1, "%"),
           fixed(100 * lost("effects"), 1, "%")});
    }
    table.rows.push_back({std::to_string(effects), "best possible", kNoFigure, kNoFigure, kNoFigure,
                          fixed(100 * results.counter(name, "least_possible"), 1, "%")});
  }
  report.tables.push_back(table);

  const auto lost = [&](Policy policy, const char* figure) {
    return results.counter(kDemoName, counter_name(policy, figure));
  };
  const auto against_baseline = [&](const char* figure) {
    return lost(Policy::throng, figure) / lost(Policy::baseline, figure);
  };
  report.targets.insert(report.targets.end(),
                        {{"100 ships: important sounds lost", Bound::at_most, 0,
                          lost(Policy::throng, "important"), "", 0},
                         {"100 ships: energy lost, against the baseline", Bound::at_most, 0.2,
                          against_baseline("energy"), "x", 3},
                         {"100 ships: the same for the effects alone", Bound::at_most, 0.2,
                          against_baseline("effects"), "x", 3}});
}

}  // namespace

Suite battle_suite() { return {add, report}; }

}  // namespace throng::bench
