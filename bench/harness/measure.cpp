#include "bench/harness/measure.hpp"

#include <algorithm>
#include <utility>

namespace throng::bench {

benchmark::internal::Benchmark* add_timing(const std::string& name, Measurement measurement) {
  return benchmark::RegisterBenchmark(
      name.c_str(), [measurement = std::move(measurement)](benchmark::State& state) {
        const Result<void> result = measurement(state);
        if (!result) state.SkipWithError(result.error().message.c_str());
      });
}

void add_exact(const std::string& name, Measurement measurement) {
  add_timing(name,
             [measurement = std::move(measurement)](benchmark::State& state) {
               Result<void> result;
               while (state.KeepRunning()) result = measurement(state);
               return result;
             })
      ->Iterations(1)
      ->Repetitions(1)
      ->Unit(benchmark::kMillisecond);
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

double clock_overhead_ns() {
  std::vector<double> readings(1000);
  for (double& reading : readings) reading = elapsed_ns([] {});
  return median(std::move(readings));
}

}  // namespace throng::bench
