#pragma once

#include "events/document.hpp"

#include <cstddef>
#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace throng::tools {

/// A sound's `file`, or one of its `files`.
struct NamedFile {
  std::string written;
  /// From the current folder.
  std::filesystem::path path;
};

/// A sound that has files.
struct ScannedSound {
  /// Among the entries of the bank's `sound` table.
  std::size_t index = 0;
  std::vector<NamedFile> files{};
  /// After an edit by hand, there may be more or fewer than files.
  std::vector<std::string> hashes{};
};

/// What `throng scan` needs to know of a bank.
struct ScannedBank {
  /// Refuses a text with any wrong key or value: a misspelt `file` would hide a file that is in
  /// use. It looks up no names and reads no audio.
  static Result<ScannedBank> parse(const std::filesystem::path& file, std::string_view text);

  events::Node document;
  /// Only for describing places.
  events::Problems problems;
  /// In file order.
  std::vector<ScannedSound> sounds;
};

/// True for a sound's `file` or `files`.
inline bool names_files(const events::Node& key) { return key.key == "file" || key.key == "files"; }

}  // namespace throng::tools
