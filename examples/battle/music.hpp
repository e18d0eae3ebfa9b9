#pragma once

#include "examples/battle/signal.hpp"

#include <array>

namespace battle {

/// Four bars of drums, bass and arpeggio that loop without a seam: left, then right.
std::array<Signal, 2> compose_music();

}  // namespace battle
