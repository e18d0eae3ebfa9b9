#pragma once

#include "events/bank_draft.hpp"

#include <throng/mixer.hpp>

#include <string>
#include <vector>

namespace throng::events {

/// Reads every `[snapshot.NAME]`.
void read_snapshots(const Field& field, ByName<SnapshotDraft>& snapshots);
std::vector<KeyList> list_snapshot_keys();

/// Looks up the buses and effects that the snapshots name, and fills in their `parameters`.
void complete_snapshots(BankDraft& bank, Problems& problems);

Result<std::vector<SnapshotParameter>> find_parameters(const ParameterValues& values, Bus bus,
                                                       Mixer& mixer);

/// All of them, or none. The mixer must have their buses.
Result<ByName<Snapshot>> add_snapshots(const ByName<SnapshotDraft>& snapshots, Mixer& mixer);

}  // namespace throng::events
