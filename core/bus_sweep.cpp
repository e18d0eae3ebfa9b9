// How a `BusTable` lets go of what the game has removed.

#include "core/bus_table.hpp"

#include <algorithm>

namespace throng::core {

void BusTable::drop_user(std::uint32_t index) {
  if (--entries_[index].users == 0) unused_.push_back(index);
}

void BusTable::drop_routes(const BusWiring& wiring) {
  for (const BusWiring::Route& route : wiring.routes) {
    if (route.to) drop_user(index_of(route.to));
  }
}

void BusTable::sweep() {
  bool changed = sweep_buses();
  changed |= sweep_effects();
  changed |= snapshots_.sweep();
  if (changed) offer_plan();
}

bool BusTable::sweep_buses() {
  bool changed = false;
  // The list grows with the buses that have lost their last feeder.
  for (std::size_t at = 0; at < unused_.size(); ++at) {  // NOLINT(modernize-loop-convert)
    Entry& entry = entries_[unused_[at]];
    if (entry.node->has_tail.load(std::memory_order_relaxed)) continue;
    drop_routes(*entry.wiring);
    parameters_.remove_all(entry.node->handle);
    const std::uint32_t generation = entry.generation;
    entry = {};
    entry.generation = generation;
    changed = true;
  }
  if (!changed) return false;
  const auto is_free = [this](std::uint32_t index) { return entries_[index].node == nullptr; };
  std::erase_if(unused_, is_free);
  std::erase_if(order_, is_free);
  return true;
}

bool BusTable::sweep_effects() {
  if (!std::exchange(effects_leaving_, false)) return false;
  bool changed = false;
  for (const std::uint32_t index : order_) {
    Entry& entry = entries_[index];
    if (std::ranges::any_of(entry.wiring->effects, has_faded)) {
      BusWiring wiring = *entry.wiring;
      std::erase_if(wiring.effects, has_faded);
      entry.wiring = std::make_shared<BusWiring>(std::move(wiring));
      changed = true;
    }
    effects_leaving_ |= entry.wiring->effects.size() > entry.settings.effects.size();
  }
  return changed;
}

}  // namespace throng::core
