#pragma once

#include "events/bank_contents.hpp"

namespace throng::events {

/// Gives each event its assignment and its sound, which must be in `bank` already.
void complete_events(BankDraft& draft, BankContents& bank, Problems& problems);

}  // namespace throng::events
