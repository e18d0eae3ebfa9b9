#pragma once

#include "events/bank_contents.hpp"

namespace throng::events {

/// Gives takes to the sounds that the load groups in `bank.options` need, and drops all others.
/// Each file is decoded once and each conversion is made once, in parallel.
void load_audio(BankContents& bank, LoadContext& context, Problems& problems);

}  // namespace throng::events
