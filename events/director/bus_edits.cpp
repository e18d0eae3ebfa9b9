#include "events/director/bus_edits.hpp"

#include <algorithm>
#include <memory>
#include <utility>

namespace throng::events {
namespace {

using Drafts = ByName<const BusDraft*>;

/// Calls `visit(draft key, setting)` with the members that go together, but for the compressor.
template <class Visit>
void for_each_key(Visit visit) {
  visit(&BusDraft::parent, &BusSettings::parent);
  visit(&BusDraft::volume_db, &BusSettings::volume_db);
  visit(&BusDraft::pitch, &BusSettings::pitch);
  visit(&BusDraft::priority, &BusSettings::priority);
  visit(&BusDraft::max_instances, &BusSettings::max_instances);
  visit(&BusDraft::when_full, &BusSettings::when_full);
  visit(&BusDraft::effects, &BusSettings::effects);
  visit(&BusDraft::sends, &BusSettings::sends);
  visit(&BusDraft::ducks, &BusSettings::ducks);
}

void overlay(BusDraft& draft, const BusDraft& newer) {
  for_each_key([&](auto key, auto /*setting*/) {
    if (newer.*key) draft.*key = newer.*key;
  });
  if (!newer.has_compressor) return;
  draft.has_compressor = newer.has_compressor;
  draft.compressor = newer.compressor;
  draft.side_chain = newer.side_chain;
}

struct Change {
  const BusDraft* before;
  BusDraft after;
  const BusSettings* untouched;

  void revert_removed_keys(BusSettings& settings) const {
    for_each_key([&](auto key, auto setting) {
      if (before->*key && !(after.*key)) settings.*setting = untouched->*setting;
    });
    if (!before->has_compressor || after.has_compressor) return;
    settings.compressor = untouched->compressor;
    settings.side_chain = untouched->side_chain;
  }
};

/// Those that the file mentions.
Drafts drafts_of(const BankContents* bank) {
  Drafts drafts;
  if (bank == nullptr) return drafts;
  for (const auto& [name, draft] : bank->buses) {
    if (draft.place.line > 0) drafts.emplace(name, &draft);
  }
  return drafts;
}

const BusDraft* find(const Drafts& drafts, const std::string& name) {
  const auto found = drafts.find(name);
  return found != drafts.end() ? found->second : nullptr;
}

}  // namespace

BusEdits::Plan BusEdits::plan(const BankContents* earlier, const BankContents& next,
                              std::span<const BankContents* const> banks, const Mixer& mixer) {
  const Drafts old_drafts = drafts_of(earlier);
  const Drafts new_drafts = drafts_of(&next);
  std::vector<Drafts> oldest_first;
  if (earlier != nullptr) {
    for (const BankContents* bank : banks) oldest_first.push_back(drafts_of(bank));
    std::ranges::reverse(oldest_first);
  }

  Plan plan;
  auto changes = std::make_shared<ByName<Change>>();
  const auto consider = [&](const std::string& name) {
    const BusDraft* const before = find(old_drafts, name);
    const BusDraft* const after = find(new_drafts, name);
    if (before == after || (before && after && before->digest == after->digest)) return;
    const auto [untouched, is_new] = untouched_.try_emplace(name);
    if (is_new)
      untouched->second = mixer.bus_settings(mixer.find_bus(name)).value_or(BusSettings{});

    BusDraft draft = after != nullptr ? *after : BusDraft{};
    if (after == nullptr) draft.place = before->place;
    for (const Drafts& drafts : oldest_first) {
      if (const BusDraft* const each = find(drafts, name)) overlay(draft, *each);
    }
    if (before != nullptr) changes->emplace(name, Change{before, draft, &untouched->second});
    plan.buses.emplace_back(name, std::move(draft));
  };
  // Those that the file has lost go first, since their routes may stand in the way of new ones.
  for (const auto& entry : old_drafts) {
    if (!new_drafts.contains(entry.first)) consider(entry.first);
  }
  for (const auto& entry : next.buses) {
    if (new_drafts.contains(entry.first)) consider(entry.first);
  }
  plan.prepare = [changes](const std::string& name, BusSettings& settings) {
    const auto change = changes->find(name);
    if (change != changes->end()) change->second.revert_removed_keys(settings);
  };
  return plan;
}

}  // namespace throng::events
