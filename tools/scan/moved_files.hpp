#pragma once

#include "tools/scan/content_hash.hpp"

#include <cstddef>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Works out where the files of a bank have gone. It touches no disk.

namespace throng::tools {

/// A path as it is now.
struct FileState {
  /// Without its folders.
  std::string name;
  /// None if nothing is there.
  std::optional<ContentHash> content;
};

/// A sound's use of a file.
struct FileUse {
  /// An index into the files.
  std::size_t file = 0;
  /// As of the last scan.
  std::optional<ContentHash> content;
};

/// The file that each use should name now.
///
/// A file that is gone is followed to one with its content. A file with new content has been edited
/// and stays, even if the old take lives on under a new name; but files that have taken each
/// other's names are followed.
std::vector<std::size_t> follow_moves(std::span<const FileUse> uses,
                                      std::span<const FileState> files);

}  // namespace throng::tools
