// What a play into a full pool costs the game's thread and the audio thread.

#include <throng/mixer.hpp>

#include "bench/harness/crew.hpp"
#include "bench/harness/measure.hpp"
#include "bench/suites/suites.hpp"
#include "tests/support/signals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

namespace throng::bench {
namespace {

constexpr std::array kRules{WhenFull::quietest, WhenFull::oldest, WhenFull::farthest,
                            WhenFull::refuse, WhenFull::virtualize};
constexpr std::array kPools{256, 1024, 4096};
constexpr std::array kProducers{1, 2, 4};
constexpr int kBurst = 64;
constexpr std::array kPlaysPerTick{kBurst, 1};

constexpr int kRealVoices = 32;
constexpr int kTickFrames = MixerConfig{}.tick_frames;
// A round is this many ticks with plays, then as many without.
constexpr int kTicksPerRun = 4;
constexpr int kRounds = 40;

struct Case {
  WhenFull rule;
  int pool;
  int producers;
  int plays_per_tick;

  std::string name() const {
    return "stealing/" + std::string(to_string(rule)) + "/pool:" + std::to_string(pool) +
           "/producers:" + std::to_string(producers) +
           "/per_tick:" + std::to_string(plays_per_tick);
  }
};

// They decay at different speeds, so the order of their voices keeps changing. They outlast the
// measurement and stay above the level at which a voice is dropped from the ranking. Their first
// cycles are equal, so no newcomer is quieter than the voices before it, and every play steals.
Result<std::vector<Clip>> make_decaying_clips() {
  constexpr int kRate = 44'100;
  constexpr int kCycleFrames = 20;
  std::vector<Clip> clips;
  for (const double db_per_second : {5.0, 7.0, 9.0, 11.0}) {
    test::Samples samples = test::sine(double{kRate} / kCycleFrames, 0.5, 4 * kRate, kRate);
    const double decay = std::pow(10, -db_per_second / 20 / kRate);
    double gain = 1;
    for (float& sample : std::span(samples).subspan(kCycleFrames)) {
      sample *= static_cast<float>(gain *= decay);
    }
    const Result<Clip> clip = Clip::from_samples(samples, {.sample_rate = kRate});
    if (!clip) return clip.error();
    clips.push_back(*clip);
  }
  return clips;
}

// A mixer whose pool is full. The pool is the limit of the `sfx` bus, except under `virtualize`,
// where a bus keeps every voice: there it is the table of tracked voices.
class FullPool {
 public:
  FullPool(const Case& load, const std::vector<Clip>& clips, Simd simd)
      : mixer_({.max_voices = kRealVoices,
                .max_tracked = load.rule == WhenFull::virtualize ? load.pool : 2 * load.pool,
                .max_simd = simd}),
        is_placed_(load.rule == WhenFull::farthest) {
    for (const Clip& clip : clips) {
      sounds_.push_back(mixer_.add_sound(clip, {.pitch_spread = 0.06f, .stack_db = std::nullopt}));
    }
  }

  Result<void> fill(const Case& load) {
    BusSettings sfx = *mixer_.bus_settings(Bus::sfx);
    sfx.max_instances = load.rule == WhenFull::virtualize ? kRealVoices : load.pool;
    sfx.when_full = load.rule;
    if (Result<void> configured = mixer_.configure_bus(Bus::sfx, sfx); !configured) {
      return configured;
    }
    const auto pool = static_cast<std::size_t>(load.pool);
    const test::Samples level = test::noise(5, pool, 1), age = test::noise(0.5f, pool, 2);
    for (std::size_t i = 0; i < pool; ++i) {
      mixer_.play(sounds_[i % sounds_.size()], {.volume_db = kNewcomerDb - 5 + level[i],
                                                .position = place(10 - level[i]),
                                                .from = Seconds{0.5 + age[i]}});
      if (i % kBurst == 0) tick_ns();
    }
    tick_ns();
    return {};
  }

  void play(int serial) {
    mixer_.play(sounds_[static_cast<std::size_t>(serial) % sounds_.size()],
                {.volume_db = kNewcomerDb, .position = place(2)});
  }

  double tick_ns() {
    const double ns = elapsed_ns([&] { mixer_.render(block_); });
    while (mixer_.poll()) {
    }
    return ns;
  }

  Stats stats() const { return mixer_.stats(); }

 private:
  static constexpr float kNewcomerDb = -24;

  std::optional<Vec3> place(float distance) const {
    return is_placed_ ? std::optional(Vec3{0, 0, -distance}) : std::nullopt;
  }

