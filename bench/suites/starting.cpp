// What it costs the game's thread to start a voice.

#include "bench/harness/measure.hpp"
#include "bench/suites/suites.hpp"
#include "tests/support/signals.hpp"

namespace throng::bench {
namespace {

// A busy frame of a game. OpenAL scans for a free voice, so more would count against it.
constexpr int kStartsPerBatch = 32;
constexpr int kBatches = 50;

Result<void> measure(benchmark::State& state, const Contender& contender) {
  const Work work = make_work({.voices = kStartsPerBatch});
  const MadeEngine made = contender.make(work);
  if (!made) return made.error();
  Engine& engine = **made;

  std::vector<double> batch_ns;
  while (state.KeepRunning()) {
    batch_ns.push_back(elapsed_ns([&] {
      for (std::size_t i = 0; i < work.voices.size(); ++i) engine.start(i);
    }));
    if (test::peak(record(engine, kSettleFrames)) < 0.01) return Error{"the voices did not start"};
    engine.stop_all();
    record(engine, kSettleFrames);
  }
  state.counters["start_ns"] = (median(batch_ns) - clock_overhead_ns()) / kStartsPerBatch;
  return {};
}

std::string name_of(const Contender& contender) { return "starting/" + contender.id; }

std::vector<Contender> starters(const Contenders& contenders) {
  std::vector<Contender> all{contenders.throng.front(), contenders.faudio,
                             contenders.openal_default};
  std::erase_if(all, [](const Contender& contender) { return !contender.make; });
  return all;
}

void add(const Contenders& contenders) {
  for (const Contender& contender : starters(contenders)) {
    add_timing(name_of(contender),
               [=](benchmark::State& state) { return measure(state, contender); })
        ->Iterations(kBatches)
        ->Unit(benchmark::kMicrosecond);
  }
}

void report(const Contenders& contenders, const Results& results, Report& report) {
  const auto start_ns = [&](const Contender& contender) {
    return results.counter(name_of(contender), "start_ns");
  };
  Table table{"Starting a voice", {"", "ns on the game's thread"}};
  for (const Contender& contender : starters(contenders)) {
    table.rows.push_back({contender.name, fixed(start_ns(contender), 0)});
  }
  report.tables.push_back(table);

  const Contender& openal = contenders.openal_default;
  report.targets.push_back({"`play`: speed over `alSourcePlay`", Bound::at_least, 1,
                            start_ns(openal) / start_ns(contenders.throng.front()), "x", 2,
                            openal.make ? "" : openal.name});
}

}  // namespace

Suite starting_suite() { return {add, report}; }

}  // namespace throng::bench
