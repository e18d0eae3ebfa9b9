#pragma once

#include <cstdint>
#include <string_view>

namespace throng {

/// FNV-1a. Never 0, which stands for no name.
constexpr std::uint64_t hash_name(std::string_view name) noexcept {
  std::uint64_t hash = 0xCBF2'9CE4'8422'2325;
  for (const char c : name) hash = (hash ^ static_cast<unsigned char>(c)) * 0x100'0000'01B3;
  return hash != 0 ? hash : 1;
}

/// A name as a number, which the compiler can work out. It needs no declaring, and means the same
/// to every mixer.
template <class Kind>
struct Name {
  constexpr Name() = default;
  explicit constexpr Name(std::string_view name) noexcept : hash(hash_name(name)) {}
  explicit constexpr operator bool() const noexcept { return hash != 0; }
  constexpr bool operator==(const Name&) const = default;

  std::uint64_t hash = 0;
};

/// Something that is true of a play or of the game, such as "plasma" or "fight".
using Tag = Name<struct TagKind>;
/// A number of the game's, such as "rpm" or "health", which sounds follow through curves.
using GameParameter = Name<struct GameParameterKind>;

}  // namespace throng
