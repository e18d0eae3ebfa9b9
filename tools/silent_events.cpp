#include "tools/silent_events.hpp"

#include <algorithm>
#include <map>
#include <ostream>
#include <set>

namespace throng::tools {
namespace {

/// One that is given an unknown sound has an error already.
bool is_silent(const events::LoadedEvent& event) {
  return event.sound == events::kNoIndex && event.assignment == events::kNoIndex &&
         !event.draft.sound && !event.draft.stop && !event.draft.silent;
}

}  // namespace

std::size_t count_silent_events(const events::BankContents& bank) {
  return static_cast<std::size_t>(std::ranges::count_if(bank.events, is_silent));
}

void warn_of_events(const events::BankContents& bank, const events::Problems& problems,
                    std::ostream& log) {
  std::multimap<events::Place, std::string> warnings;
  for (const events::LoadedEvent& event : bank.events) {
    const auto warn = [&](const std::string& cause) {
      warnings.emplace(event.draft.place, "warning: " + events::title("event", event.name) + cause);
    };
    if (is_silent(event)) {
      warn(" has no sound; give it one, assign one to its tags, or set silent = true");
    } else if (event.is_tied) {
      warn(" fits several assignments equally well, and takes " +
           bank.assignments[event.assignment]);
    }
  }
  std::set<std::string_view> of_tracks;
  for (const auto& [name, track] : bank.music.tracks)
    of_tracks.insert(track.tags.begin(), track.tags.end());
  for (const auto& [name, tag] : bank.music.tags) {
    if (of_tracks.contains(name)) continue;
    warnings.emplace(
        tag.place, "warning: " + events::title("music tag", name) + " is on no track of this bank");
  }
  for (const auto& [place, warning] : warnings) log << problems.describe(place, warning) + '\n';
}

}  // namespace throng::tools
