#pragma once

#include "bench/engines/contenders.hpp"
#include "bench/files/music_files.hpp"
#include "bench/harness/report.hpp"
#include "bench/harness/results.hpp"

#include <throng/settings.hpp>

#include <functional>
#include <memory>
#include <string>

// A suite registers its measurements before the run, and adds its tables and targets after it.

namespace throng::bench {

struct Suite {
  std::function<void(const Contenders& contenders)> add;
  std::function<void(const Contenders& contenders, const Results& results, Report& report)> report;
};

Suite mixing_suite();
Suite space_suite();
Suite effects_suite();
Suite quality_suite();
Suite battle_suite();
Suite starting_suite();
Suite events_suite();
Suite stealing_suite();
Suite memory_suite();
Suite loading_suite(const std::shared_ptr<const MusicFiles>& files);
/// `vorbis_length` is how long the Vorbis streams play.
Suite streaming_suite(const std::shared_ptr<const MusicFiles>& files, Seconds vorbis_length);

/// The cost of a voice-frame on the standard work of 128 voices, for other suites' tables.
double standard_mixing_ns(const Results& results, const std::string& contender_id);
/// What a virtual one-shot adds to a tick of the stealing suite, per frame.
double virtual_one_shot_ns(const Results& results);

}  // namespace throng::bench
