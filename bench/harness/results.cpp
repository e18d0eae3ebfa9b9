#include "bench/harness/results.hpp"

#include "bench/harness/measure.hpp"

#include <limits>

namespace throng::bench {
namespace {

constexpr const char* kCpuNs = "cpu_ns";

// Google Benchmark 1.8 renamed the field.
template <class Run>
std::string error_of(const Run& run) {
  if constexpr (requires { run.skip_message; }) {
    return run.skip_message;
  } else {
    return run.error_message;
  }
}

}  // namespace

double Results::counter(const std::string& name, const std::string& counter) const {
  const auto found = values_.find({name, counter});
  if (found == values_.end() || failures_.contains(name)) {
    return std::numeric_limits<double>::quiet_NaN();
  }
  return median(found->second);
}

double Results::cpu_ns(const std::string& name) const { return counter(name, kCpuNs); }

void Results::ReportRuns(const std::vector<Run>& runs) {
  for (const Run& run : runs) {
    const bool is_aggregate = run.run_type == Run::RT_Aggregate;
    if (!is_aggregate) keep(run);
    if (is_aggregate ? run.aggregate_name == "median" : run.repetitions == 1) {
      display_.ReportRuns({run});
    }
  }
}

void Results::keep(const Run& run) {
  const std::string& name = run.run_name.function_name;
  if (const std::string error = error_of(run); !error.empty()) {
    failures_[name] = error;
    return;
  }
  values_[{name, kCpuNs}].push_back(1e9 * run.cpu_accumulated_time /
                                    static_cast<double>(run.iterations));
  for (const auto& [counter, value] : run.counters) values_[{name, counter}].push_back(value);
}

}  // namespace throng::bench
