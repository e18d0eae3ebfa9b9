#pragma once

#include "bench/engines/contenders.hpp"
#include "bench/harness/results.hpp"

#include <string>

namespace throng::bench {

/// Times an engine on a crowd, after checking that it does the work. Positional voices move 60
/// times a second, and those calls are timed too.
void add_crowd_timing(const std::string& name, const Contender& contender, const Crowd& crowd);

/// The cost of one frame, for a timing that has the counter "frames".
double frame_ns(const Results& results, const std::string& name);

}  // namespace throng::bench
