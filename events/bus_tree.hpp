#pragma once

#include "events/bank_draft.hpp"

#include <throng/mixer.hpp>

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

/// Adds the buses that the mixer lacks and adjusts the others: all of them, or none.
Result<void> add_buses(const BusList& buses, Mixer& mixer);

}  // namespace throng::events
