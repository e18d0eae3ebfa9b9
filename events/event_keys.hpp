#pragma once

#include "events/bank_draft.hpp"

#include <string>
#include <vector>

namespace throng::events {

/// Reads every `[event.NAME]`.
void read_events(const Field& field, ByName<EventDraft>& events);
/// Adds every `[[assign]]` to those of earlier files.
void read_assignments(const Field& field, std::vector<AssignmentDraft>& assignments);
std::vector<KeyList> list_event_keys();

/// A list of names, each of which is kept once.
std::vector<std::string> read_tag_list(const Field& field);

}  // namespace throng::events
