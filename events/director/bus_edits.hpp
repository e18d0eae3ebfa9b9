#pragma once

#include "events/bank_contents.hpp"

#include <span>

namespace throng::events {

/// Works out what a bank, or an edit to one, does to the mixer's buses. A key that an edit removes
/// goes back to what it was before any bank set it.
class BusEdits {
 public:
  struct Plan {
    /// Only those that change, each with the keys of all banks.
    BusList buses;
    BusChanges::Prepare prepare;
  };

  /// `earlier` is null for a new bank. `banks` are all that will be in force, the newest first.
  Plan plan(const BankContents* earlier, const BankContents& next,
            std::span<const BankContents* const> banks, const Mixer& mixer);

 private:
  ByName<BusSettings> untouched_;
};

}  // namespace throng::events
