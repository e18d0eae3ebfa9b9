#pragma once

#include <throng/result.hpp>

#include <filesystem>
#include <optional>
#include <string>

namespace throng::tools {

/// A text file that a command reads, and later replaces.
class TextFile {
 public:
  /// It need not exist.
  static Result<TextFile> read(const std::filesystem::path& path);

  /// As it was read. None if there was no file.
  const std::optional<std::string>& text() const { return text_; }

  /// In one step, and only if nobody has saved the file since it was read. If it holds this text
  /// already, it is not touched.
  Result<void> replace(const std::string& text) const;

 private:
  std::filesystem::path path_;
  std::optional<std::string> text_;
};

}  // namespace throng::tools
