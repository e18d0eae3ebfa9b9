#pragma once

#include "events/bank_draft.hpp"

namespace throng::events {

/// Reports unknown buses in sends, side chains and ducks, and any route that a mixer would refuse
/// because it leads back to its start. The parents must form a tree.
void check_routes(const ByName<BusDraft>& buses, Problems& problems);

}  // namespace throng::events
