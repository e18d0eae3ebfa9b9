#pragma once

#include <throng/result.hpp>

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>

namespace throng::assets {

/// In UTF-8 on every platform.
inline std::string name_of(const std::filesystem::path& path) {
  const std::u8string name = path.empty() ? u8"\"\"" : path.u8string();
  return {name.begin(), name.end()};
}

inline Error file_error(const std::filesystem::path& path, const std::string& cause) {
  return {name_of(path) + ": " + cause};
}

/// Why this thread's last file call failed.
inline std::error_code last_file_error() { return {errno, std::generic_category()}; }

}  // namespace throng::assets
