#include "events/library.hpp"

#include <utility>

namespace throng::events {

Library::Library(Mixer& mixer, std::size_t trace_capacity)
    : mixer_(mixer),
      recorder_(std::make_shared<Recorder>(trace_capacity, mixer.voice_capacity())),
      poster_(mixer, *recorder_) {
  if (trace_capacity > 0) mixer.swap_observer(nullptr, recorder_);
}

Library::~Library() {
  for (auto& entry : banks_) remove_from(mixer_, origins_, entry.second.give_up_all());
  mixer_.swap_observer(recorder_, nullptr);
}

std::string Library::name_of(Sound sound) const {
  const std::string name = origins_.name_of(sound);
  return name.empty() ? mixer_.name_of(sound) : name;
}

std::vector<const BankContents*> Library::banks() const {
  std::vector<const BankContents*> all;
  all.reserve(banks_.size());
  for (const auto& entry : banks_) all.push_back(entry.second.contents().get());
  return all;
}

Sound Library::sound(const BankContents& bank, std::string_view name, Role role) {
  for (auto& entry : banks_) {
    if (entry.second.contents().get() == &bank) return entry.second.sound_in_role(name, role);
  }
  return {};
}

LayeredSound Library::recipe(const BankContents& bank, std::string_view name, Role role) const {
  return recipe_in_role(bank, name, role, mixer_);
}

std::uint64_t Library::origin(TraceSource source, std::string_view name, std::string_view sound) {
  return origins_.add(source, name, {}, sound);
}

void Library::on_change(std::function<void()> listener) {
  listeners_.push_back(std::move(listener));
}

Result<void> Library::put(std::uint64_t id, SharedContents contents) {
  const auto [place, is_new] = banks_.try_emplace(id, mixer_, origins_);
  BankInMixer& bank = place->second;
  const SharedContents earlier = bank.contents();

  std::vector<const BankContents*> in_force = banks();
  in_force[static_cast<std::size_t>(std::distance(banks_.begin(), place))] = contents.get();
  const BusEdits::Plan plan = buses_.plan(earlier.get(), *contents, in_force, mixer_);
  BusChanges changes(mixer_, plan.prepare);
  const auto snapshots =
      add_mix(contents->file, changes, plan.buses, bank.changed_snapshots(*contents), mixer_);
  if (!snapshots) {
    if (is_new) banks_.erase(place);
    return snapshots.error();
  }
  publish(earlier.get(), bank.update(std::move(contents), *snapshots));
  return {};
}

void Library::remove(std::uint64_t id) {
  auto removed = banks_.extract(id);
  if (removed) publish(removed.mapped().contents().get(), removed.mapped().give_up_all());
}

void Library::publish(const BankContents* earlier, const Leftovers& leftovers) {
  std::size_t count = 0;
  for (const auto& entry : banks_) count += entry.second.events().size();
  auto table = std::make_unique<EventTable>(count);
  for (const auto& entry : banks_) {
    for (const EventEntry& event : entry.second.events()) table->add(event);
  }
  if (earlier != nullptr) {
    for (const LoadedEvent& event : earlier->events) {
      if (table->find(EventId(event.name)) == nullptr) origins_.remember_event(event.name);
    }
  }
  poster_.install(std::move(table));
  for (const auto& listener : listeners_) listener();
  remove_from(mixer_, origins_, leftovers);

  // A sound that was removed or replaced may have had a name that another bank has too.
  if (earlier == nullptr) return;
  std::unordered_set<std::string_view> claimed;
  for (auto& entry : banks_) entry.second.claim_names(claimed);
}

}  // namespace throng::events
