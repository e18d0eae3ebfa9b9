#pragma once

#include <throng/audio_source.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <string>
#include <string_view>

// Helpers for reading headers. None can go out of bounds, whatever a file states.

namespace throng::assets {

/// Fewer bytes at the end of the file, and none if reading fails, which `BufferedReader` reports.
inline std::string bytes_at(ByteReader& file, std::int64_t offset, std::int64_t count) {
  count = std::max<std::int64_t>(0, std::min(count, file.size() - offset));
  std::string bytes(static_cast<std::size_t>(count), '\0');
  if (!file.read(offset, std::as_writable_bytes(std::span(bytes)))) bytes.clear();
  return bytes;
}

/// As much of the range as there is.
inline std::string_view slice(std::string_view bytes, std::int64_t offset,
                              std::int64_t count = INT32_MAX) {
  if (offset >= std::ssize(bytes)) return {};
  count = std::min<std::int64_t>(count, std::ssize(bytes) - offset);
  return bytes.substr(static_cast<std::size_t>(offset), static_cast<std::size_t>(count));
}

/// An unsigned number of `width` bytes: 0 if they are not all there, and at most INT64_MAX.
inline std::int64_t number_at(std::string_view bytes, std::int64_t offset, int width,
                              std::endian order) {
  if (offset + width > std::ssize(bytes)) return 0;
  std::uint64_t number = 0;
  for (int i = 0; i < width; ++i) {
    const std::int64_t at = offset + (order == std::endian::big ? i : width - 1 - i);
    number = number << 8 | static_cast<unsigned char>(bytes[static_cast<std::size_t>(at)]);
  }
  return static_cast<std::int64_t>(std::min<std::uint64_t>(number, INT64_MAX));
}

inline std::int64_t big_at(std::string_view bytes, std::int64_t offset, int width) {
  return number_at(bytes, offset, width, std::endian::big);
}

inline std::int64_t little_at(std::string_view bytes, std::int64_t offset, int width) {
  return number_at(bytes, offset, width, std::endian::little);
}

}  // namespace throng::assets
