#include "events/wording.hpp"
#include "tools/timeline.hpp"

#include <throng/ranges.hpp>

#include <algorithm>

namespace throng::tools {
namespace {

using events::to_text;

/// In one tick. Music and dialogue have room for twice as many calls.
constexpr int kMaxDirectedCues = 100;

/// One warning for many cues, at the first of them.
class Warning {
 public:
  void note(const Cue& cue) {
    if (count_++ == 0) place_ = cue.place;
  }
  void add_to(Timeline& timeline, const events::Problems& problems, std::string cause) const {
    if (count_ == 0) return;
    if (count_ > 1) cause += " (and likewise " + std::to_string(count_ - 1) + " more)";
    timeline.warnings.push_back(problems.describe(place_, "warning: " + cause));
  }

 private:
  events::Place place_;
  std::size_t count_ = 0;
};

bool cut_repeats(Timeline& timeline, int sample_rate, events::Problems& problems) {
  Warning late;
  Warning cut_short;
  int steps = 0;
  for (Cue& cue : timeline.cues) {
    int kept = 0;
    while (kept < cue.repeat && frame_of(cue, kept, sample_rate) < timeline.frames) ++kept;
    if (kept < cue.repeat) (kept == 0 ? late : cut_short).note(cue);
    cue.repeat = kept;
    steps += kept;
    if (steps > kMaxSteps) {
      problems.add(cue.place, "this cue takes the scene past " + to_text(kMaxSteps) +
                                  " plays and other cues; lower repeat or seconds");
      return false;
    }
  }
  late.add_to(timeline, problems, "this cue is at or past the scene's end, and is left out");
  cut_short.add_to(timeline, problems, "this cue's repeats past the scene's end are left out");
  return true;
}

/// For each voice or bus that the cue acts on.
std::size_t calls_per_target(const Cue& cue) {
  if (cue.starts_voice()) return cue.layers;
  if (cue.is_directed()) return kMaxLayers;
  if (cue.action != Action::set) return 1;
  const auto values = {cue.volume_db, cue.pitch, cue.pan, cue.level, cue.send_db, cue.amount};
  const auto is_set = [](const auto& value) { return value.has_value(); };
  const auto cutoffs = {cue.lowpass_hz, cue.highpass_hz};
  // A move fills no queue, but takes time for each voice as a call does.
  return static_cast<std::size_t>(std::ranges::count_if(values, is_set) +
                                  std::ranges::count_if(cutoffs, is_set)) +
         (cue.pose.is_empty() ? 0 : 1) + (cue.sends ? cue.sends->size() : 0) +
         cue.parameters.size();
}

void count_calls(Timeline& timeline, const MixerConfig& config, events::Problems& problems) {
  Warning early;
  std::int64_t tick = -1;
  std::size_t calls = 0;
  std::size_t plays_before_tick = 0;
  int directed = 0;
  // A play that has finished keeps its place for the mixer's latency.
  const std::int64_t held_frames = to_frame(kLatencyBoundSeconds, config.sample_rate);
  Steps oldest_held(timeline.cues, config.sample_rate);
  std::size_t held = 0;
  for (Steps steps = oldest_held; !steps.empty();) {
    const Step step = steps.take();
    if (step.frame / config.tick_frames != tick) {
      tick = step.frame / config.tick_frames;
      while (oldest_held.next().frame < tick * config.tick_frames - held_frames) {
        held -= timeline.cues[oldest_held.take().cue].layers;
      }
      calls = held;
      directed = 0;
      plays_before_tick = timeline.plays;
    }
    const Cue& cue = timeline.cues[step.cue];
    if (cue.is_directed() && ++directed > kMaxDirectedCues) {
      return problems.add(cue.place,
                          "this cue makes more than " + to_text(kMaxDirectedCues) +
                              " changes to music and dialogue at once; spread them out in time");
    }
    const auto& voice_name = cue.voice_name;
    std::size_t targets = 1;
    held += cue.layers;
    if (cue.starts_voice()) {
      ++timeline.plays;
      if (cue.is_moved) ++timeline.moved_plays;
      if (voice_name) ++timeline.plays_by_name[*voice_name];
    } else if (voice_name) {
      const std::size_t most_alive =
          static_cast<std::size_t>(config.max_tracked) + timeline.plays - plays_before_tick;
      targets = std::min(timeline.plays_by_name[*voice_name], most_alive);
      if (targets == 0) early.note(cue);
    }
    calls += targets * calls_per_target(cue);
    if (calls > static_cast<std::size_t>(kQueueCapacityRange.max)) {
      return problems.add(cue.place, "this cue makes more than " +
                                         to_text(kQueueCapacityRange.max) +
                                         " plays and changes at once; spread them out in time");
    }
    timeline.queue_needed = std::max(timeline.queue_needed, static_cast<int>(calls));
  }
  early.add_to(timeline, problems, "this cue comes before any play of its name, and does nothing");
}

}  // namespace

void schedule(Timeline& timeline, const MixerConfig& config, events::Problems& problems) {
  if (cut_repeats(timeline, config.sample_rate, problems)) count_calls(timeline, config, problems);
}

std::size_t most_plays_within(const Timeline& timeline, std::int64_t frames,
                              const MixerConfig& config) {
  // Rounding can bring two plays up to a frame closer.
  const double seconds = static_cast<double>(frames + 1) / config.sample_rate;
  const auto ticks = static_cast<std::size_t>(frames / config.tick_frames) + 2;
  std::size_t plays = 0;
  bool has_music = false;
  bool has_dialogue = false;
  for (const Cue& cue : timeline.cues) {
    has_music |= cue.action == Action::music || cue.action == Action::music_tags;
    has_dialogue |= cue.action == Action::say;
    if (!cue.starts_voice() && cue.action != Action::say && cue.action != Action::dialogue)
      continue;
    const bool all_fit = cue.repeat * cue.every <= seconds;
    plays += static_cast<std::size_t>(all_fit ? cue.repeat : 1 + seconds / cue.every);
  }
  // In one tick, the tags may start a track, see it end and start the next.
  if (has_music) plays += 2 * ticks;
  if (has_dialogue)
    plays += ticks + static_cast<std::size_t>(2 * seconds / events::kShortestLine.count());
  return plays;
}

}  // namespace throng::tools
