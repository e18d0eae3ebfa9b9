#pragma once

#include <throng/result.hpp>

#include <filesystem>
#include <iosfwd>
#include <string>
#include <vector>

namespace throng::tools {

/// UTF-8, with forward slashes.
std::string to_bank_path(const std::filesystem::path& path);

/// The files in and below a folder that are named like audio, relative to it. Hidden ones are left
/// out. Links are followed, each folder is visited once, and what is reached without a link comes
/// first; beyond that the order is by name. What cannot be listed gets a warning in `log`.
Result<std::vector<std::filesystem::path>> list_audio_files(const std::filesystem::path& folder,
                                                            std::ostream& log);

}  // namespace throng::tools
