#pragma once

#include <cstdint>
#include <filesystem>

namespace throng::events {

/// Tells one version of a file from the next. A file that is missing has a stamp too.
struct FileStamp {
  /// Empty for a file that is not on disk.
  std::filesystem::path path{};
  std::uintmax_t size = 0;
  std::filesystem::file_time_type written{};

  bool operator==(const FileStamp&) const = default;
};

FileStamp stamp_of(const std::filesystem::path& path);

}  // namespace throng::events
