// What a `BusTable` refuses.

#include "core/bus_numbers.hpp"
#include "core/bus_table.hpp"

#include <algorithm>
#include <string>

namespace throng::core {
namespace {

constexpr const char* kGone = " has been removed, or never existed";

std::string in_quotes(std::string_view name) { return '"' + std::string(name) + '"'; }

Result<void> check_counts(const BusSettings& settings) {
  struct Count {
    std::size_t count;
    std::size_t most;
    const char* what;
  };
  for (const Count& each : {Count{settings.sends.size(), kMaxSends, " sends"},
                            Count{settings.ducks.size(), kMaxDucks, " ducks"},
                            Count{settings.effects.size(), kMaxEffects, " effects"}}) {
    if (each.count <= each.most) continue;
    return bus_error(settings, "it has " + std::to_string(each.count) + each.what +
                                   "; the most is " + std::to_string(each.most));
  }
  return {};
}

/// Such as `its parent "a", then a send to "b"`. A very long way is cut short.
template <class NameOf>
std::string describe(std::span<const BusFlow::Hop> path, NameOf name_of_bus) {
  constexpr std::size_t kMostHops = 8;
  std::string text;
  for (const BusFlow::Hop& hop : path.first(std::min(path.size(), kMostHops))) {
    const char* way = hop.way == BusFlow::Way::send ? "a send to " : "the side chain of ";
    if (hop.way == BusFlow::Way::parent) way = "its parent ";
    text += (text.empty() ? "" : ", then ") + (way + in_quotes(name_of_bus(hop.to)));
  }
  return path.size() > kMostHops ? text + ", and so on" : text;
}

}  // namespace

Error bus_error(const BusSettings& settings, const std::string& cause) {
  return {"bus " + in_quotes(settings.name) + ": " + cause};
}

Result<void> BusTable::check(Bus bus, const BusSettings& settings) const {
  if (const Bus named = find(settings.name); named && named != bus) {
    return bus_error(settings, "another bus has that name");
  }
  if (auto checked = check_counts(settings); !checked) return checked;
  if (auto checked = check_buses_named(bus, settings); !checked) return checked;
  if (auto checked = check_effects(bus, settings); !checked) return checked;
  return check_cycles(bus, settings);
}

// A bus may go on naming one that has been removed since.
Result<void> BusTable::check_buses_named(Bus bus, const BusSettings& settings) const {
  const BusSettings none{.parent = {}};
  const BusSettings& old = bus ? entries_[index_of(bus)].settings : none;
  if (bus == Bus::master) {
    if (settings.parent) return bus_error(settings, "master can have no parent");
  } else if (!exists(settings.parent) && (!bus || settings.parent != old.parent)) {
    return bus_error(settings, std::string("its parent") + kGone);
  }
  if (settings.side_chain && !exists(settings.side_chain) &&
      settings.side_chain != old.side_chain) {
    return bus_error(settings, std::string("its side chain") + kGone);
  }
  for (const Send& send : settings.sends) {
    if (!exists(send.bus) && std::ranges::count(old.sends, send.bus, &Send::bus) == 0) {
      return bus_error(settings, std::string("a bus that it sends to") + kGone);
    }
    if (std::ranges::count(settings.sends, send.bus, &Send::bus) > 1) {
      return bus_error(
          settings, "it has two sends to " + in_quotes(entries_[index_of(send.bus)].settings.name));
    }
  }
  for (const Duck& duck : settings.ducks) {
    if (!exists(duck.by) && std::ranges::count(old.ducks, duck.by, &Duck::by) == 0) {
      return bus_error(settings, std::string("a bus that it is ducked by") + kGone);
    }
  }
  return {};
}

Result<void> BusTable::check_effects(Bus bus, const BusSettings& settings) const {
  for (const BusEffect& effect : settings.effects) {
    const std::string subject = "its effect " + in_quotes(name_of(effect));
    if (effect.name == kCompressorName) {
      return bus_error(settings, subject + " has the compressor's name; choose another");
    }
    if (!effect.name.empty() && std::ranges::count(settings.effects, effect.name, name_of) > 1) {
      return bus_error(settings, "it has two effects named " + in_quotes(effect.name));
    }
    if (!std::holds_alternative<std::shared_ptr<Effect>>(effect.settings)) continue;
    const Effect* const own = own_effect(effect);
    if (own == nullptr) return bus_error(settings, subject + " is null");
    if (std::ranges::count(settings.effects, own, own_effect) > 1) {
      return bus_error(settings, subject + " is in its list twice; make one for each place");
    }
    for (const std::uint32_t index : order_) {
      const Entry& other = entries_[index];
      if (other.node->handle == bus || !exists(other.node->handle)) continue;
      if (std::ranges::count(other.settings.effects, own, own_effect) > 0) {
        return bus_error(settings, subject + " is on bus " + in_quotes(other.settings.name) +
                                       " already; make one for each place");
      }
    }
  }
  return {};
}

BusFlow BusTable::flow_with(std::uint32_t index, const BusSettings& settings) const {
  using Way = BusFlow::Way;
  BusFlow flow(entries_.size() + 1);
  const auto connect = [&](std::uint32_t from, const BusSettings& its) {
    if (its.parent) flow.connect(from, {index_of(its.parent), Way::parent});
    for (const Send& send : its.sends) flow.connect(from, {index_of(send.bus), Way::send});
    if (mixes(its.side_chain)) flow.connect(index_of(its.side_chain), {from, Way::side_chain});
  };
  connect(index, settings);
  for (const std::uint32_t other : order_) {
    if (other != index) connect(other, entries_[other].settings);
  }
  return flow;
}

// Two buses may duck each other, since each hears the other's last tick. But one whose own sound
// reaches the bus that ducks it would never come back up.
Result<void> BusTable::check_cycles(Bus bus, const BusSettings& settings) const {
  if (!bus && !settings.side_chain && settings.ducks.empty()) return {};
  const auto index = bus ? index_of(bus) : static_cast<std::uint32_t>(entries_.size());
  const BusFlow flow = flow_with(index, settings);
  const auto settings_at = [&](std::uint32_t at) -> const BusSettings& {
    return at == index ? settings : entries_[at].settings;
  };
  const auto name_at = [&](std::uint32_t at) { return settings_at(at).name; };

  if (const auto cycle = flow.path(index, index, true); !cycle.empty()) {
    return bus_error(settings, "it would feed itself through " + describe(cycle, name_at));
  }
  // Nothing feeds a new bus, so only its own ducks are in question.
  for (const std::uint32_t ducked : bus ? std::span(order_) : std::span(&index, 1)) {
    for (const Duck& duck : settings_at(ducked).ducks) {
      if (!mixes(duck.by)) continue;
      const auto way = flow.path(ducked, index_of(duck.by), false);
      if (way.empty() && index_of(duck.by) != ducked) continue;
      const std::string who = ducked == index ? "it" : "bus " + in_quotes(name_at(ducked));
      return bus_error(settings, who + " would duck itself" +
                                     (way.empty() ? "" : " through " + describe(way, name_at)));
    }
  }
  return {};
}

}  // namespace throng::core
