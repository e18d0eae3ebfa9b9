#pragma once

#include "events/bank_draft.hpp"

#include <vector>

namespace throng::events {

/// Reads every `[bus.NAME]`.
void read_buses(const Field& field, ByName<BusDraft>& buses);
std::vector<KeyList> list_bus_keys();

}  // namespace throng::events
