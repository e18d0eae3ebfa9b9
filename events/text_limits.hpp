#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Limits that must hold before toml++ sees a text: it recurses once for each part of a key, and
// searches a list of all earlier dotted keys for each new one.

namespace throng::events {

/// For brackets within brackets, and for the parts of one key.
inline constexpr int kMaxNesting = 32;
/// Such as `shot.file = ...` and `[bus.sfx.compressor]`. `[sound.shot]` is not one.
inline constexpr int kMaxDottedKeys = 100'000;

struct Excess {
  std::uint32_t line;
  std::string cause;
};

/// The index of the last character of the string that opens at `start`.
std::size_t end_of_string(std::string_view text, std::size_t start);

/// The first place where a TOML text passes a limit.
std::optional<Excess> find_excess(std::string_view text);

}  // namespace throng::events
