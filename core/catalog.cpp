#include "core/catalog.hpp"

#include <algorithm>

namespace throng::core {

Catalog::Catalog(const Dimensions& dimensions)
    : limits(dimensions.slots, dimensions.max_tracked),
      buses(dimensions, limits),
      dimensions_(dimensions) {}

Sound Catalog::add_sound(const LayeredSound& sound) {
  auto edition = std::make_unique<SoundEdition>(sound, dimensions_);
  if (edition->layers.empty()) return {};
  const std::scoped_lock lock(mutex);
  connect(*edition, sound.whole, nullptr);
  return sounds.add(std::move(edition));
}

bool Catalog::replace_sound(Sound sound, const LayeredSound& replacement) {
  auto edition = std::make_unique<SoundEdition>(replacement, dimensions_);
  const std::scoped_lock lock(mutex);
  const SoundEdition* const old = sounds.edition_of(sound);
  if (old == nullptr || edition->layers.empty()) return false;
  connect(*edition, replacement.whole, old);
  sounds.replace(sound, std::move(edition));
  return true;
}

void Catalog::connect(SoundEdition& edition, const SoundSettings& whole, const SoundEdition* old) {
  const SoundRules::Terms terms(whole, dimensions_);
  if (const SoundEdition* const other = sounds.edition_of(whole.counts_as)) {
    edition.rules = other->rules;
    edition.borrows_rules = true;
  } else if (old != nullptr && !old->borrows_rules && old->rules->terms == terms &&
             old->rules->stacks.size() == edition.layers.size()) {
    edition.rules = old->rules;
  } else {
    edition.rules = std::make_shared<SoundRules>(terms, edition.layers.size(), limits);
  }
  edition.limit = edition.rules->limit.get();
  if (const GroupEntry* const group = entry_of(whole.group)) edition.group = group->limit;

  edition.bus = buses.attach_sound(whole.bus);
  for (SoundData& take : edition.takes) {
    take.bus = buses.attach_sound(take.wanted_bus);
    for (const Send& send : take.wanted_sends) {
      if (std::ssize(take.sends) == kMaxSends || buses.status(send.bus) == nullptr) continue;
      take.sends.push_back({buses.attach_sound(send.bus), volume_to_gain(send.volume_db)});
    }
  }
}

void Catalog::disconnect(const SoundEdition& edition) {
  buses.detach_sound(edition.bus);
  for (const SoundData& take : edition.takes) {
    buses.detach_sound(take.bus);
    for (const SoundData::Send& send : take.sends) buses.detach_sound(send.bus);
  }
}

Catalog::GroupEntry* Catalog::entry_of(Group group) {
  const bool exists =
      group && index_of(group) < groups_.size() && groups_[index_of(group)].handle == group;
  return exists ? &groups_[index_of(group)] : nullptr;
}

Group Catalog::add_group(const GroupSettings& settings) {
  const std::scoped_lock lock(mutex);
  if (free_groups_.empty()) {
    free_groups_.push_back({make_id(1, static_cast<std::uint32_t>(groups_.size()))});
    groups_.emplace_back();
  }
  const Group group = free_groups_.back();
  free_groups_.pop_back();
  groups_[index_of(group)] = {group, settings.name, limits.make(settings, Reason::group_limit)};
  group_names_.assign(settings.name, group);
  return group;
}

void Catalog::remove_group(Group group) {
  const std::scoped_lock lock(mutex);
  GroupEntry* const entry = entry_of(group);
  if (entry == nullptr) return;
  group_names_.erase(entry->name, group);
  *entry = {};
  free_groups_.push_back({make_id(std::max(generation_of(group) + 1, 1u), index_of(group))});
}

Group Catalog::find_group(std::string_view name) {
  const std::scoped_lock lock(mutex);
  return group_names_.find(name);
}

void Catalog::collect() {
  // Freeing a long clip takes a while, so it happens after the lock is released.
  std::vector<std::unique_ptr<SoundEdition>> unused;
  {
    const std::scoped_lock lock(mutex);
    unused = sounds.take_unused();
    for (const auto& edition : unused) disconnect(*edition);
    buses.sweep();
  }
  buses.plans().collect();
}

}  // namespace throng::core
