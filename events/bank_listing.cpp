// What a bank tells tools about its contents.

#include <throng/bank.hpp>

#include "events/bank_contents.hpp"

#include <set>

namespace throng {

std::vector<EventInfo> Bank::events() const {
  const events::BankContents& bank = *contents_;
  std::vector<EventInfo> list;
  list.reserve(bank.events.size());
  for (const events::LoadedEvent& event : bank.events) {
    const events::EventDraft& keys = event.draft;
    list.push_back(
        {.name = event.name,
         .tags = keys.tags,
         .sound = event.sound != events::kNoIndex ? bank.sounds[event.sound].settings.name : "",
         .assignment =
             event.assignment != events::kNoIndex ? bank.assignments[event.assignment] : "",
         .is_tied = event.is_tied,
         .is_switched_off = keys.silent,
         .starts_loop = event.loops,
         .stops = keys.stop ? keys.stop->value : "",
         .file = bank.text_files[keys.place.file],
         .line = static_cast<int>(keys.place.line)});
  }
  return list;
}

std::vector<std::string> Bank::sounds() const {
  std::vector<std::string> names;
  names.reserve(contents_->sounds.size());
  for (const events::LoadedSound& sound : contents_->sounds) names.push_back(sound.settings.name);
  return names;
}

std::vector<std::string> Bank::parameters() const { return contents_->parameters; }

std::vector<std::string> Bank::tags() const {
  std::set<std::string> names(contents_->tags.begin(), contents_->tags.end());
  for (const events::LoadedEvent& event : contents_->events) {
    names.insert(event.draft.tags.begin(), event.draft.tags.end());
  }
  return {names.begin(), names.end()};
}

std::vector<std::string> Bank::load_groups() const {
  std::set<std::string> names;
  for (const events::LoadedSound& sound : contents_->sounds) names.insert(sound.load_group);
  names.erase("");
  return {names.begin(), names.end()};
}

}  // namespace throng
