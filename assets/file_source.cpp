#include "assets/file_source.hpp"

#include <fstream>
#include <optional>

#include "assets/file_error.hpp"

namespace throng {
namespace {

namespace fs = std::filesystem;

/// Tells one version of a file from the next.
struct Stamp {
  std::int64_t size;
  fs::file_time_type written;
};

Result<Stamp> stamp_of(const fs::path& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  const fs::file_time_type written = error ? fs::file_time_type{} : last_write_time(path, error);
  if (error) return Error{error.message()};
  return Stamp{static_cast<std::int64_t>(size), written};
}

Result<void> check_unchanged(const fs::path& path, const Stamp& before) {
  const auto now = stamp_of(path);
  std::error_code error;
  if (!now && !fs::exists(path, error) && !error) return Error{"was deleted while in use"};
  if (!now) return Error{"cannot be read: " + now.error().message};
  if (now->size < before.size) {
    return Error{"was cut short or replaced while in use: it has " + std::to_string(now->size) +
                 " of " + std::to_string(before.size) + " bytes"};
  }
  if (now->size > before.size || now->written != before.written) {
    return Error{"was changed or replaced while in use"};
  }
  return {};
}

class FileReader final : public ByteReader {
 public:
  FileReader(const fs::path& path, const Stamp& stamp) : path_(path), stamp_(stamp) {
    file_.rdbuf()->pubsetbuf(nullptr, 0);  // The caller has a buffer.
    file_.open(path, std::ios::binary);
  }

  bool is_open() const { return file_.is_open(); }
  std::int64_t size() const override { return stamp_.size; }

  Result<void> read(std::int64_t offset, std::span<std::byte> bytes) override {
    if (offset != position_) file_.seekg(offset);
    file_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
    const std::error_code cause = assets::last_file_error();
    position_ = offset + std::ssize(bytes);
    // Afterwards, so that no byte of another version reaches a decoder.
    if (auto same = check_unchanged(path_, stamp_); !same) return same;
    if (!file_)
      return Error{"cannot be read: " + (file_.eof() ? "it ends early" : cause.message())};
    return {};
  }

 private:
  const fs::path& path_;
  Stamp stamp_;
  std::ifstream file_;
  std::int64_t position_ = 0;
};

class FileSource final : public ByteSource {
 public:
  FileSource(std::string name, fs::path path, std::optional<Stamp> pin = {})
      : name_(std::move(name)), path_(std::move(path)), pin_(pin) {}

  std::string name() const override { return name_; }

  Result<std::unique_ptr<ByteReader>> open() const override {
    if (auto same = pin_ ? check_unchanged(path_, *pin_) : Result<void>{}; !same) {
      return same.error();
    }
    std::error_code error;
    const fs::file_type type = fs::status(path_, error).type();
    if (type == fs::file_type::not_found) return Error{"no such file"};
    if (type == fs::file_type::directory) return Error{"is a directory"};
    // Opening a pipe could wait for ever.
    if (!error && type != fs::file_type::regular) return Error{"is not a regular file"};

    const Result<Stamp> stamp = pin_ ? *pin_ : stamp_of(path_);
    if (!stamp) return Error{"cannot be read: " + stamp.error().message};
    auto reader = std::make_unique<FileReader>(path_, *stamp);
    if (!reader->is_open()) return Error{"cannot be read: " + assets::last_file_error().message()};
    return {std::move(reader)};
  }

 private:
  std::string name_;
  fs::path path_;
  std::optional<Stamp> pin_;
};

}  // namespace

AudioSource::AudioSource(const fs::path& path) {
  std::error_code error;
  path_ = fs::absolute(path, error);
  if (error) path_ = path;
  bytes_ = std::make_shared<FileSource>(assets::name_of(path), path_);
}

AudioSource assets::pinned(const AudioSource& source) {
  const auto stamp = stamp_of(source.path());
  if (!stamp) return source;
  return std::make_shared<FileSource>(source.bytes().name(), source.path(), *stamp);
}

}  // namespace throng
