#include "core/catalog.hpp"

#include <algorithm>

namespace throng::core {

Catalog::Catalog(const Dimensions& dimensions)
    : limits(dimensions.slots, dimensions.max_tracked),
      buses(dimensions, limits),
      dimensions_(dimensions) {}

Sound Catalog::add_sound(const Clip& clip, const SoundSettings& settings) {
  if (!clip) return {};
  auto sound = std::make_unique<SoundData>(clip, settings, dimensions_, limits);
  const std::scoped_lock lock(mutex);
  if (const GroupEntry* const group = entry_of(settings.group)) sound->group = group->limit;
  sound->bus = buses.attach_sound(settings.bus);
  for (const Send& send : settings.sends) {
    if (std::ssize(sound->sends) == kMaxSends || buses.status(send.bus) == nullptr) continue;
    sound->sends.push_back({buses.attach_sound(send.bus), volume_to_gain(send.volume_db)});
  }
  return sounds.add(std::move(sound));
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
  std::vector<std::unique_ptr<SoundData>> unused;
  {
    const std::scoped_lock lock(mutex);
    unused = sounds.take_unused();
    for (const auto& sound : unused) {
      buses.detach_sound(sound->bus);
      for (const SoundData::Send& send : sound->sends) buses.detach_sound(send.bus);
    }
    buses.sweep();
  }
  buses.plans().collect();
}

}  // namespace throng::core
