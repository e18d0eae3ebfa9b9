#include "core/bus_table.hpp"

#include <throng/ranges.hpp>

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

CompressorSettings clamped(const CompressorSettings& wanted) {
  const CompressorSettings usual;
  return {kThresholdDbRange.clamp(wanted.threshold_db, usual.threshold_db),
          kRatioRange.clamp(wanted.ratio, usual.ratio),
          kKneeDbRange.clamp(wanted.knee_db, usual.knee_db),
          Seconds(kCompressorSecondsRange.clamp(wanted.attack.count(), usual.attack.count())),
          Seconds(kCompressorSecondsRange.clamp(wanted.release.count(), usual.release.count())),
          kMakeupDbRange.clamp(wanted.makeup_db, usual.makeup_db)};
}

Error bus_error(const BusSettings& settings, const std::string& cause) {
  return {"bus \"" + settings.name + "\": " + cause};
}

}  // namespace

BusTable::BusTable(const Dimensions& dimensions, const LimitMaker& limits)
    : dimensions_(dimensions),
      limits_(limits),
      statuses_(static_cast<std::size_t>(dimensions.max_buses)) {
  for (const BusSettings& settings : standard_buses()) {
    create(static_cast<std::uint32_t>(entries_.size()), settings);
  }
}

bool BusTable::exists(Bus bus) const noexcept {
  // Pairs with the release in `create`.
  return bus && index_of(bus) < statuses_.size() &&
         statuses_[index_of(bus)].handle.load(std::memory_order_acquire) == bus;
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

/// `bus` is none for one that is to be added.
Result<void> BusTable::check(Bus bus, const BusSettings& settings) const {
  if (const Bus named = find(settings.name); named && named != bus) {
    return bus_error(settings, "another bus has that name");
  }
  if (bus == Bus::master) {
    if (settings.parent) return bus_error(settings, "master can have no parent");
    return {};
  }
  // A bus may stay under a parent that has been removed.
  if (bus && settings.parent == entries_[index_of(bus)].settings.parent) return {};
  if (!exists(settings.parent)) {
    return bus_error(settings, "its parent has been removed, or never existed");
  }
  if (bus && is_within(index_of(settings.parent), index_of(bus))) {
    return bus_error(settings, "it would feed itself through its parent \"" +
                                   entries_[index_of(settings.parent)].settings.name + "\"");
  }
  return {};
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

Bus BusTable::create(std::uint32_t index, const BusSettings& settings) {
  if (index == entries_.size()) entries_.emplace_back();
  Entry& entry = entries_[index];
  entry.generation = std::max(entry.generation + 1, 1u);
  const Bus bus{make_id(entry.generation, index)};
  entry.node = std::make_shared<BusNode>(bus, volume_to_gain(settings.volume_db), dimensions_);
  entry.settings = {.parent = {}};
  entry.users = 1;

  BusStatus& status = statuses_[index];
  status.volume_db = kVolumeDbRange.clamp(settings.volume_db);
  status.level = 1;
  status.paused = false;
  store(bus, settings);
  status.handle.store(bus, std::memory_order_release);
  return bus;
}

Result<void> BusTable::configure(Bus bus, const BusSettings& settings) {
  if (!exists(bus)) return bus_error(settings, kNoSuchBus);
  if (auto checked = check(bus, settings); !checked) return checked;
  store(bus, settings);
  return {};
}

void BusTable::store(Bus bus, const BusSettings& settings) {
  Entry& entry = entries_[index_of(bus)];
  const BusSettings old = std::exchange(entry.settings, settings);
  if (settings.priority) entry.settings.priority = kPriorityRange.clamp(*settings.priority);
  if (settings.compressor) entry.settings.compressor = clamped(*settings.compressor);
  if (settings.max_instances != old.max_instances || settings.when_full != old.when_full) {
    entry.limit = limits_.make(settings, Reason::bus_limit, bus);
  }
  names_.erase(old.name, bus);
  names_.assign(settings.name, bus);

  statuses_[index_of(bus)].parent = index_of(settings.parent);
  if (settings.parent) ++entries_[index_of(settings.parent)].users;
  if (old.parent) drop_user(index_of(old.parent));
  offer_plan();
}

std::optional<BusSettings> BusTable::settings(Bus bus) const {
  if (!exists(bus)) return std::nullopt;
  BusSettings settings = entries_[index_of(bus)].settings;
  settings.volume_db = statuses_[index_of(bus)].volume_db;
  return settings;
}

void BusTable::remove(Bus bus) {
  if (!exists(bus) || index_of(bus) <= kLastStandard) return;
  statuses_[index_of(bus)].handle = Bus{};
  names_.erase(entries_[index_of(bus)].settings.name, bus);
  if (drop_user(index_of(bus))) offer_plan();
}

std::uint32_t BusTable::attach_sound(Bus bus) {
  const std::uint32_t index = index_of(exists(bus) ? bus : Bus::sfx);
  ++entries_[index].users;
  return index;
}

void BusTable::detach_sound(std::uint32_t index) {
  if (drop_user(index)) offer_plan();
}

bool BusTable::drop_user(std::uint32_t index) {
  bool gone = false;
  for (; --entries_[index].users == 0; index = index_of(entries_[index].settings.parent)) {
    entries_[index].node.reset();
    entries_[index].limit.reset();
    gone = true;
  }
  return gone;
}

void BusTable::offer_plan() {
  BusPlan plan;
  plan.steps.reserve(entries_.size());
  std::vector<bool> planned(entries_.size());
  std::vector<std::uint32_t> lineage;
  for (std::uint32_t first = 0; first < entries_.size(); ++first) {
    if (entries_[first].node == nullptr) continue;
    for (std::uint32_t index = first; !planned[index]; index = statuses_[index].parent) {
      planned[index] = true;
      lineage.push_back(index);
    }
    for (; !lineage.empty(); lineage.pop_back()) {
      const std::uint32_t index = lineage.back();
      const Entry& entry = entries_[index];
      const std::uint32_t parent = index_of(entry.settings.parent);
      const bool is_master = index == kMaster;
      const int inherited = is_master ? kOrdinaryPriority : statuses_[parent].priority.load();
      statuses_[index].priority.store(entry.settings.priority.value_or(inherited),
                                      std::memory_order_relaxed);
      plan.steps.push_back({entry.node, is_master ? nullptr : entries_[parent].node.get(),
                            entry.settings.compressor, entry.limit});
    }
  }
  plans_.offer(std::move(plan));
}

}  // namespace throng::core
