#pragma once

#include "bench/engines/contenders.hpp"
#include "bench/harness/report.hpp"
#include "bench/harness/results.hpp"

#include <string>

// A suite registers its measurements before the run, and adds its tables and targets after it.

namespace throng::bench {

struct Suite {
  void (*add)(const Contenders& contenders);
  void (*report)(const Contenders& contenders, const Results& results, Report& report);
};

Suite mixing_suite();
Suite quality_suite();
Suite battle_suite();
Suite starting_suite();
Suite stealing_suite();
Suite memory_suite();

/// The cost of a voice-frame on the standard work of 128 voices, for other suites' tables.
double standard_mixing_ns(const Results& results, const std::string& contender_id);
/// What a virtual one-shot adds to a tick of the stealing suite, per frame.
double virtual_one_shot_ns(const Results& results);

}  // namespace throng::bench
