#pragma once

#include "core/bus_node.hpp"

namespace throng::core {

/// The snapshots that are active or fading, in the order in which they were started. Audio thread.
class SnapshotStack {
 public:
  /// Fades out those that have been removed.
  void install(const BusPlan& plan) noexcept;
  void aim(SnapshotNode& snapshot, float amount, int frames) noexcept;

  /// Sets each bus's `snapshots.target`.
  void lay_targets(const BusPlan& plan, const BusNodes& nodes) const noexcept;
  /// Moves on by a tick, and sets the rest of each bus's `snapshots`. False if none of that can
  /// have changed.
  bool advance(const BusPlan& plan, const BusNodes& nodes, const Dimensions& dimensions) noexcept;
  /// See `ParameterValues::blend`.
  void blend_parameters(const BusPlan& plan) const noexcept;

 private:
  void put_on_top(SnapshotNode& snapshot) noexcept;

  SnapshotNode* first_ = nullptr;
  bool moving_ = false;
};

}  // namespace throng::core
