#pragma once

#include <gmock/gmock.h>
#include <throng/result.hpp>

#include <cstdint>
#include <filesystem>
#include <string>

// WAV files put together byte by byte, with none of the library's code.

namespace throng::test {

template <class Number>
std::string bytes_of(Number number) {
  return {reinterpret_cast<const char*>(&number), sizeof number};
}

inline std::string u16(int number) { return bytes_of(static_cast<std::uint16_t>(number)); }
inline std::string u32(std::uint64_t number) {
  return bytes_of(static_cast<std::uint32_t>(number));
}

inline std::string chunk(const std::string& id, const std::string& body) {
  return id + u32(body.size()) + body + std::string(body.size() % 2, '\0');
}

inline std::string wav(const std::string& chunks) { return chunk("RIFF", "WAVE" + chunks); }

struct Encoding {
  int tag = 1;
  int bits = 16;
  int channels = 1;
  std::uint32_t rate = 44'100;
};

inline std::string fmt_chunk(Encoding encoding = {}) {
  const int frame_bytes = encoding.channels * encoding.bits / 8;
  return chunk("fmt ", u16(encoding.tag) + u16(encoding.channels) + u32(encoding.rate) +
                           u32(encoding.rate * static_cast<std::uint64_t>(frame_bytes)) +
                           u16(frame_bytes) + u16(encoding.bits));
}

/// 16-bit samples 1, 2, 3 and so on.
inline std::string ramp(int samples) {
  std::string bytes;
  for (int i = 1; i <= samples; ++i) bytes += u16(i);
  return bytes;
}

/// `last` is inclusive, as in the file.
inline std::string smpl_chunk(std::uint32_t first, std::uint32_t last) {
  return chunk("smpl", std::string(28, '\0') + u32(1) + u32(0) + u32(0) + u32(0) + u32(first) +
                           u32(last) + u32(0) + u32(0));
}

/// Its body is full of what looks like MP3 frames, as a picture may be.
inline std::string id3_tag(std::size_t size) {
  std::string tag("ID3\4\0\0", 6);
  for (const int shift : {21, 14, 7, 0}) tag += static_cast<char>(size >> shift & 0x7F);
  for (std::size_t i = 0; i < size; ++i) tag += "\xFF\xFB\x94\x64"[i % 4];
  return tag;
}

template <class T>
void expect_error(const Result<T>& result, const std::filesystem::path& path,
                  const std::string& cause) {
  EXPECT_FALSE(result) << cause;
  EXPECT_THAT(result.error().message, testing::StartsWith(path.string() + ": "));
  EXPECT_THAT(result.error().message, testing::HasSubstr(cause));
}

}  // namespace throng::test
