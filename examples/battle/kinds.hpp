#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

namespace battle {

/// The sounds of the battle.
enum class Kind : std::uint8_t {
  laser,
  autocannon,
  plasma,
  missile,
  railgun,
  impact,
  explosion,
  big_explosion,
  music,
  shield_alarm,
  boss_warning,
};

inline constexpr std::array<std::string_view, 11> kKindNames{
    "laser",     "autocannon",    "plasma", "missile",      "railgun",     "impact",
    "explosion", "big_explosion", "music",  "shield_alarm", "boss_warning"};

/// What the player must hear. The rest are the effects.
inline constexpr std::array kImportantKinds{Kind::music, Kind::shield_alarm, Kind::boss_warning};

constexpr bool is_important(Kind kind) {
  return std::ranges::find(kImportantKinds, kind) != kImportantKinds.end();
}

/// One value for each kind.
template <class T>
struct ByKind {
  std::array<T, kKindNames.size()> values{};

  T& operator[](Kind kind) { return values[static_cast<std::size_t>(kind)]; }
  const T& operator[](Kind kind) const { return values[static_cast<std::size_t>(kind)]; }
};

}  // namespace battle
