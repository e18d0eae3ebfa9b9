#include <throng/staged_file.hpp>

#include <fstream>
#include <optional>
#include <random>
#include <string>

#include "assets/file_error.hpp"

namespace throng {
namespace {

namespace fs = std::filesystem;

/// True for such as /dev/fd/1, which stands for a file that the caller has open.
bool is_descriptor(const fs::path& path) {
  std::error_code no_such_folder;
  return fs::equivalent(path.parent_path(), "/dev/fd", no_such_folder);
}

/// The file or descriptor that writing to `path` would reach, which need not exist yet.
fs::path follow_links(const fs::path& path, std::error_code& error) {
  // A cycle was refused earlier. The bound is for one that is made meanwhile.
  constexpr int kMaxLinks = 64;
  fs::path target = fs::absolute(path, error);
  std::error_code missing;
  for (int i = 0; i < kMaxLinks && !error && fs::is_symlink(target, missing); ++i) {
    if (is_descriptor(target)) break;
    target = target.parent_path() / fs::read_symlink(target, error);
  }
  return target;
}

/// Not made from the target's name, which may already be as long as a name can be.
std::string temporary_name() {
  std::random_device random;
  return ".throng-" + std::to_string(std::uniform_int_distribution<std::uint64_t>()(random)) +
         ".tmp";
}

}  // namespace

class StagedFile::State {
 public:
  explicit State(fs::path name) : name_(std::move(name)) {}
  State(const State&) = delete;
  State& operator=(const State&) = delete;
  ~State() { discard(); }

  Result<void> open() {
    std::error_code error;
    const fs::file_status status = fs::status(name_, error);
    if (!fs::status_known(status)) return fail(error.message());
    if (fs::is_directory(status)) return fail("it is a directory");
    if (!name_.has_filename()) return fail("it is not the name of a file");
    // Renaming over a device or pipe would replace it with a plain file.
    if (fs::is_other(status)) return open_stream(name_);

    const bool replaces = fs::exists(status);
    // A rename would get round the file's own write protection.
    if (replaces && !std::ofstream(name_, std::ios::app)) return fail_from_errno();
    target_ = follow_links(name_, error);
    if (error) return fail(error.message());
    if (is_descriptor(target_)) return open_stream(name_, fs::file_size(name_, error) > 0);
    temporary_ = target_.parent_path() / temporary_name();
    if (auto opened = open_stream(temporary_); !opened) return opened;
    // Some file systems have no permissions to set, so an error here is no failure.
    if (replaces) fs::permissions(temporary_, status.permissions() & fs::perms::all, error);
    return {};
  }

  Result<void> write(std::string_view bytes) {
    if (failure_) return *failure_;
    if (!stream_.is_open()) return assets::file_error(name_, "is already finished");
    stream_ << bytes;
    return check_stream();
  }

  Result<void> rewrite_start(std::string_view bytes) {
    if (!can_seek_) return write({});
    stream_.seekp(0);
    if (auto written = write(bytes); !written) return written;
    stream_.seekp(0, std::ios::end);
    return check_stream();
  }

  Result<void> finish() {
    if (failure_) return *failure_;
    if (!stream_.is_open()) return {};
    stream_.close();
    return check_stream();
  }

  Result<void> commit() {
    if (auto finished = finish(); !finished || temporary_.empty()) return finished;
    std::error_code error;
    fs::rename(temporary_, target_, error);
    if (error) return fail(error.message());
    temporary_.clear();
    return {};
  }

 private:
  Result<void> open_stream(const fs::path& path, bool append = false) {
    stream_.open(path, append ? std::ios::binary | std::ios::app : std::ios::binary);
    can_seek_ = !append && stream_ && stream_.tellp() != std::streampos(-1);
    return check_stream();
  }

  Result<void> check_stream() { return stream_ ? Result<void>{} : fail_from_errno(); }

  Error fail_from_errno() { return fail(assets::last_file_error().message()); }

  Error fail(const std::string& cause) {
    discard();
    failure_ = assets::file_error(name_, "cannot be written: " + cause);
    return *failure_;
  }

  void discard() {
    stream_.close();
    std::error_code ignored;
    if (!temporary_.empty()) fs::remove(temporary_, ignored);
    temporary_.clear();
  }

  /// As the caller gave it, for messages.
  fs::path name_;
  fs::path target_;
  /// Empty unless there is a file to rename or remove.
  fs::path temporary_;
  std::ofstream stream_;
  bool can_seek_ = false;
  std::optional<Error> failure_;
};

Result<StagedFile> StagedFile::create(const fs::path& target) {
  auto state = std::make_unique<State>(target);
  if (auto opened = state->open(); !opened) return opened.error();
  return StagedFile(std::move(state));
}

StagedFile::StagedFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
StagedFile::StagedFile(StagedFile&& other) noexcept = default;
StagedFile& StagedFile::operator=(StagedFile&& other) noexcept = default;
StagedFile::~StagedFile() = default;

Result<void> StagedFile::write(std::string_view bytes) { return state_->write(bytes); }
Result<void> StagedFile::rewrite_start(std::string_view bytes) {
  return state_->rewrite_start(bytes);
}
Result<void> StagedFile::finish() { return state_->finish(); }
Result<void> StagedFile::commit() { return state_->commit(); }

}  // namespace throng
