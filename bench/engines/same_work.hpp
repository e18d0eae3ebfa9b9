#pragma once

#include "bench/engines/contenders.hpp"

namespace throng::bench {

/// Checks from its output that an engine does the work that it is timed on: that voices have their
/// pitch, level and side, and that it mixes as many of them as it should. Positional voices
/// must follow their moves, a low-pass must dull them, and a reverb must ring on.
Result<void> check_same_work(const Contender& contender, Work work);

}  // namespace throng::bench
