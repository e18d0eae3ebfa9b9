#pragma once

#include "events/bank_draft.hpp"
#include "tools/cue.hpp"

#include <throng/settings.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace throng::tools {

/// One run of a cue.
struct Step {
  std::int64_t frame;
  std::size_t cue;
  auto operator<=>(const Step&) const = default;
};

struct Timeline {
  std::int64_t frames = 0;
  std::vector<Cue> cues;
  /// By frame, and then in file order. All lie before `frames`.
  std::vector<Step> steps;
  std::size_t plays = 0;
  /// How many plays bear each voice name.
  std::vector<std::size_t> plays_by_name;
  /// What the mixer's queue must hold in the busiest tick.
  int queue_needed = 0;
  /// About cues that do nothing.
  std::vector<std::string> warnings;
};

/// Looks up the names in the cues, and reports those that are unknown or misused.
Timeline bind_cues(std::vector<Cue> cues, const events::BankDraft& bank,
                   events::Problems& problems);

/// Lays the cues out in time, repeats included, and reports a timeline that passes a limit.
void schedule(Timeline& timeline, const MixerConfig& config, events::Problems& problems);

/// The frame nearest to a time.
std::int64_t to_frame(double seconds, int sample_rate);

}  // namespace throng::tools
