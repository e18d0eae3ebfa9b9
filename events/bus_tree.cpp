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
  if (draft.priority) settings.priority = draft.priority;
  if (draft.max_instances) settings.max_instances = *draft.max_instances;
  if (draft.when_full) settings.when_full = *draft.when_full;
  if (draft.has_compressor) {
    settings.compressor = *draft.has_compressor ? std::optional(draft.compressor) : std::nullopt;
  }
  return settings;
}

struct Change {
  Bus bus;
  /// None if the bus is new.
  std::optional<BusSettings> before;
};

Result<Change> add_or_adjust(const std::string& name, const BusDraft& draft, Mixer& mixer) {
  const Bus existing = mixer.find_bus(name);
  if (const std::optional<BusSettings> before = mixer.bus_settings(existing)) {
    const Result<void> done = mixer.configure_bus(existing, adjusted(*before, draft, mixer));
    if (!done) return done.error();
    return Change{existing, before};
  }
  const Result<Bus> added = mixer.add_bus(adjusted({.name = name}, draft, mixer));
  if (!added) return added.error();
  return Change{*added, std::nullopt};
}

void undo(const Change& change, Mixer& mixer) {
  if (!change.before) return mixer.remove_bus(change.bus);
  // Changes are undone last first, so these settings fit the tree again.
  static_cast<void>(mixer.configure_bus(change.bus, *change.before));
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

Result<void> add_buses(const BusList& buses, Mixer& mixer) {
  std::vector<Change> changes;
  for (const auto& [name, draft] : buses) {
    const bool is_in_file = draft.place.line > 0;
    if (!is_in_file) continue;
    Result<Change> change = add_or_adjust(name, draft, mixer);
    if (!change) {
      for (; !changes.empty(); changes.pop_back()) undo(changes.back(), mixer);
      return Error{title("bus", name) + ": " + change.error().message};
    }
    changes.push_back(std::move(*change));
  }
  return {};
}

}  // namespace throng::events
