#pragma once

#include "events/document.hpp"

#include <cstdint>

namespace throng::events {

/// Stands for some values, so that a reload can tell what an edit has changed.
using Digest = std::uint64_t;

/// Every bit of both reaches every bit of the result, and their order matters.
constexpr Digest mix(Digest first, std::uint64_t second) noexcept {
  Digest bits = first * 0x9E37'79B9'7F4A'7C15 + second + 1;
  bits = (bits ^ (bits >> 30)) * 0xBF58'476D'1CE4'E5B9;
  bits = (bits ^ (bits >> 27)) * 0x94D0'49BB'1331'11EB;
  return bits ^ (bits >> 31);
}

Digest digest_of(double number) noexcept;
/// Where things are written, the order of keys and the `hash` of a file make no difference.
Digest digest_of(const Node& node);

}  // namespace throng::events
