#pragma once

#include <throng/bus_settings.hpp>

#include "core/bus_node.hpp"
#include "core/name_index.hpp"

#include <atomic>
#include <memory>
#include <string>
#include <vector>

namespace throng::core {

/// What any thread may know of the snapshot at one index.
struct SnapshotStatus {
  /// Released last, once a plan has the snapshot.
  std::atomic<Snapshot> handle;
  std::atomic<int> fade_in_frames;
  std::atomic<int> fade_out_frames;
  /// As the game last set it.
  std::atomic<float> amount;
};

/// The snapshots that the game has added. Under the set-up lock, but for `status`.
class SnapshotTable {
 public:
  explicit SnapshotTable(const Dimensions& dimensions) : dimensions_(dimensions) {}

  /// None if the table is full. The buses must exist.
  Snapshot add(const SnapshotSettings& settings);
  /// Puts the handle in force.
  void publish(Snapshot snapshot) noexcept;
  /// False if there is no such snapshot.
  bool remove(Snapshot snapshot);
  Snapshot find(std::string_view name) const { return names_.find(name); }
  /// Forgets the removed ones that have faded out. True if there were any.
  bool sweep();
  void fill_in(BusPlan& plan) const;

  /// Any thread. Null unless the handle is in force.
  SnapshotStatus* status(Snapshot snapshot) noexcept;

 private:
  struct Entry {
    /// Null while the index is free.
    std::shared_ptr<SnapshotNode> node;
    std::string name;
    std::uint32_t generation = 0;
  };

  const Dimensions& dimensions_;
  std::vector<Entry> entries_;
  std::vector<std::shared_ptr<SnapshotNode>> removed_;
  std::vector<SnapshotStatus> statuses_ = std::vector<SnapshotStatus>(kMaxSnapshots);
  NameIndex<Snapshot> names_;
};

}  // namespace throng::core
