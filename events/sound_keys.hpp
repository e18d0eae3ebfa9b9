#pragma once

#include "events/bank_draft.hpp"

#include <string>
#include <vector>

namespace throng::events {

/// Reads every `[sound.NAME]`.
void read_sounds(const Field& field, ByName<SoundDraft>& sounds);
std::vector<KeyList> list_sound_keys();

/// The draft's settings, with the values whose checks need the whole sound or the mixer's rate.
SoundSettings complete_settings(const SoundDraft& sound, const std::string& owner, int sample_rate,
                                Problems& problems);

}  // namespace throng::events
