#pragma once

#include "examples/battle/script.hpp"

namespace throng::bench {

/// The share of the effects' energy that would be lost if, in every tick, the music kept one voice
/// and the effects with most energy in that very tick had the rest. No policy can do much better.
/// It is worked out from the clips, with no mixer, and takes the voices to be uncorrelated.
double least_possible_loss(const battle::Clips& clips, const battle::Script& script);

}  // namespace throng::bench
