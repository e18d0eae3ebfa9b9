#pragma once

#include <throng/result.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

// How a bank remembers what is in a file.

namespace throng::tools {

using ContentHash = std::uint64_t;

/// XXH3 of its bytes. Any thread.
Result<ContentHash> hash_file(const std::filesystem::path& file);

/// Always 16 digits.
std::string to_hex(std::uint64_t hash);

/// Stands in a list for a file whose content has never been seen.
inline constexpr std::string_view kNoHash = "0000000000000000";

/// A sound's `hash`: 16 hex digits, in which the content is mixed with the path as the bank gives
/// it. So a path that the designer has changed by hand matches no content, and is never put back.
std::string write_hash(ContentHash content, std::string_view path);
std::optional<ContentHash> read_hash(std::string_view digits, std::string_view path);

}  // namespace throng::tools
