#pragma once

#include "examples/battle/kinds.hpp"
#include "examples/battle/sounds.hpp"

#include <compare>
#include <cstdint>
#include <vector>

namespace battle {

inline constexpr int kShips = 100;
/// The mixer's rate, in which cues are timed.
inline constexpr int kSampleRate = 48'000;
/// The ships fight for this long. The rest of the battle lets the sounds die away.
inline constexpr std::int64_t kFightFrames = 14 * kSampleRate;
inline constexpr std::int64_t kBattleFrames = 17 * kSampleRate;

/// One play. It carries its own pitch, so that every policy is given the very same sounds.
struct Cue {
  std::int64_t frame = 0;
  Kind kind = Kind::laser;
  float volume_db = 0;
  float pitch = 1;
  float pan = 0;
  auto operator<=>(const Cue&) const = default;
};

/// In order of time.
using Script = std::vector<Cue>;

/// Ships fly about the player, fire in bursts, hit each other and blow up, under music. The
/// player's shield alarm sounds now and then, and a boss is announced twice.
Script write_script(int ships = kShips, std::uint32_t seed = 1);

/// How many effects sound at once during the fight, on average, if none is cut or dropped.
double simultaneous_effects(const Script& script, const Clips& clips);

/// The number of ships that keeps about this many effects sounding.
int ships_for(int effects, const Clips& clips);

}  // namespace battle
