#include "assets/wav_header.hpp"

namespace throng::assets {
namespace {

/// Without the format chunk.
constexpr std::uint64_t kHeaderBytes = 68;
constexpr std::uint64_t kExtensibleFormatTag = 0xFFFE;
constexpr std::uint64_t kFloatFormatTag = 3;
/// In a 32-bit size: see the ds64 chunk, or without one, read to the end.
constexpr std::uint64_t kNotStatedHere = 0xFFFF'FFFF;

std::string little_endian(std::uint64_t number, int bytes) {
  std::string text;
  for (int i = 0; i < bytes; ++i) text += static_cast<char>(number >> (8 * i) & 0xFF);
  return text;
}

std::string chunk(const std::string& id, const std::string& body) {
  return id + little_endian(body.size(), 4) + body;
}

/// The mixer's 5.1 and 7.1. Other counts name no speakers.
std::uint64_t speaker_mask(std::uint64_t channels) {
  if (channels == 6) return 0x3F;
  return channels == 8 ? 0x63F : 0;
}

std::string format_chunk(std::uint64_t sample_rate, std::uint64_t channels) {
  constexpr std::uint64_t kBits = 32;
  const std::uint64_t frame_bytes = channels * sizeof(float);
  const std::uint64_t mask = speaker_mask(channels);
  // The real format tag is then the start of a GUID.
  const std::string extension =
      mask == 0
          ? ""
          : little_endian(kBits, 2) + little_endian(mask, 4) + little_endian(kFloatFormatTag, 4) +
                little_endian(0x0010'0000, 4) + little_endian(0x719B'3800'AA00'0080, 8);
  return chunk("fmt ", little_endian(mask == 0 ? kFloatFormatTag : kExtensibleFormatTag, 2) +
                           little_endian(channels, 2) + little_endian(sample_rate, 4) +
                           little_endian(sample_rate * frame_bytes, 4) +
                           little_endian(frame_bytes, 2) + little_endian(kBits, 2) +
                           little_endian(extension.size(), 2) + extension);
}

}  // namespace

std::string wav_header(int sample_rate, int channels, std::optional<std::uint64_t> frames) {
  const auto channel_count = static_cast<std::uint64_t>(channels);
  const std::uint64_t frame_count = frames.value_or(0);
  const std::uint64_t data_bytes = frame_count * channel_count * sizeof(float);
  const std::string format = format_chunk(static_cast<std::uint64_t>(sample_rate), channel_count);
  const std::uint64_t riff_bytes = kHeaderBytes - 8 + format.size() + data_bytes;
  const bool is_rf64 = riff_bytes >= kNotStatedHere;
  const auto size32 = [&](std::uint64_t size) {
    return little_endian(frames && !is_rf64 ? size : kNotStatedHere, 4);
  };

  // A plain WAV keeps the place of RF64's 64-bit sizes with a JUNK chunk.
  const std::string sizes64 = little_endian(riff_bytes, 8) + little_endian(data_bytes, 8) +
                              little_endian(frame_count, 8) + little_endian(0, 4);
  return (is_rf64 ? "RF64" : "RIFF") + size32(riff_bytes) + "WAVE" +
         (is_rf64 ? chunk("ds64", sizes64) : chunk("JUNK", std::string(sizes64.size(), '\0'))) +
         format + chunk("fact", size32(frame_count)) + "data" + size32(data_bytes);
}

}  // namespace throng::assets
