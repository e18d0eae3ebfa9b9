#pragma once

#include "events/bank_draft.hpp"

#include <string>
#include <vector>

// The keys of effects and their ranges are not declared here, but come from the effects' own
// tables.

namespace throng::events {

/// The `effects` of a bus.
std::vector<EffectDraft> read_effects(const Field& field);
std::vector<KeyList> list_effect_keys();

/// Reports the bands that are too high for the mixer's rate.
void check_effects(const BusDraft& bus, const std::string& owner, int sample_rate,
                   Problems& problems);

/// Reads the `effects` and `compressor` tables of a snapshot or cue, which can be understood only
/// once all buses are known. The bank must have the bus. It counts the parameters that they use.
ParameterValues read_effect_changes(const std::vector<Node>& tables, const std::string& bus,
                                    const std::string& owner, BankDraft& bank, Problems& problems);

}  // namespace throng::events
