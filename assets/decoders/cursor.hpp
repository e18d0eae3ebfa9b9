#pragma once

#include <throng/audio_source.hpp>

#include <algorithm>
#include <cstdio>

#include "assets/containers/layout.hpp"

namespace throng::assets {

/// What a layout shows of a file, in the shape that C libraries read. Both must outlive it.
class Cursor {
 public:
  Cursor(ByteReader& file, const Layout& layout) : file_(file), layout_(layout) {}

  /// From the pointer that a library hands to its callbacks.
  static Cursor& of(void* cursor) noexcept { return *static_cast<Cursor*>(cursor); }

  std::int64_t size() const noexcept {
    return std::ssize(layout_.header) + layout_.end - layout_.begin;
  }
  std::int64_t tell() const noexcept { return position_; }

  /// Gives the new position, or -1. `whence` is SEEK_SET, SEEK_CUR or SEEK_END.
  std::int64_t seek(std::int64_t offset, int whence) noexcept {
    const std::int64_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? position_ : size();
    if (offset < -origin || offset > INT64_MAX - origin) return -1;
    return position_ = origin + offset;
  }

  /// Gives the number of bytes read. A failure looks like the end; `BufferedReader` reports it.
  std::int64_t read(void* bytes, std::int64_t count) {
    count = std::min(count, size() - position_);
    if (count <= 0) return 0;
    const std::int64_t header_bytes = std::ssize(layout_.header);
    const std::int64_t from_header = std::clamp<std::int64_t>(header_bytes - position_, 0, count);
    if (from_header > 0) {
      std::copy_n(layout_.header.data() + position_, from_header, static_cast<char*>(bytes));
    }
    const std::span rest(static_cast<std::byte*>(bytes) + from_header,
                         static_cast<std::size_t>(count - from_header));
    const std::int64_t offset = layout_.begin + position_ + from_header - header_bytes;
    if (!rest.empty() && !file_.read(offset, rest)) return 0;
    position_ += count;
    return count;
  }

 private:
  ByteReader& file_;
  const Layout& layout_;
  std::int64_t position_ = 0;
};

}  // namespace throng::assets
