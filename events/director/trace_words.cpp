// The trace in plain words.

#include <throng/trace.hpp>

#include "events/bank_draft.hpp"
#include "events/wording.hpp"

#include <array>
#include <cmath>

namespace throng {
namespace {

using events::title;

struct FateWords {
  std::string_view name;
  std::string_view words;
};

/// In the order of `Fate`.
constexpr std::array<FateWords, 15> kFates{{
    {"playing", "playing"},
    {"finished", "finished"},
    {"stopped", "stopped"},
    {"stolen", "stolen"},
    {"refused", "refused"},
    {"unknown_event", "silent: no loaded bank has this event"},
    {"no_sound", "silent: it names no sound, and no assignment fits its tags"},
    {"not_loaded", "silent: the sound's load group is not loaded"},
    {"switched_off", "silent: it is switched off"},
    {"no_layer", "silent: each layer needs a tag or a position that the post lacks"},
    {"bad_position", "refused: its position is not finite"},
    {"not_queued", "refused: the mixer's queue was full"},
    {"already_playing", "its loop is playing already"},
    {"stopped_loop", "it ended its loop"},
    {"nothing_to_stop", "its loop was not playing"},
}};
static_assert(kFates.size() == static_cast<std::size_t>(Fate::nothing_to_stop) + 1);

// In the order of `TraceSource`.
constexpr std::array<std::string_view, 4> kSources{"game", "event", "music", "dialogue"};

/// To the millisecond, whatever the game's locale.
std::string seconds(Seconds time) {
  const long long milliseconds = std::llround(time.count() * 1000);
  return std::to_string(milliseconds / 1000) + '.' +
         std::to_string(1000 + milliseconds % 1000).substr(1) + " s";
}

std::string who(const TraceSubject& subject) {
  const std::string sound = subject.sound.empty() ? "" : title("sound", subject.sound);
  if (subject.source == TraceSource::game) return sound.empty() ? "a sound with no name" : sound;
  std::string text = title(to_string(subject.source), subject.name);
  for (const std::string& step : {subject.assignment, sound}) {
    if (!step.empty()) text += " -> " + step;
  }
  return text;
}

/// Empty if the fate says it all.
std::string why(const TraceEntry& entry) {
  const std::string rule = " (when_full = \"" + std::string(to_string(entry.ending->rule)) + "\")";
  switch (entry.ending->reason) {
    case Reason::end_of_clip:
    case Reason::requested:
      break;
    case Reason::cooldown:
      return "it came within the sound's cooldown";
    case Reason::sound_limit:
      return "the sound was at its max_instances" + rule;
    case Reason::group_limit:
      return "the sound's group was at its max_instances" + rule;
    case Reason::bus_limit:
      return title("bus", entry.full_bus) + " was at its max_instances" + rule;
    case Reason::emitter_limit:
      return "its emitter had as many voices as it may" + rule;
    case Reason::tracked_limit:
      return "the mixer was at its max_tracked";
    case Reason::stream_limit:
      return "no more streams could play";
    case Reason::stream_failed:
      return "its stream could not be read";
    case Reason::emitter_removed:
      return "its emitter was removed";
  }
  return {};
}

}  // namespace

std::string_view to_string(TraceSource source) noexcept {
  return kSources[static_cast<std::size_t>(source)];
}

std::string_view to_string(Fate fate) noexcept {
  return kFates[static_cast<std::size_t>(fate)].name;
}

std::string describe(const TraceEntry& entry) {
  std::string text = seconds(entry.time) + ": " + who(entry) + ": ";
  text += kFates[static_cast<std::size_t>(entry.fate)].words;
  if (!entry.ending) return text;
  if (entry.fate != Fate::refused) text += " after " + seconds(entry.length);
  if (entry.thief) text += " by " + who(*entry.thief);
  const std::string reason = why(entry);
  return reason.empty() ? text : text + ": " + reason;
}

}  // namespace throng
