#pragma once

#include "events/bank_contents.hpp"
#include "tools/cast.hpp"
#include "tools/cue.hpp"
#include "tools/steps.hpp"

#include <throng/settings.hpp>

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

namespace throng::tools {

/// More than the latency of any mixer.
inline constexpr double kLatencyBoundSeconds = 0.005;

struct Timeline {
  std::int64_t frames = 0;
  Cast cast;
  /// After `schedule`, each `repeat` counts only the runs before `frames`, and may be 0.
  std::vector<Cue> cues;
  /// With the posts, but without what music and dialogue play.
  std::size_t plays = 0;
  /// Those that need an emitter of their own.
  std::size_t moved_plays = 0;
  /// How many plays bear each voice name.
  std::vector<std::size_t> plays_by_name;
  /// What the mixer's queue must hold in the busiest tick.
  int queue_needed = 0;
  /// About cues that do nothing.
  std::vector<std::string> warnings;
};

/// Looks up the subjects of the cues, and reports those that are unknown or misused.
Timeline bind_cues(std::vector<Cue> cues, Cast cast, events::BankDraft& bank,
                   events::Problems& problems);

/// Looks up the sounds, events, parameters, music and dialogue that the cues name.
void bind_to_bank(Timeline& timeline, const events::BankDraft& draft,
                  const events::BankContents& bank, events::Problems& problems);

/// For `bind_cues`. Marks the plays that cues move, and reports voices that are placed in two ways.
void place_voices(Timeline& timeline, events::Problems& problems);

/// Cuts the cues off at the end, counts what they need, and reports a timeline that passes a limit.
void schedule(Timeline& timeline, const MixerConfig& config, events::Problems& problems);

/// No stretch of this many frames holds more plays than the result.
std::size_t most_plays_within(const Timeline& timeline, std::int64_t frames,
                              const MixerConfig& config);

}  // namespace throng::tools
