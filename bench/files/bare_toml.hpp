#pragma once

#include <cstddef>
#include <filesystem>

namespace throng::bench {

/// Reads and parses a bank with toml++ alone, and gives its number of events. It must be valid.
std::size_t count_parsed_events(const std::filesystem::path& file);

}  // namespace throng::bench
