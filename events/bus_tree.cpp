#include "events/bus_tree.hpp"

#include "events/wording.hpp"

#include <algorithm>
#include <set>
#include <span>

namespace throng::events {
namespace {

using Entry = ByName<BusDraft>::value_type;

constexpr const char* kStandardBuses[] = {"master", "music", "sfx", "ui", "dialogue", "cinematic"};

/// None for `master` and for a parent that is unknown.
const Entry* parent_of(const Entry& bus, const ByName<BusDraft>& buses) {
  if (bus.first == "master") return nullptr;
  const auto& parent = bus.second.parent;
  const auto found = parent ? buses.find(parent->value) : buses.find("master");
  return found == buses.end() ? nullptr : &*found;
}

void report_cycle(std::span<const Entry* const> cycle, Problems& problems) {
  std::string chain;
  for (const Entry* bus : cycle) chain += bus->first + " -> ";
  const auto& [name, draft] = *cycle.front();
  problems.add(draft.parent->place, title("bus", name) + ": its parents form a cycle, " + chain +
                                        name + "; give one of them another parent");
}

BusSettings adjusted(BusSettings settings, const BusDraft& draft, const Mixer& mixer) {
  if (draft.parent) settings.parent = mixer.find_bus(draft.parent->value);
  if (draft.volume_db) settings.volume_db = *draft.volume_db;
  if (draft.pitch) settings.pitch = *draft.pitch;
  if (draft.priority) settings.priority = draft.priority;
  if (draft.max_instances) settings.max_instances = *draft.max_instances;
  if (draft.when_full) settings.when_full = *draft.when_full;
  if (draft.has_compressor) {
    settings.compressor = *draft.has_compressor ? std::optional(draft.compressor) : std::nullopt;
  }
  if (draft.effects) {
    settings.effects.clear();
    for (const EffectDraft& effect : *draft.effects) settings.effects.push_back(effect.effect);
  }
  return settings;
}

void set_routes(BusSettings& settings, const BusDraft& draft, const Mixer& mixer) {
  if (draft.sends) settings.sends = find_sends(*draft.sends, mixer);
  if (draft.has_compressor) {
    settings.side_chain = draft.side_chain ? mixer.find_bus(draft.side_chain->value) : Bus{};
  }
  if (!draft.ducks) return;
  settings.ducks.clear();
  for (const DuckDraft& duck : *draft.ducks) {
    settings.ducks.emplace_back(duck.settings).by = mixer.find_bus(duck.by->value);
  }
}

/// Those that stay are left alone, so that adding a bank again makes no gap in them.
void drop_replaced_routes(BusSettings& settings, const BusDraft& draft, const Mixer& mixer) {
  BusSettings next = settings;
  set_routes(next, draft, mixer);
  std::erase_if(settings.sends, [&](const Send& send) {
    return std::ranges::find(next.sends, send.bus, &Send::bus) == next.sends.end();
  });
  std::erase_if(settings.ducks, [&](const Duck& duck) {
    return std::ranges::find(next.ducks, duck.by, &Duck::by) == next.ducks.end();
  });
  if (settings.side_chain != next.side_chain) settings.side_chain = {};
}

}  // namespace

void declare_standard_buses(ByName<BusDraft>& buses) {
  for (const char* name : kStandardBuses) buses.try_emplace(name);
}

BusList order_buses(const ByName<BusDraft>& buses, Problems& problems) {
  if (buses.size() > static_cast<std::size_t>(kBusCountRange.max)) {
    problems.add({}, "there are " + std::to_string(buses.size()) +
                         " buses with the standard ones; use at most " +
                         to_text(kBusCountRange.max));
    return {};
  }
  BusList ordered;
  std::set<const Entry*> seen;
  for (const Entry& start : buses) {
    const auto& [name, draft] = start;
    if (draft.parent && name == "master") {
      problems.add(draft.parent->place, "bus \"master\": it is the root, so remove its parent");
    } else if (draft.parent) {
      check_name(*draft.parent, title("bus", name), "bus", buses, problems);
    }

    std::vector<const Entry*> climb;
    const Entry* bus = &start;
    for (; bus != nullptr && seen.insert(bus).second; bus = parent_of(*bus, buses)) {
      climb.push_back(bus);
    }
    const auto again = std::find(climb.begin(), climb.end(), bus);
    if (again != climb.end()) report_cycle({again, climb.end()}, problems);
    std::for_each(climb.rbegin(), climb.rend(), [&](auto* next) { ordered.emplace_back(*next); });
  }
  return ordered;
}

std::vector<Send> find_sends(const Sends& sends, const Mixer& mixer) {
  std::vector<Send> found;
  found.reserve(sends.size());
  for (const auto& [bus, volume_db] : sends)
    found.push_back({mixer.find_bus(bus.value), volume_db});
  return found;
}

Result<void> BusChanges::add(const BusList& buses) {
  // Sends, ducks and side chains come second, since they may name any bus.
  for (const bool with_routes : {false, true}) {
    for (const auto& [name, draft] : buses) {
      const bool is_in_file = draft.place.line > 0;
      const bool has_routes = draft.sends || draft.ducks || draft.side_chain;
      if (!is_in_file || (with_routes && !has_routes)) continue;
      const Result<void> done = apply(name, draft, with_routes);
      if (!done) return Error{title("bus", name) + ": " + done.error().message};
    }
  }
  return {};
}

Result<void> BusChanges::apply(const std::string& name, const BusDraft& draft, bool with_routes) {
  const Bus existing = mixer_.find_bus(name);
  std::optional<BusSettings> before = mixer_.bus_settings(existing);
  BusSettings settings = before.value_or(BusSettings{.name = name});
  if (prepare_) prepare_(name, settings);
  settings = adjusted(std::move(settings), draft, mixer_);
  (with_routes ? set_routes : drop_replaced_routes)(settings, draft, mixer_);
  if (before) {
    Result<void> done = mixer_.configure_bus(existing, settings);
    if (done) changes_.push_back({existing, std::move(before)});
    return done;
  }
  const Result<Bus> added = mixer_.add_bus(settings);
  if (!added) return added.error();
  changes_.push_back({*added, std::nullopt});
  return {};
}

void BusChanges::undo() {
  for (; !changes_.empty(); changes_.pop_back()) {
    const auto& [bus, before] = changes_.back();
    if (before) {
      // Changes are undone last first, so these settings fit the other buses again.
      static_cast<void>(mixer_.configure_bus(bus, *before));
    } else {
      mixer_.remove_bus(bus);
    }
  }
}

}  // namespace throng::events
