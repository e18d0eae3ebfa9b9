#pragma once

#include <throng/result.hpp>

#include <concepts>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <span>
#include <string>
#include <utility>
#include <vector>

// Where the bytes of an audio file come from. Implement `ByteSource` and `ByteReader` for a pack
// file. They must not throw. Their errors give only the cause; Throng puts the name in front.

namespace throng {

/// One open file. One thread at a time uses it, and never the audio thread.
class ByteReader {
 public:
  virtual ~ByteReader() = default;

  virtual std::int64_t size() const = 0;
  /// Fills the whole buffer. The bytes lie within `size()`, and mostly follow the last ones read.
  virtual Result<void> read(std::int64_t offset, std::span<std::byte> bytes) = 0;
};

/// Any thread may call it, several at once. It outlives its readers.
class ByteSource {
 public:
  virtual ~ByteSource() = default;

  /// For messages.
  virtual std::string name() const = 0;
  /// Called once for loading, and once more for each voice that streams the file.
  virtual Result<std::unique_ptr<ByteReader>> open() const = 0;
};

/// A path, bytes in memory, or a `ByteSource` of the game's. Copies are cheap and share the bytes.
class AudioSource {
 public:
  /// A relative path is resolved now.
  AudioSource(const std::filesystem::path& path);
  template <std::convertible_to<std::filesystem::path> Text>
  AudioSource(const Text& path) : AudioSource(std::filesystem::path(path)) {}
  /// It must not be null.
  template <std::derived_from<ByteSource> Source>
  AudioSource(std::shared_ptr<Source> source) : bytes_(std::move(source)) {}

  /// Owns the bytes.
  static AudioSource from_memory(std::string name, std::vector<std::byte> bytes);
  /// Borrows the bytes. They must outlive the load or, with `stream`, the clip and its voices.
  static AudioSource borrow_memory(std::string name, std::span<const std::byte> bytes);

  const ByteSource& bytes() const noexcept { return *bytes_; }
  /// Absolute, or empty if the source is not a path.
  const std::filesystem::path& path() const noexcept { return path_; }

 private:
  std::filesystem::path path_;
  std::shared_ptr<const ByteSource> bytes_;
};

}  // namespace throng
