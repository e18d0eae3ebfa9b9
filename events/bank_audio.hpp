#pragma once

#include "events/bank_contents.hpp"

namespace throng::events {

/// Gives each of `bank.sounds`, which are in the order of `drafts`, its clip, times and loop.
/// Each file is decoded once and each conversion is made once, in parallel.
void load_audio(const ByName<SoundDraft>& drafts, BankContents& bank, LoadContext& context,
                Problems& problems);

}  // namespace throng::events
