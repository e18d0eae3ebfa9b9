#pragma once

#include <throng/result.hpp>

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

namespace throng::tools {

struct HeaderOptions {
  std::vector<std::filesystem::path> banks{};
  /// None: `out`. A file that already has the text is not touched, so nothing is compiled again.
  std::optional<std::filesystem::path> output{};
  std::string cpp_namespace{};
};

/// `throng header`. It reads no audio.
Result<void> header(const HeaderOptions& options, std::ostream& out);

}  // namespace throng::tools
