#pragma once

#include "events/bank_contents.hpp"

#include <cstddef>
#include <iosfwd>

namespace throng::tools {

/// The events that have no sound and are not meant to be silent.
std::size_t count_silent_events(const events::BankContents& bank);

/// Lists them in file order, with those that two assignments fit equally well. The bank may have
/// problems.
void warn_of_events(const events::BankContents& bank, const events::Problems& problems,
                    std::ostream& log);

}  // namespace throng::tools
