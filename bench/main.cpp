#include <throng/settings.hpp>

#include "bench/suites/suites.hpp"

#include <array>
#include <iostream>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

using namespace throng::bench;

int main(int argc, char** argv) {
  // Many short repetitions in random order, so that a drifting clock speed or a busy neighbour
  // treats every row alike. The user's flags come later, and win.
  std::array<std::string, 3> defaults{"--benchmark_repetitions=11", "--benchmark_min_time=0.02",
                                      "--benchmark_enable_random_interleaving=true"};
  std::vector<char*> arguments(argv, argv + argc);
  for (std::string& flag : defaults) arguments.insert(arguments.begin() + 1, flag.data());
  const bool is_long = std::erase(arguments, std::string_view("--long")) > 0;
  auto count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());
  if (benchmark::ReportUnrecognizedArguments(count, arguments.data())) return 1;

  const throng::Result<throng::Simd> max_simd = throng::simd_from_environment();
  if (!max_simd) {
    std::cerr << max_simd.error().message << '\n';
    return 1;
  }
  const Contenders contenders = find_contenders(*max_simd);
  const auto files = std::make_shared<const MusicFiles>();
  const std::array suites{mixing_suite(),
                          space_suite(),
                          effects_suite(),
                          quality_suite(),
                          battle_suite(),
                          starting_suite(),
                          events_suite(),
                          stealing_suite(),
                          memory_suite(),
                          loading_suite(files),
                          streaming_suite(files, throng::Seconds(is_long ? 60 : 4))};
  for (const Suite& suite : suites) suite.add(contenders);

  benchmark::BenchmarkReporter& display = *benchmark::CreateDefaultDisplayReporter();
  Results results(display);
  if (benchmark::RunSpecifiedBenchmarks(&results) == 0) return 1;
  benchmark::Shutdown();
  if (results.empty()) return 0;  // --benchmark_list_tests

  Report report;
  for (const Suite& suite : suites) suite.report(contenders, results, report);
  // Tables would spoil the JSON of --benchmark_format.
  const bool for_people = dynamic_cast<benchmark::ConsoleReporter*>(&display) != nullptr;
  print(for_people ? std::cout : std::cerr, report);

  for (const auto& [name, error] : results.failures()) {
    std::cerr << name << " failed: " << error << '\n';
  }
  return results.failures().empty() ? 0 : 1;
}
