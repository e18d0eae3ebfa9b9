#pragma once

#include <benchmark/benchmark.h>
#include <throng/result.hpp>

#include <chrono>
#include <functional>
#include <string>
#include <vector>

// Registering measurements with Google Benchmark, and timing parts of an iteration.

namespace throng::bench {

/// Reports its figures as counters. An error fails the measurement and the program.
using Measurement = std::function<Result<void>(benchmark::State&)>;

/// A timing. It is repeated, in random order among the others, and the median counts.
benchmark::internal::Benchmark* add_timing(const std::string& name, Measurement measurement);
/// A figure that is the same every time, or takes seconds of real time, so it is measured once.
void add_exact(const std::string& name, Measurement measurement);

double median(std::vector<double> values);

template <class Function>
double elapsed_ns(Function&& function) {
  const auto start = std::chrono::steady_clock::now();
  function();
  return std::chrono::duration<double, std::nano>(std::chrono::steady_clock::now() - start).count();
}

/// What `elapsed_ns` reports for no work at all.
double clock_overhead_ns();

}  // namespace throng::bench
