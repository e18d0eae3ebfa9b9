#pragma once

#include "events/bank_draft.hpp"

#include <throng/mixer.hpp>

#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace throng::events {

/// Names and drafts, each after its parent.
using BusList = std::vector<std::pair<std::string, BusDraft>>;

/// Makes the buses that every mixer has known to a draft, with nothing set.
void declare_standard_buses(ByName<BusDraft>& buses);

/// Reports unknown parents, cycles and more buses than a mixer can have.
BusList order_buses(const ByName<BusDraft>& buses, Problems& problems);

std::vector<Send> find_sends(const Sends& sends, const Mixer& mixer);

/// Puts buses into a mixer, in a way that can be taken back.
class BusChanges {
 public:
  /// Changes the settings of a bus just before its draft does.
  using Prepare = std::function<void(const std::string& name, BusSettings& settings)>;

  explicit BusChanges(Mixer& mixer, Prepare prepare = {})
      : mixer_(mixer), prepare_(std::move(prepare)) {}

  /// Adds the buses that the mixer lacks and adjusts the others, up to the first error.
  Result<void> add(const BusList& buses);
  void undo();

 private:
  struct Change {
    Bus bus;
    /// None if the bus is new.
    std::optional<BusSettings> before;
  };

  Result<void> apply(const std::string& name, const BusDraft& draft, bool with_routes);

  Mixer& mixer_;
  Prepare prepare_;
  std::vector<Change> changes_;
};

}  // namespace throng::events
