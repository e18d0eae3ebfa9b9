#pragma once

#include <throng/audio_file.hpp>

#include <algorithm>
#include <atomic>
#include <cstring>
#include <functional>
#include <string>

// A pack file and a format, as a game would write them. The manual quotes the format.

namespace throng::test {

/// An entry of a pack that a test can watch, slow down and break.
class PackEntry final : public ByteSource {
 public:
  explicit PackEntry(std::string bytes) : bytes_(std::move(bytes)) {}

  std::string name() const override { return "game.pak/theme"; }
  Result<std::unique_ptr<ByteReader>> open() const override {
    ++opens;
    return {std::make_unique<Reader>(*this)};
  }

  /// Set it before the entry is in use.
  std::function<Result<void>(std::int64_t offset)> before_read;
  mutable std::atomic<int> opens = 0;
  mutable std::atomic<std::int64_t> bytes_read = 0;

 private:
  struct Reader final : ByteReader {
    explicit Reader(const PackEntry& of) : entry(of) {}

    std::int64_t size() const override { return std::ssize(entry.bytes_); }
    Result<void> read(std::int64_t offset, std::span<std::byte> bytes) override {
      entry.bytes_read += std::ssize(bytes);
      std::memcpy(bytes.data(), entry.bytes_.data() + offset, bytes.size());
      return entry.before_read ? entry.before_read(offset) : Result<void>{};
    }

    const PackEntry& entry;
  };

  std::string bytes_;
};

/// "RAW!" and then mono floats at 48 kHz.
class RawDecoder : public Decoder {
 public:
  explicit RawDecoder(ByteReader& file) : file_(file), frames_(file.size() / 4 - 1) {}

  AudioInfo info() const override { return {"RAW", "float", 48'000, 1, frames_}; }
  Result<std::int64_t> read(std::span<float> out) override {
    const auto count = std::min<std::int64_t>(std::ssize(out), frames_ - next_);
    const auto bytes = std::as_writable_bytes(out.first(static_cast<std::size_t>(count)));
    if (auto read = file_.read(4 + 4 * next_, bytes); !read) return read.error();
    next_ += count;
    return count;
  }
  Result<void> seek(std::int64_t frame) override {
    next_ = std::min(frame, frames_);
    return {};
  }

 private:
  ByteReader& file_;
  std::int64_t frames_;
  std::int64_t next_ = 0;
};

struct RawCodec : Codec {
  bool recognises(std::span<const std::byte> start) const override {
    return start.size() >= 4 && std::memcmp(start.data(), "RAW!", 4) == 0;
  }
  Result<std::unique_ptr<Decoder>> open(ByteReader& file) const override {
    return {std::make_unique<RawDecoder>(file)};
  }
};

inline std::string raw_file(std::span<const float> samples) {
  return "RAW!" + std::string(reinterpret_cast<const char*>(samples.data()), samples.size_bytes());
}

}  // namespace throng::test
