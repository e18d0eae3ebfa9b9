// What loading a file costs over decoding it, and what more threads gain.

#include <throng/background_loader.hpp>

#include "bench/files/bare_decoders.hpp"
#include "bench/harness/measure.hpp"
#include "bench/suites/suites.hpp"
#include "tests/support/signals.hpp"

#include <thread>

namespace throng::bench {
namespace {

constexpr double kFileNs = 1e9 * MusicFiles::kShortSeconds;
constexpr int kRounds = 3;
constexpr int kParallelFiles = 8;
constexpr const char* kParallelName = "loading/parallel";

std::string measurement_of(Encoding encoding) { return "loading/" + id_of(encoding); }

/// The three take turns, so that their ratios hold while the machine's speed drifts.
Result<void> measure_loading(benchmark::State& state, const MusicFiles& files, Encoding encoding) {
  const Result<std::filesystem::path> file = files.get(encoding);
  if (!file) return file.error();
  const Result<Clip> clip = load_clip(*file);
  if (!clip) return clip.error();
  const bool has_rival = encoding != Encoding::mono_wav;
  if (has_rival && test::largest_difference(decode_bare(encoding, *file, Keep::samples).samples,
                                            clip->samples()) > 1e-4) {
    return Error{"the bare decoder gives other samples"};
  }

  std::vector<double> load_ns;
  std::vector<double> over_keeping;
  std::vector<double> over_discarding;
  bool is_whole = true;
  const auto bare_ns = [&](Keep keep) {
    return elapsed_ns(
        [&] { is_whole &= decode_bare(encoding, *file, keep).frames == clip->frames(); });
  };
  while (state.KeepRunning()) {
    load_ns.push_back(elapsed_ns([&] { is_whole &= static_cast<bool>(load_clip(*file)); }));
    if (!has_rival) continue;
    over_keeping.push_back(load_ns.back() / bare_ns(Keep::samples));
    over_discarding.push_back(load_ns.back() / bare_ns(Keep::nothing));
  }
  if (!is_whole) return Error{"a file was not decoded to its end"};
  state.counters["real_time"] = kFileNs / median(load_ns);
  if (has_rival) {
    state.counters["over_keeping"] = median(over_keeping);
    state.counters["over_discarding"] = median(over_discarding);
  }
  return {};
}

Result<void> measure_parallel(benchmark::State& state, const MusicFiles& files) {
  const Result<std::filesystem::path> file = files.get(Encoding::vorbis);
  if (!file) return file.error();
  const test::ScratchDir copies;
  for (int i = 0; i < kParallelFiles; ++i) copy_file(*file, copies / std::to_string(i));

  int loaded = 0;
  const auto load_ns = [&](int threads) {
    return elapsed_ns([&] {
      BackgroundLoader loader(threads);
      std::array<BackgroundLoader::Ticket, kParallelFiles> tickets{};
      for (std::size_t i = 0; i < tickets.size(); ++i) {
        tickets[i] = loader.add(copies / std::to_string(i));
      }
      for (const auto ticket : tickets) loaded += loader.wait(ticket) ? 1 : 0;
    });
  };
  while (state.KeepRunning()) {
    const double alone_ns = load_ns(1);
    state.counters["speed_up"] = alone_ns / load_ns(2);
  }
  if (loaded != 2 * kParallelFiles) return Error{"a file did not load"};
  return {};
}

void add(const std::shared_ptr<const MusicFiles>& files) {
  const auto add_loading = [&](Encoding encoding) {
    add_timing(measurement_of(encoding),
               [=](benchmark::State& state) { return measure_loading(state, *files, encoding); })
        ->Iterations(kRounds)
        ->Unit(benchmark::kMillisecond);
  };
  for (const Encoding encoding : kCompressed) add_loading(encoding);
  add_loading(Encoding::mono_wav);
  add_timing(kParallelName,
             [=](benchmark::State& state) { return measure_parallel(state, *files); })
      ->Iterations(1)
      ->Unit(benchmark::kMillisecond);
}

void report(const Contenders&, const Results& results, Report& report) {
  Table table{"Loading",
              {"", "times real time", "cost over the bare decoder", "over one that keeps nothing"}};
  const auto add_row = [&](Encoding encoding) {
    const std::string name = measurement_of(encoding);
    table.rows.push_back({name_of(encoding), fixed(results.counter(name, "real_time"), 0),
                          fixed(results.counter(name, "over_keeping"), 2, "x"),
                          fixed(results.counter(name, "over_discarding"), 2, "x")});
  };
  for (const Encoding encoding : kCompressed) {
    add_row(encoding);
    report.targets.push_back({"loading " + name_of(encoding) + ": cost over the bare decoder",
                              Bound::at_most, 1.3,
                              results.counter(measurement_of(encoding), "over_keeping"), "x", 2});
  }
  add_row(Encoding::mono_wav);
  report.tables.push_back(table);

  report.targets.push_back({"loading mono WAV: speed over real time", Bound::at_least, 2000,
                            results.counter(measurement_of(Encoding::mono_wav), "real_time"), "x",
                            0});
  if (std::thread::hardware_concurrency() < 2) return;
  report.targets.push_back({"loading on two threads: speed over one", Bound::at_least, 1.6,
                            results.counter(kParallelName, "speed_up"), "x", 2});
}

}  // namespace

Suite loading_suite(const std::shared_ptr<const MusicFiles>& files) {
  return {[files](const Contenders&) { add(files); }, report};
}

}  // namespace throng::bench
