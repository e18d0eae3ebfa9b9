#pragma once

#include <throng/result.hpp>

#include <filesystem>
#include <iosfwd>
#include <optional>

namespace throng::tools {

struct ScanOptions {
  std::filesystem::path folder{};
  /// None: bank.toml in the folder.
  std::optional<std::filesystem::path> bank{};
  bool is_dry_run = false;
};

/// `throng scan`. What it did goes to `out`, and warnings to `log`. On an error the bank is as it
/// was.
Result<void> scan(const ScanOptions& options, std::ostream& out, std::ostream& log);

}  // namespace throng::tools
