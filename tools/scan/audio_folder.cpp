#include "tools/scan/audio_folder.hpp"

#include "events/toml_text.hpp"
#include "events/wording.hpp"

#include <algorithm>
#include <deque>
#include <ostream>
#include <set>
#include <string>
#include <string_view>
#include <system_error>

namespace throng::tools {
namespace {

namespace fs = std::filesystem;
using events::to_text;

/// Some have no decoder here. They are listed so that the designer is told.
constexpr std::string_view kAudioExtensions[] = {".aac",  ".aif", ".aifc", ".aiff", ".bwf", ".caf",
                                                 ".flac", ".m4a", ".mp3",  ".oga",  ".ogg", ".opus",
                                                 ".rf64", ".w64", ".wav",  ".wave", ".wma"};

bool is_named_like_audio(const fs::path& path) {
  std::string extension = to_text(path.extension());
  for (char& c : extension) {
    if (c >= 'A' && c <= 'Z') c = static_cast<char>(c - 'A' + 'a');
  }
  return std::ranges::count(kAudioExtensions, extension) > 0;
}

/// A bank reads a backslash as the end of a folder's name.
bool fits_in_a_bank(const fs::path& path) {
  const std::string text = to_bank_path(path);
  return std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == '\\'; }) &&
         events::is_utf8(text);
}

bool is_within(const fs::path& inner, const fs::path& outer) {
  return std::mismatch(outer.begin(), outer.end(), inner.begin(), inner.end()).first == outer.end();
}

class Walk {
 public:
  Walk(const fs::path& root, std::ostream& log) : root_(root), log_(log) {}

  Result<std::vector<fs::path>> run() {
    std::error_code error;
    real_root_ = fs::canonical(root_, error);
    if (!error) error = visit_folder({});
    if (error) return Error{to_text(root_) + ": cannot be scanned: " + error.message()};
    for (; !links_.empty(); links_.pop_front()) visit(links_.front());
    return std::move(files_);
  }

 private:
  std::error_code visit_folder(const fs::path& folder) {
    std::error_code error;
    const fs::path real = fs::canonical(root_ / folder, error);
    // A link to a folder above the root is a loop too, and would take in all that is around it.
    const bool is_above = !folder.empty() && is_within(real_root_, real);
    if (error || is_above || !visited_.insert(real).second) return error;

    std::set<fs::path> names;
    for (fs::directory_iterator entry(real, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      names.insert(entry->path().filename());
    }
    for (const fs::path& name : names) {
      if (to_text(name).starts_with('.')) continue;
      std::error_code ignored;
      if (fs::is_symlink(real / name, ignored)) {
        links_.push_back(folder / name);
      } else {
        visit(folder / name);
      }
    }
    return error;
  }

  void visit(const fs::path& path) {
    std::error_code error;
    if (fs::is_directory(root_ / path, error)) {
      error = visit_folder(path);
      if (error) warn(path, error.message());
    } else if (is_named_like_audio(path)) {
      if (!fits_in_a_bank(path)) {
        return warn(path,
                    "its path has a backslash or control character, or is not UTF-8; rename it");
      }
      files_.push_back(path);
    }
  }

  void warn(const fs::path& path, const std::string& cause) {
    log_ << to_text(root_) << ": warning: " << events::in_quotes(to_text(path))
         << " is left out: " << cause << '\n';
  }

  const fs::path& root_;
  std::ostream& log_;
  fs::path real_root_;
  std::set<fs::path> visited_;
  std::deque<fs::path> links_;
  std::vector<fs::path> files_;
};

}  // namespace

std::string to_bank_path(const fs::path& path) {
  const std::u8string text = path.generic_u8string();
  return {text.begin(), text.end()};
}

Result<std::vector<fs::path>> list_audio_files(const fs::path& folder, std::ostream& log) {
  return Walk(folder, log).run();
}

}  // namespace throng::tools
