#pragma once

#include <benchmark/benchmark.h>

#include <map>
#include <string>
#include <vector>

namespace throng::bench {

/// Keeps what Google Benchmark reports, for the tables, and passes the medians on for display.
class Results final : public benchmark::BenchmarkReporter {
 public:
  explicit Results(benchmark::BenchmarkReporter& display) : display_(display) {}

  /// The median of a counter over the repetitions. NaN if the measurement was not run or failed,
  /// which carries through arithmetic to the table.
  double counter(const std::string& name, const std::string& counter) const;
  /// The same for the thread's CPU time in one iteration.
  double cpu_ns(const std::string& name) const;
  /// Each failed measurement's name and its error.
  const std::map<std::string, std::string>& failures() const { return failures_; }
  bool empty() const { return values_.empty() && failures_.empty(); }

  bool ReportContext(const Context& context) override { return display_.ReportContext(context); }
  void ReportRuns(const std::vector<Run>& runs) override;
  void Finalize() override { display_.Finalize(); }

 private:
  void keep(const Run& run);

  benchmark::BenchmarkReporter& display_;
  std::map<std::pair<std::string, std::string>, std::vector<double>> values_;
  std::map<std::string, std::string> failures_;
};

}  // namespace throng::bench
