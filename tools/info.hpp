#pragma once

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <span>

namespace throng::tools {

enum class InfoForm : std::uint8_t { text, json };

/// `throng info`. It measures the files in parallel, and prints each as soon as all before it are
/// out. A bad file goes to `log`, and makes the result false.
bool info(std::span<const std::filesystem::path> files, InfoForm form, std::ostream& out,
          std::ostream& log);

}  // namespace throng::tools
