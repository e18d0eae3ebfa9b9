#include "core/bus_table.hpp"

#include <throng/ranges.hpp>

#include "core/bus_numbers.hpp"
#include "core/ids.hpp"

#include <algorithm>
#include <array>
#include <string>

namespace throng::core {
namespace {

constexpr std::uint32_t kMaster = index_of(Bus::master);
constexpr std::uint32_t kLastStandard = index_of(Bus::cinematic);
constexpr const char* kNoSuchBus = "the bus has been removed, or never existed";

/// In the order of their handles.
std::array<BusSettings, kLastStandard + 1> standard_buses() {
  return {{{.name = "master", .parent = {}, .priority = kOrdinaryPriority},
           {.name = "music", .priority = 224},
           {.name = "sfx", .priority = kOrdinaryPriority, .compressor = CompressorSettings{}},
           {.name = "ui", .priority = 192},
           {.name = "dialogue", .priority = 240},
           {.name = "cinematic", .priority = 208}}};
}

}  // namespace

BusTable::BusTable(const Dimensions& dimensions, const LimitMaker& limits)
    : dimensions_(dimensions),
      limits_(limits),
      statuses_(static_cast<std::size_t>(dimensions.max_buses)),
      linker_(dimensions),
      snapshots_(dimensions) {
  for (const BusSettings& settings : standard_buses()) {
    create(static_cast<std::uint32_t>(entries_.size()), settings);
  }
}

bool BusTable::exists(Bus bus) const noexcept {
  // Pairs with the release in `create`.
  return bus && index_of(bus) < statuses_.size() &&
         statuses_[index_of(bus)].handle.load(std::memory_order_acquire) == bus;
}

bool BusTable::mixes(Bus bus) const noexcept {
  const BusNode* const node = entries_[index_of(bus)].node.get();
  return node != nullptr && node->handle == bus;
}

BusStatus* BusTable::status(Bus bus) noexcept {
  return exists(bus) ? &statuses_[index_of(bus)] : nullptr;
}

bool BusTable::is_within(std::uint32_t index, std::uint32_t ancestor) const noexcept {
  // The count bounds a walk that races with edits.
  for (std::size_t steps = 0; index != ancestor; ++steps) {
    if (index == kMaster || steps == statuses_.size()) return false;
    index = statuses_[index].parent.load(std::memory_order_relaxed);
  }
  return true;
}

Result<Bus> BusTable::add(const BusSettings& settings) {
  if (auto checked = check({}, settings); !checked) return checked.error();
  const auto free = std::find_if(entries_.begin(), entries_.end(),
                                 [](const Entry& entry) { return entry.node == nullptr; });
  const auto index = static_cast<std::uint32_t>(free - entries_.begin());
  if (index == statuses_.size()) {
    return bus_error(settings,
                     "the mixer already has " + std::to_string(index) + " buses; raise max_buses");
  }
  return create(index, settings);
}

Bus BusTable::create(std::uint32_t index, const BusSettings& wanted) {
  const BusSettings settings = clamped(wanted);
  if (index == entries_.size()) entries_.emplace_back();
  Entry& entry = entries_[index];
  entry.generation = std::max(entry.generation + 1, 1u);
  const Bus bus{make_id(entry.generation, index)};
  entry.node = std::make_shared<BusNode>(bus, volume_to_gain(settings.volume_db), settings.pitch,
                                         dimensions_);
  entry.wiring = std::make_shared<BusWiring>();
  entry.users = 1;
  order_.push_back(index);

  BusStatus& status = statuses_[index];
  status.volume_db = settings.volume_db;
  status.level = 1;
  status.pitch = settings.pitch;
  status.paused = false;
  store(bus, settings);
  status.handle.store(bus, std::memory_order_release);
  return bus;
}

Result<void> BusTable::configure(Bus bus, const BusSettings& settings) {
  if (!exists(bus)) return bus_error(settings, kNoSuchBus);
  if (auto checked = check(bus, settings); !checked) return checked;
  store(bus, clamped(settings));
  return {};
}

void BusTable::store(Bus bus, const BusSettings& settings) {
  const std::uint32_t index = index_of(bus);
  Entry& entry = entries_[index];
  const auto old_wiring =
      std::exchange(entry.wiring, std::make_shared<BusWiring>(wire(entry, settings)));
  BusSettings old = std::exchange(entry.settings, settings);
  parameters_.read_back(bus, old);
  parameters_.follow(bus, old, settings, *entry.wiring);
  effects_leaving_ |= entry.wiring->effects.size() > settings.effects.size();
  if (settings.max_instances != old.max_instances || settings.when_full != old.when_full) {
    entry.limit = limits_.make(settings, Reason::bus_limit, bus);
  }
  names_.erase(old.name, bus);
  names_.assign(settings.name, bus);

  BusStatus& status = statuses_[index];
  status.parent = index_of(settings.parent);
  for (const BusWiring::Route& route : entry.wiring->routes) {
    if (route.to) ++entries_[index_of(route.to)].users;
  }
  drop_routes(*old_wiring);
  // A new bus is last, which is its place unless it listens to another.
  if (exists(bus) || settings.side_chain) order_ = flow_with(index, settings).sorted(order_);
  offer_plan();

  for (std::size_t slot = 0; slot < kMaxSends; ++slot) {
    const Bus to = entry.wiring->routes[slot].to;
    if (to && to != old_wiring->routes[slot].to) {
      status.send_db[slot] = std::ranges::find(settings.sends, to, &Send::bus)->volume_db;
    }
    status.send_to[slot].store(to, std::memory_order_release);
  }
}

std::optional<BusSettings> BusTable::settings(Bus bus) const {
  if (!exists(bus)) return std::nullopt;
  const BusStatus& status = statuses_[index_of(bus)];
  BusSettings settings = entries_[index_of(bus)].settings;
  settings.volume_db = status.volume_db;
  settings.pitch = status.pitch;
  for (Send& send : settings.sends) send.volume_db = status.send_db[status.send_slot(send.bus)];
  parameters_.read_back(bus, settings);
  return settings;
}

void BusTable::remove(Bus bus) {
  if (!exists(bus) || index_of(bus) <= kLastStandard) return;
  statuses_[index_of(bus)].handle = Bus{};
  names_.erase(entries_[index_of(bus)].settings.name, bus);
  drop_user(index_of(bus));
  sweep();
}

Result<Parameter> BusTable::find_parameter(const ParameterTable::Name& name) {
  if (!exists(name.bus)) return Error{kNoSuchBus};
  if (const Parameter known = parameters_.find(name)) return known;
  const Entry& entry = entries_[index_of(name.bus)];
  const Result<Parameter> added = parameters_.add(name, entry.settings, *entry.wiring);
  if (!added) return bus_error(entry.settings, added.error().message);
  offer_plan();
  parameters_.publish(*added);
  return *added;
}

Result<Snapshot> BusTable::add_snapshot(const SnapshotSettings& settings) {
  const auto error = [&](const std::string& cause) {
    return Error{"snapshot \"" + settings.name + "\": " + cause};
  };
  for (const SnapshotBus& change : settings.buses) {
    if (!exists(change.bus)) return error("one of its buses has been removed, or never existed");
  }
  for (const SnapshotParameter& change : settings.parameters) {
    if (parameters_.status(change.parameter) == nullptr) {
      return error("one of its parameters has gone with its bus, or never existed");
    }
  }
  const Snapshot snapshot = snapshots_.add(settings);
  if (!snapshot)
    return error("the mixer already has " + std::to_string(kMaxSnapshots) + " snapshots");
  offer_plan();
  snapshots_.publish(snapshot);
  return snapshot;
}

void BusTable::remove_snapshot(Snapshot snapshot) {
  if (snapshots_.remove(snapshot)) offer_plan();
}

std::uint32_t BusTable::attach_sound(Bus bus) {
  const std::uint32_t index = index_of(exists(bus) ? bus : Bus::sfx);
  ++entries_[index].users;
  return index;
}

void BusTable::offer_plan() {
  BusPlan plan;
  plan.steps.reserve(order_.size());
  for (const std::uint32_t index : order_) {
    const Entry& entry = entries_[index];
    const int inherited = index == kMaster
                              ? kOrdinaryPriority
                              : statuses_[index_of(entry.settings.parent)].priority.load();
    statuses_[index].priority.store(entry.settings.priority.value_or(inherited),
                                    std::memory_order_relaxed);
    plan.steps.push_back({entry.node, entry.wiring, entry.limit});
  }
  plan.parameters = parameters_.bindings();
  snapshots_.fill_in(plan);
  plans_.offer(std::move(plan));
}

}  // namespace throng::core
