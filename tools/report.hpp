#pragma once

#include "tools/cue.hpp"

#include <throng/staged_file.hpp>
#include <throng/status.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace throng::tools {

struct Ending {
  std::int64_t frame;
  Outcome outcome;
  Reason reason;
  WhenFull rule;
  /// For a stolen voice, the index of the play that took its place.
  std::optional<std::size_t> by_play{};
  /// The bus that was full, if that is the reason.
  std::string bus{};
};

struct PlayRecord {
  const Cue* cue;
  std::int64_t frame;
  /// None if the scene ended first.
  std::optional<Ending> ending{};
};

/// What became of a scene's plays. It points into the scene.
struct Report {
  std::int64_t frames;
  int sample_rate;
  int peak_real;
  int peak_virtual;
  /// In time order.
  std::vector<PlayRecord> plays{};
};

/// One play to a line, so that the file suits `grep` and `diff` as well as a JSON parser.
Result<void> write_json(const Report& report, StagedFile& file);

/// "4 s, 100 plays (68 finished, 32 stolen), at most 32 real and 0 virtual voices".
std::string summarise(const Report& report);

}  // namespace throng::tools