  Mixer mixer_;
  bool is_placed_;
  std::vector<Sound> sounds_;
  std::array<float, 2 * kTickFrames> block_{};
};

// Every timed play must have met a full pool, and done there what the rule says.
Result<void> check(const Case& load, const Stats& stats, std::uint64_t plays) {
  const std::uint64_t evicted = load.rule == WhenFull::refuse ? stats.refused : stats.stolen;
  if (stats.live == load.pool && evicted == plays) return {};
  return Error{std::to_string(plays) + " plays left " + std::to_string(stats.live) + " live, " +
               std::to_string(stats.stolen) + " stolen and " + std::to_string(stats.refused) +
               " refused"};
}

Result<void> measure(benchmark::State& state, const Case& load, Simd simd) {
  static const Result<std::vector<Clip>> clips = make_decaying_clips();
  if (!clips) return clips.error();
  FullPool pool(load, *clips, simd);
  if (Result<void> filled = pool.fill(load); !filled) return filled;

  // The producers share out the plays numbered from `first` to `end`, each taking every nth.
  int first = 0, end = 0;
  const double overhead_ns = clock_overhead_ns();
  std::vector<double> producer_ns(static_cast<std::size_t>(load.producers));
  Crew producers(load.producers, [&](int index) {
    const int own_first = first + (index + first) % load.producers;
    const double ns = elapsed_ns([&] {
      for (int serial = own_first; serial < end; serial += load.producers) pool.play(serial);
    });
    producer_ns[static_cast<std::size_t>(index)] = own_first < end ? ns - overhead_ns : 0;
  });

  // The producers also wake for a tick with no plays, so that only the plays differ.
  std::vector<double> play_ns;
  const auto run_ticks = [&](int plays) {
    std::vector<double> tick_ns;
    for (int tick = 0; tick < kTicksPerRun; ++tick) {
      first = std::exchange(end, end + plays);
      producers.run();
      tick_ns.push_back(pool.tick_ns());
      if (plays == 0) continue;
      play_ns.push_back(std::accumulate(producer_ns.begin(), producer_ns.end(), 0.0) / plays);
    }
    return median(tick_ns);
  };

  std::vector<double> quiet_tick_ns, steal_ns;
  while (state.KeepRunning()) {
    const double busy_tick_ns = run_ticks(load.plays_per_tick);
    quiet_tick_ns.push_back(run_ticks(0));
    steal_ns.push_back((busy_tick_ns - quiet_tick_ns.back()) / load.plays_per_tick);
  }
  state.counters["game_ns"] = median(play_ns);
  state.counters["audio_ns"] = median(steal_ns);
  state.counters["quiet_tick_ns"] = median(quiet_tick_ns);
  return check(load, pool.stats(), static_cast<std::uint64_t>(end));
}

void add(const Contenders& contenders) {
  for (const int plays_per_tick : kPlaysPerTick) {
    for (const WhenFull rule : kRules) {
      for (const int pool : kPools) {
        for (const int producers : kProducers) {
          const Case load{rule, pool, producers, plays_per_tick};
          add_timing(load.name(),
                     [load, simd = contenders.simd](benchmark::State& state) {
                       return measure(state, load, simd);
                     })
              ->Iterations(kRounds)
              ->Unit(benchmark::kMicrosecond);
        }
      }
    }
  }
}

std::string pace_name(int plays_per_tick) {
  return plays_per_tick == 1 ? "one a tick" : "bursts of " + std::to_string(plays_per_tick);
}

Table make_table(const Results& results, int plays_per_tick) {
  Table table{"Stealing, " + pace_name(plays_per_tick) + ": ns on the game's thread + audio thread",
              {"rule", "pool", "1 producer", "2 producers", "4 producers", "tick with no play"},
              2};
  for (const WhenFull rule : kRules) {
    for (const int pool : kPools) {
      std::vector row{std::string(to_string(rule)), std::to_string(pool)};
      for (const int producers : kProducers) {
        const std::string name = Case{rule, pool, producers, plays_per_tick}.name();
        const double audio_ns = results.counter(name, "audio_ns");
        row.push_back(fixed(results.counter(name, "game_ns"), 0, " + " + fixed(audio_ns, 0)));
      }
      const std::string name = Case{rule, pool, 1, plays_per_tick}.name();
      row.push_back(fixed(results.counter(name, "quiet_tick_ns"), 0));
      table.rows.push_back(row);
    }
  }
  return table;
}

// The worst of the rules that steal. Each cost is the median over the numbers of producers, and the
// audio thread's alone: the game's does not depend on the pool, and would hide the growth.
double growth_with_pool(const Results& results, int plays_per_tick) {
  const auto steal_ns = [&](WhenFull rule, int pool) {
    std::vector<double> costs;
    for (const int producers : kProducers) {
      const std::string name = Case{rule, pool, producers, plays_per_tick}.name();
      const double ns = results.counter(name, "audio_ns");
      if (!std::isnan(ns)) costs.push_back(ns);
    }
    return costs.empty() ? std::numeric_limits<double>::quiet_NaN() : median(costs);
  };
  double worst = std::numeric_limits<double>::quiet_NaN();
  for (const WhenFull rule : kRules) {
    if (rule == WhenFull::refuse) continue;
    worst = std::fmax(worst, steal_ns(rule, kPools.back()) / steal_ns(rule, kPools.front()));
  }
  return worst;
}

void report(const Contenders&, const Results& results, Report& report) {
  for (const int plays_per_tick : kPlaysPerTick) {
    report.tables.push_back(make_table(results, plays_per_tick));
    report.targets.push_back({"a steal among 4096 against 256, " + pace_name(plays_per_tick),
                              Bound::at_most, 2, growth_with_pool(results, plays_per_tick), "x",
                              2});
  }
}

}  // namespace

Suite stealing_suite() { return {add, report}; }

double virtual_one_shot_ns(const Results& results) {
  const auto tick_ns = [&](int pool) {
    return results.counter(Case{WhenFull::quietest, pool, 1, 1}.name(), "quiet_tick_ns");
  };
  return (tick_ns(kPools.back()) - tick_ns(kPools.front())) / (kPools.back() - kPools.front()) /
         kTickFrames;
}

}  // namespace throng::bench
