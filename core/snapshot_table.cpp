#include "core/snapshot_table.hpp"

#include <algorithm>
#include <cmath>

namespace throng::core {
namespace {

int fade_frames(Seconds wanted, Seconds usual, const Dimensions& dimensions) {
  return dimensions.frames_in(std::isnan(wanted.count()) ? usual : wanted);
}

}  // namespace

SnapshotStatus* SnapshotTable::status(Snapshot snapshot) noexcept {
  if (!snapshot || index_of(snapshot) >= statuses_.size()) return nullptr;
  SnapshotStatus& found = statuses_[index_of(snapshot)];
  // Pairs with the release in `publish`.
  return found.handle.load(std::memory_order_acquire) == snapshot ? &found : nullptr;
}

void SnapshotTable::publish(Snapshot snapshot) noexcept {
  statuses_[index_of(snapshot)].handle.store(snapshot, std::memory_order_release);
}

Snapshot SnapshotTable::add(const SnapshotSettings& settings) {
  const auto free = std::ranges::find_if(entries_, [](const Entry& each) { return !each.node; });
  const auto index = static_cast<std::uint32_t>(free - entries_.begin());
  if (index == statuses_.size()) return {};
  if (free == entries_.end()) entries_.emplace_back();
  Entry& entry = entries_[index];
  entry = {std::make_shared<SnapshotNode>(), settings.name, std::max(entry.generation + 1, 1u)};

  const SnapshotSettings usual;
  SnapshotNode& node = *entry.node;
  node.handle = {make_id(entry.generation, index)};
  for (const SnapshotBus& change : settings.buses) {
    node.buses.push_back(
        {change.bus, volume_to_gain(change.volume_db), kPitchRange.clamp(change.pitch, 1)});
  }
  node.parameters = settings.parameters;
  node.fade_out_frames = fade_frames(settings.fade_out, usual.fade_out, dimensions_);

  SnapshotStatus& status = statuses_[index];
  status.fade_in_frames = fade_frames(settings.fade_in, usual.fade_in, dimensions_);
  status.fade_out_frames = node.fade_out_frames;
  status.amount = 0;
  names_.assign(settings.name, node.handle);
  return node.handle;
}

bool SnapshotTable::remove(Snapshot snapshot) {
  SnapshotStatus* const found = status(snapshot);
  if (found == nullptr) return false;
  found->handle = Snapshot{};
  Entry& entry = entries_[index_of(snapshot)];
  names_.erase(entry.name, snapshot);
  removed_.push_back(std::move(entry.node));
  sweep();
  return true;
}

bool SnapshotTable::sweep() {
  return std::erase_if(removed_, [](const auto& node) { return node->presence.withdraw(); }) > 0;
}

void SnapshotTable::fill_in(BusPlan& plan) const {
  plan.snapshots.resize(entries_.size());
  std::ranges::transform(entries_, plan.snapshots.begin(), &Entry::node);
  plan.removed_snapshots = removed_;
}

}  // namespace throng::core
