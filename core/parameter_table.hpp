#pragma once

#include <throng/bus_settings.hpp>
#include <throng/result.hpp>

#include "core/bus_node.hpp"

#include <atomic>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace throng::core {

/// What any thread may know of the parameter at one index.
struct ParameterStatus {
  /// Released last, once a plan has the parameter.
  std::atomic<Parameter> handle;
  std::atomic<float> min;
  std::atomic<float> max;
  /// As the game last set it.
  std::atomic<float> value;
};

/// The `Parameter` handles that the game has asked for. Under the set-up lock, but for `status`.
class ParameterTable {
 public:
  struct Name {
    Bus bus;
    std::string effect;
    std::string key;
    int band = 0;

    bool operator==(const Name&) const = default;
  };

  /// None unless `add` has been called for the name.
  Parameter find(const Name& name) const;
  /// The settings and wiring are those of the bus. The error is only the cause.
  Result<Parameter> add(Name name, const BusSettings& settings, const BusWiring& wiring);
  /// Puts the handle in force.
  void publish(Parameter parameter) noexcept;
  /// Writes the values that the game has last set into the bus's settings.
  void read_back(Bus bus, BusSettings& settings) const;
  /// For after a bus has been configured. `before` has been read back.
  void follow(Bus bus, const BusSettings& before, const BusSettings& after,
              const BusWiring& wiring);
  void remove_all(Bus bus);

  /// The values that `add` and `follow` need to have set, in order with the game's other calls.
  std::vector<SnapshotParameter> take_changes() { return std::exchange(changes_, {}); }
  std::vector<BusPlan::Binding> bindings() const;

  /// Any thread. Null unless the handle is in force.
  ParameterStatus* status(Parameter parameter) noexcept;

 private:
  struct Entry {
    /// It names no bus while the entry is free.
    Name name;
    BusPlan::Binding binding;
    /// In the bus's `effects`. None for its compressor.
    std::optional<std::size_t> effect;

    float number_in(const BusSettings& settings) const;
  };

  /// Leaves the binding's `values` null if it fails.
  Result<void> resolve(Entry& entry, const BusSettings& settings, const BusWiring& wiring);

  std::vector<Entry> entries_;
  std::vector<ParameterStatus> statuses_ = std::vector<ParameterStatus>(kMaxParameters);
  std::vector<SnapshotParameter> changes_;
};

}  // namespace throng::core
