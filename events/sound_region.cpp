#include "events/sound_region.hpp"

#include "events/wording.hpp"

#include <algorithm>
#include <cmath>

namespace throng::events {
namespace {

/// Editors show a file's length rounded, and people type what they see.
constexpr double kEndSlackSeconds = 0.01;

using Fault = std::optional<Located<std::string>>;

std::int64_t frame_at(double seconds, const Clip& clip) {
  return std::llround(seconds * clip.format().sample_rate);
}

Fault cut(const AudioDraft& sound, const Clip& clip, SoundRegion& region) {
  const double length = clip.duration().count();
  const auto past_the_file = [&](const std::string& key, const Located<double>& time) {
    return Located<std::string>{key + " is " + to_text(time.value) + ", but the file is " +
                                    to_text(static_cast<float>(length)) +
                                    " s long; use a time within it, in seconds",
                                time.place};
  };
  if (sound.start) {
    region.start = frame_at(sound.start->value, clip);
    if (region.start >= clip.frames()) return past_the_file("start", *sound.start);
  }
  if (!sound.end) return {};
  if (sound.end->value > length + kEndSlackSeconds) return past_the_file("end", *sound.end);
  region.end = std::min(frame_at(sound.end->value, clip), clip.frames());
  if (region.end > region.start) return {};
  return {{"end is " + to_text(sound.end->value) + ", which leaves nothing to play; use a time " +
               "after start, which is " + to_text(sound.start ? sound.start->value : 0.0),
           sound.end->place}};
}

Fault find_loop(const AudioDraft& sound, const Clip& clip, SoundRegion& region) {
  const auto& point = sound.loop_end ? sound.loop_end : sound.loop_start;
  if (!point && !sound.loop) return {};
  const std::optional<LoopRegion> tags = clip.format().loop;
  LoopRegion& loop = region.loop.emplace(tags.value_or(LoopRegion{region.start, region.end}));
  if (sound.loop_start) loop.start = sound.loop_start->value;
  if (sound.loop_end) loop.end = sound.loop_end->value;

  if (loop.end > clip.frames()) {
    return {{"loop_end is " + to_text(loop.end) + ", but the file has " + to_text(clip.frames()) +
                 " frames; use no more than that",
             point->place}};
  }
  const std::string span = " from frame " + to_text(loop.start) + " to " + to_text(loop.end);
  if (loop.start >= loop.end) {
    const bool uses_a_tag = tags && !(sound.loop_start && sound.loop_end);
    return {{"the loop" + span + " is empty; loop_start must be less than loop_end" +
                 (uses_a_tag ? ", so set both to replace the file's own loop" : ""),
             point->place}};
  }
  const auto outside = [&](const std::string& key, const Located<double>& time, std::int64_t frame,
                           const std::optional<Located<std::int64_t>>& own) {
    return Located<std::string>{(own ? "the loop" : "the file's own loop") + span +
                                    " reaches past " + key + ", which is " + to_text(time.value) +
                                    " s or frame " + to_text(frame) + "; move " + key +
                                    (own ? " or loop_" : ", or set loop_") + key,
                                own ? own->place : time.place};
  };
  if (loop.start < region.start) {
    return outside("start", *sound.start, region.start, sound.loop_start);
  }
  if (loop.end > region.end) return outside("end", *sound.end, region.end, sound.loop_end);
  return {};
}

}  // namespace

std::optional<SoundRegion> find_region(const AudioDraft& sound, const Clip& clip,
                                       const std::string& owner, Problems& problems) {
  SoundRegion region{0, clip.frames(), std::nullopt};
  Fault fault = cut(sound, clip, region);
  if (!fault) fault = find_loop(sound, clip, region);
  if (!fault) return region;
  problems.add(fault->place, owner + ": " + fault->value);
  return {};
}

}  // namespace throng::events
