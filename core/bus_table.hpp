#pragma once

#include <throng/result.hpp>
#include <throng/settings.hpp>

#include "core/bus_flow.hpp"
#include "core/bus_node.hpp"
#include "core/dimensions.hpp"
#include "core/effect_linker.hpp"
#include "core/exchange.hpp"
#include "core/name_index.hpp"
#include "core/parameter_table.hpp"
#include "core/snapshot_table.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace throng::core {

Error bus_error(const BusSettings& settings, const std::string& cause);

/// The mix as the game has set it up. Each edit offers the audio thread a whole new plan.
/// bus_checks.cpp has what it refuses, bus_wiring.cpp what it makes of settings, and bus_sweep.cpp
/// what it lets go.
class BusTable {
 public:
  /// Starts with the standard buses.
  BusTable(const Dimensions& dimensions, const LimitMaker& limits);

  // Under the set-up lock.

  Result<Bus> add(const BusSettings& settings);
  /// All but what playback commands set: the volume, the pitch, the levels of the sends and the
  /// `parameters().take_changes()`.
  Result<void> configure(Bus bus, const BusSettings& settings);
  std::optional<BusSettings> settings(Bus bus) const;
  void remove(Bus bus);
  Bus find(std::string_view name) const { return names_.find(name); }

  Result<Parameter> find_parameter(const ParameterTable::Name& name);
  Result<Snapshot> add_snapshot(const SnapshotSettings& settings);
  void remove_snapshot(Snapshot snapshot);

  /// Counts a sound that feeds the bus, or `sfx` if there is no such bus, and returns the index.
  std::uint32_t attach_sound(Bus bus);
  void detach_sound(std::uint32_t index) { drop_user(index); }
  /// Lets go of the buses, effects and snapshots that have been removed and have fallen silent.
  void sweep();

  // Any thread.

  /// Null unless the handle is in force.
  BusStatus* status(Bus bus) noexcept;
  std::span<BusStatus> statuses() noexcept { return statuses_; }
  /// True if the bus at `index` is `ancestor` or lies below it.
  bool is_within(std::uint32_t index, std::uint32_t ancestor) const noexcept;
  Handoff<BusPlan>& plans() noexcept { return plans_; }
  ParameterTable& parameters() noexcept { return parameters_; }
  SnapshotTable& snapshots() noexcept { return snapshots_; }

 private:
  struct Entry {
    /// Null while the index is free.
    std::shared_ptr<BusNode> node;
    BusSettings settings{.parent = {}};
    std::shared_ptr<const BusWiring> wiring;
    std::shared_ptr<Limit> limit;
    std::uint32_t generation = 0;
    /// Sounds, buses that feed it and the game's handle.
    int users = 0;
  };

  bool exists(Bus bus) const noexcept;
  /// It may have been removed, as long as it still mixes.
  bool mixes(Bus bus) const noexcept;

  // `bus` is none for one that is to be added.
  Result<void> check(Bus bus, const BusSettings& settings) const;
  Result<void> check_buses_named(Bus bus, const BusSettings& settings) const;
  Result<void> check_effects(Bus bus, const BusSettings& settings) const;
  Result<void> check_cycles(Bus bus, const BusSettings& settings) const;
  /// As it would be with these settings at this index.
  BusFlow flow_with(std::uint32_t index, const BusSettings& settings) const;

  Bus create(std::uint32_t index, const BusSettings& wanted);
  void store(Bus bus, const BusSettings& settings);
  BusWiring wire(const Entry& entry, const BusSettings& settings);
  void drop_user(std::uint32_t index);
  void drop_routes(const BusWiring& wiring);
  bool sweep_buses();
  bool sweep_effects();
  void offer_plan();

  const Dimensions& dimensions_;
  const LimitMaker& limits_;
  /// As far as the highest index in use.
  std::vector<Entry> entries_;
  /// The indices in use, in the order of the plan.
  std::vector<std::uint32_t> order_;
  /// Those that have no users, and stay for their tails.
  std::vector<std::uint32_t> unused_;
  /// True if any bus may have an effect that is fading out.
  bool effects_leaving_ = false;
  std::vector<BusStatus> statuses_;
  NameIndex<Bus> names_;
  EffectLinker linker_;
  ParameterTable parameters_;
  SnapshotTable snapshots_;
  Handoff<BusPlan> plans_;
};

}  // namespace throng::core
