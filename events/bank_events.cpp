#include "events/bank_events.hpp"

#include "events/assignments.hpp"
#include "events/overrides.hpp"
#include "events/sound_layers.hpp"
#include "events/wording.hpp"

#include <algorithm>

namespace throng::events {
namespace {

std::string in_brackets(const std::vector<std::string>& tags) {
  std::string text;
  for (const std::string& tag : tags) text.append(text.empty() ? "" : ", ").append(tag);
  return '[' + text + ']';
}

/// The number of each assignment's sound.
std::vector<std::size_t> complete_assignments(const BankDraft& draft, BankContents& bank,
                                              Problems& problems) {
  std::vector<std::size_t> sounds;
  for (const AssignmentDraft& assignment : draft.assignments) {
    bank.assignments.push_back(in_brackets(assignment.tags));
    bank.tags.insert(bank.tags.end(), assignment.tags.begin(), assignment.tags.end());
    sounds.push_back(assignment.sound ? sound_number(bank, assignment.sound->value) : kNoIndex);
    if (assignment.sound && sounds.back() == kNoIndex) {
      check_name(*assignment.sound, "assign", "sound", draft.sounds, problems);
    }
  }
  return sounds;
}

bool loops(const LoadedSound& sound) {
  return std::ranges::any_of(sound.layers, [](const auto& layer) { return layer.settings.loop; });
}

void check_stop(const LoadedEvent& event, const BankDraft& draft, const BankContents& bank,
                Problems& problems) {
  const EventDraft& keys = event.draft;
  if (!keys.stop && !keys.fade && !keys.release) return;
  const std::string owner = title("event", event.name);
  if (!keys.stop) {
    return problems.add(keys.fade ? keys.fade->place : keys.place,
                        owner + ": " + (keys.fade ? "fade" : "release") +
                            " is for an event that stops a loop; add stop = \"EVENT\"" +
                            (keys.fade ? ", or use fade_in" : ""));
  }
  if (keys.fade && keys.release) {
    problems.add(keys.fade->place, owner + ": it has both fade and release; use one");
  }
  if (!check_name(*keys.stop, owner, "event", draft.events, problems)) return;
  const LoadedEvent& start =
      *std::ranges::lower_bound(bank.events, keys.stop->value, {}, &LoadedEvent::name);
  if (start.sound == kNoIndex || start.loops || bank.sounds[start.sound].layers.empty()) return;
  problems.add(keys.stop->place, owner + ": it stops " + title("event", start.name) +
                                     ", which does not loop; give that event loop = true");
}

void check_file_uses(const BankContents& bank, Problems& problems) {
  std::size_t uses = 0;
  for (const LoadedSound& sound : bank.sounds) uses += count_files(bank, sound);
  for (const LoadedEvent& event : bank.events) {
    if (event.sound == kNoIndex || !(event.loops || needs_own_sound(event.draft.overrides)))
      continue;
    uses += count_files(bank, bank.sounds[event.sound]);
  }
  if (uses <= kMaxFileUses) return;
  problems.add({}, "its sounds, layers and events use files more than " +
                       std::to_string(kMaxFileUses) + " times in all; split the bank");
}

}  // namespace

void complete_events(BankDraft& draft, BankContents& bank, Problems& problems) {
  const std::vector<std::size_t> assigned_sounds = complete_assignments(draft, bank, problems);
  const AssignmentTree tree(draft.assignments);
  bank.events.reserve(draft.events.size());
  for (auto& [name, written] : draft.events) {
    LoadedEvent& event = bank.events.emplace_back(LoadedEvent{name, std::move(written)});
    EventDraft& keys = event.draft;
    if (keys.sound) {
      event.sound = sound_number(bank, keys.sound->value);
      if (event.sound == kNoIndex) {
        check_name(*keys.sound, title("event", name), "sound", draft.sounds, problems);
      }
    } else if (const auto match = tree.find(keys.tags);
               !keys.silent && match.assignment != kNoIndex) {
      const AssignmentDraft& assignment = draft.assignments[match.assignment];
      event.assignment = match.assignment;
      event.is_tied = match.is_tied;
      event.sound = assigned_sounds[match.assignment];
      keys.silent = assignment.silent;
      fill_in(keys.overrides, assignment.overrides);
      if (!keys.fade_in) keys.fade_in = assignment.fade_in;
    }
    if (keys.silent) event.sound = kNoIndex;
    if (event.sound == kNoIndex) continue;
    const LoadedSound& sound = bank.sounds[event.sound];
    event.loops = keys.overrides.loop.value_or(loops(sound));
    check_range(keys.overrides, sound.layers, "event", name, problems);
  }
  for (const LoadedEvent& event : bank.events) check_stop(event, draft, bank, problems);
  check_file_uses(bank, problems);
}

}  // namespace throng::events
