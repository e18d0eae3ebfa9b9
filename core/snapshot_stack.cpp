#include "core/snapshot_stack.hpp"

#include <algorithm>
#include <cmath>

namespace throng::core {
namespace {

constexpr float kLowestInDb = 0.063f;

// A straight line in decibels keeps a bus steady while one snapshot gives way to another that
// does the same. It would reach silence at once, so what lies below -24 dB fades as a gain.
float part_of(float gain, float amount) noexcept {
  if (amount == 1) return gain;
  const float upper = std::max(gain, kLowestInDb);
  return std::pow(upper, amount) * std::lerp(1.0f, gain / upper, amount);
}

void hide_jump(const SnapshotNode& snapshot, const BusNodes& nodes, int frames) noexcept {
  for (const SnapshotNode::Change& change : snapshot.buses) {
    if (BusNode* const node = node_of(nodes, change.bus)) node->volume.settling.start(frames);
  }
}

}  // namespace

void SnapshotStack::install(const BusPlan& plan) noexcept {
  for (const auto& snapshot : plan.removed_snapshots) {
    if (std::exchange(snapshot->removed, true) || !snapshot->stacked) continue;
    aim(*snapshot, 0, snapshot->fade_out_frames);
  }
}

void SnapshotStack::aim(SnapshotNode& snapshot, float amount, int frames) noexcept {
  if (!snapshot.stacked && (amount == 0 || !snapshot.presence.enter())) return;
  // Also if it is still fading out: which snapshot wins must not hang on the length of a fade.
  if (amount > 0 && snapshot.amount.target() == 0) put_on_top(snapshot);
  snapshot.amount.aim(amount, frames);
  snapshot.aimed = moving_ = true;
}

void SnapshotStack::put_on_top(SnapshotNode& snapshot) noexcept {
  SnapshotNode** link = &first_;
  while (*link != nullptr) {
    if (*link == &snapshot) {
      *link = std::exchange(snapshot.next, nullptr);
    } else {
      link = &(*link)->next;
    }
  }
  *link = &snapshot;
  snapshot.stacked = true;
}

void SnapshotStack::lay_targets(const BusPlan& plan, const BusNodes& nodes) const noexcept {
  for (const BusPlan::Step& step : plan.steps) step.node->snapshots.target = 1;
  for (const SnapshotNode* snapshot = first_; snapshot != nullptr; snapshot = snapshot->next) {
    for (const SnapshotNode::Change& change : snapshot->buses) {
      BusNode* const node = node_of(nodes, change.bus);
      if (node == nullptr) continue;
      node->snapshots.target =
          times(node->snapshots.target, part_of(change.gain, snapshot->amount.target()));
    }
  }
}

bool SnapshotStack::advance(const BusPlan& plan, const BusNodes& nodes,
                            const Dimensions& dimensions) noexcept {
  if (!std::exchange(moving_, false)) return false;
  for (const BusPlan::Step& step : plan.steps) {
    step.node->snapshots.gain = step.node->snapshots.pitch = step.node->snapshots.unmuted = {};
  }
  for (SnapshotNode** link = &first_; *link != nullptr;) {
    SnapshotNode& snapshot = **link;
    if (std::exchange(snapshot.aimed, false) &&
        snapshot.amount.remaining_frames() < dimensions.declick_frames) {
      hide_jump(snapshot, nodes, dimensions.declick_frames);
    }
    if (snapshot.amount.rests_at(0)) {
      *link = std::exchange(snapshot.next, nullptr);
      snapshot.stacked = false;
      snapshot.presence.leave();
      continue;
    }
    moving_ |= snapshot.amount.moving();
    const Sweep amount = step(snapshot.amount, dimensions.tick_frames);
    for (const SnapshotNode::Change& change : snapshot.buses) {
      BusNode* const node = node_of(nodes, change.bus);
      if (node == nullptr) continue;
      BusNode::Overlay& overlay = node->snapshots;
      // Mutes add up, so nothing leaks while one hands over to another.
      const bool mutes = change.gain == 0;
      if (mutes) {
        overlay.unmuted = {std::max(0.0f, overlay.unmuted.start - amount.start),
                           std::max(0.0f, overlay.unmuted.end - amount.end)};
      }
      const float gain = mutes ? kLowestInDb : change.gain;
      overlay.gain =
          times(overlay.gain, Sweep{part_of(gain, amount.start), part_of(gain, amount.end)});
      overlay.pitch = times(overlay.pitch, Sweep{std::pow(change.pitch, amount.start),
                                                 std::pow(change.pitch, amount.end)});
    }
    link = &snapshot.next;
  }
  return true;
}

void SnapshotStack::blend_parameters(const BusPlan& plan) const noexcept {
  for (const SnapshotNode* snapshot = first_; snapshot != nullptr; snapshot = snapshot->next) {
    for (const SnapshotParameter& change : snapshot->parameters) {
      if (const BusPlan::Binding* const binding = plan.binding(change.parameter)) {
        binding->values->blend(binding->index, change.value, snapshot->amount.value());
      }
    }
  }
}

}  // namespace throng::core
