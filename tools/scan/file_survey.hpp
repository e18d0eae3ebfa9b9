#pragma once

#include "tools/scan/moved_files.hpp"
#include "tools/scan/scanned_bank.hpp"

#include <throng/settings.hpp>

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

namespace throng::tools {

struct SurveyedFile {
  std::filesystem::path path;
  /// As the bank would give it.
  std::string written;
  /// Below the scanned folder. Empty if only the bank knows of it.
  std::filesystem::path in_folder{};
  std::optional<ContentHash> content{};
  /// It is missing, cannot be read or does not decode.
  std::optional<Error> error{};
  /// Only a file that is new or has changed is decoded.
  Seconds duration{};
  bool is_used = false;
};

struct SurveyedUse {
  /// An index into the files.
  std::size_t file = 0;
  bool has_moved = false;
  /// What the bank remembers, in `digits`.
  std::optional<ContentHash> content{};
  std::string digits{};
};

/// The audio of a folder and of a bank, and how the two differ.
struct FileSurvey {
  /// Each once, by however many paths it is reached.
  std::vector<SurveyedFile> files;
  /// One for each file of each of the bank's sounds, in order.
  std::vector<SurveyedUse> uses;
};

/// Reads the files on every core. Warnings about the folder go to `log`.
Result<FileSurvey> survey_files(const std::filesystem::path& folder,
                                const std::filesystem::path& bank_file, const ScannedBank& bank,
                                std::ostream& log);

}  // namespace throng::tools
