#pragma once

#include <throng/audio_source.hpp>

#include <atomic>

namespace throng::assets {

/// Stands between a decoder and the game's reader. It turns small reads into large ones, keeps
/// them within the file, and remembers the first failure, which a codec library would only report
/// as damage or as the end.
class BufferedReader final : public ByteReader {
 public:
  /// Reading fails once `*cancelled`, which may be null, is true.
  BufferedReader(std::unique_ptr<ByteReader> file, std::int64_t buffer_bytes,
                 const std::atomic<bool>* cancelled);

  std::int64_t size() const override { return size_; }
  Result<void> read(std::int64_t offset, std::span<std::byte> bytes) override;
  const Result<void>& status() const noexcept { return status_; }

 private:
  std::unique_ptr<ByteReader> file_;
  std::int64_t size_;
  const std::atomic<bool>* cancelled_;
  std::int64_t capacity_;
  std::unique_ptr<std::byte[]> buffer_;
  /// The part of the file that the buffer holds.
  std::int64_t begin_ = 0;
  std::int64_t end_ = 0;
  Result<void> status_;
};

}  // namespace throng::assets
