#pragma once

#include <cstdint>

// Every handle is a generation, never 0, above an index.

namespace throng::core {

inline constexpr std::uint32_t kNoSlot = ~std::uint32_t{0};

constexpr std::uint64_t make_id(std::uint32_t generation, std::uint32_t index) noexcept {
  return std::uint64_t{generation} << 32 | index;
}

template <class Handle>
constexpr std::uint32_t index_of(Handle handle) noexcept {
  return static_cast<std::uint32_t>(handle.id);
}

template <class Handle>
constexpr std::uint32_t generation_of(Handle handle) noexcept {
  return static_cast<std::uint32_t>(handle.id >> 32);
}

}  // namespace throng::core
