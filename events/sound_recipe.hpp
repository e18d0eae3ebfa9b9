#pragma once

#include "events/bank_contents.hpp"

#include <throng/layers.hpp>

namespace throng::events {

/// What a mixer needs to play a loaded sound, but for its group. The mixer must have the bank's
/// buses. `usual_bus` is for the layers that name none.
LayeredSound make_recipe(const BankContents& bank, const LoadedSound& sound,
                         const Overrides& overrides, Bus usual_bus, const Mixer& mixer);

/// Reports each `start` and `end` of an event, an assignment or a sound with layers that leaves
/// nothing of a loaded file to play.
void check_times(const BankContents& bank, Problems& problems);

}  // namespace throng::events
