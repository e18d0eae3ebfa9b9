#pragma once

#include <throng/result.hpp>
#include <throng/settings.hpp>

#include "core/bus_node.hpp"
#include "core/dimensions.hpp"
#include "core/exchange.hpp"
#include "core/name_index.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <vector>

namespace throng::core {

/// The bus tree as the game has set it up. Each edit offers the audio thread a whole new plan.
class BusTable {
 public:
  /// Starts with the standard buses.
  BusTable(const Dimensions& dimensions, const LimitMaker& limits);

  // Under the set-up lock.

  Result<Bus> add(const BusSettings& settings);
  /// All but the volume, which is a playback command.
  Result<void> configure(Bus bus, const BusSettings& settings);
  std::optional<BusSettings> settings(Bus bus) const;
  void remove(Bus bus);
  Bus find(std::string_view name) const { return names_.find(name); }

  /// Counts a sound that feeds the bus, or `sfx` if there is no such bus, and returns the index.
  std::uint32_t attach_sound(Bus bus);
  void detach_sound(std::uint32_t index);

  // Any thread.

  /// Null unless the handle is in force.
  BusStatus* status(Bus bus) noexcept;
  std::span<BusStatus> statuses() noexcept { return statuses_; }
  /// True if the bus at `index` is `ancestor` or lies below it.
  bool is_within(std::uint32_t index, std::uint32_t ancestor) const noexcept;
  Handoff<BusPlan>& plans() noexcept { return plans_; }

 private:
  struct Entry {
    /// Null while the index is free.
    std::shared_ptr<BusNode> node;
    BusSettings settings;
    std::shared_ptr<Limit> limit;
    std::uint32_t generation = 0;
    /// Sounds, child buses and the game's handle.
    int users = 0;
  };

  bool exists(Bus bus) const noexcept;
  Result<void> check(Bus bus, const BusSettings& settings) const;
  Bus create(std::uint32_t index, const BusSettings& settings);
  void store(Bus bus, const BusSettings& settings);
  /// True if that was the last user, and the bus is gone.
  bool drop_user(std::uint32_t index);
  void offer_plan();

  const Dimensions& dimensions_;
  const LimitMaker& limits_;
  /// As far as the highest index in use.
  std::vector<Entry> entries_;
  std::vector<BusStatus> statuses_;
  NameIndex<Bus> names_;
  Handoff<BusPlan> plans_;
};

}  // namespace throng::core
