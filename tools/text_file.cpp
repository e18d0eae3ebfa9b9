#include "tools/text_file.hpp"

#include "events/document.hpp"
#include "events/wording.hpp"
#include "tools/interruption.hpp"

#include <throng/staged_file.hpp>

#include <system_error>

namespace throng::tools {

namespace fs = std::filesystem;

Result<TextFile> TextFile::read(const fs::path& path) {
  TextFile file;
  file.path_ = path;
  std::error_code ignored;
  if (fs::status(path, ignored).type() == fs::file_type::not_found) return file;
  Result<std::string> text = events::read_text(path);
  if (!text) return Error{events::to_text(path) + ": " + text.error().message};
  file.text_ = std::move(*text);
  return file;
}

Result<void> TextFile::replace(const std::string& text) const {
  if (text == text_) return {};
  const DeferredInterruption interruption;
  Result<StagedFile> staged = StagedFile::create(path_);
  if (!staged) return staged.error();
  Result<void> done = staged->write(text);
  if (done) done = staged->finish();
  if (!done) return done;
  // Editors take no locks, so the best that can be done is to look at the last moment.
  const Result<TextFile> now = read(path_);
  if (!now || now->text_ != text_) {
    return Error{events::to_text(path_) +
                 ": was saved by another program meanwhile, and is left as it is; try again"};
  }
  return staged->commit();
}

}  // namespace throng::tools
