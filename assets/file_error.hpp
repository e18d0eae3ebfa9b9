#pragma once

#include <throng/result.hpp>

#include <cerrno>
#include <filesystem>
#include <string>
#include <system_error>

namespace throng::assets {

/// "path: cause", in UTF-8 on every platform.
inline Error file_error(const std::filesystem::path& path, const std::string& cause) {
  const std::u8string name = path.empty() ? u8"\"\"" : path.u8string();
  return {std::string(name.begin(), name.end()) + ": " + cause};
}

/// Why this thread's last file call failed.
inline std::error_code last_file_error() { return {errno, std::generic_category()}; }

}  // namespace throng::assets
