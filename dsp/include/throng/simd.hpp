#pragma once

#include <cstdint>
#include <optional>
#include <string_view>
#include <vector>

namespace throng {

/// Instruction sets that the signal code is built for, narrowest first.
enum class Simd : std::uint8_t { scalar, neon, sse4, avx2, avx512 };

/// Those that this build can run on this processor, narrowest first. Never empty.
std::vector<Simd> supported_simd();

/// "scalar", "neon", "sse4", "avx2" or "avx512".
std::string_view to_string(Simd simd) noexcept;
std::optional<Simd> parse_simd(std::string_view name) noexcept;

}  // namespace throng
