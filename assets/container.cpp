#include "assets/container.hpp"

#include <algorithm>
#include <bit>
#include <optional>
#include <string>

namespace throng::assets {
namespace {

constexpr std::int64_t kFormHeaderBytes = 12;
constexpr std::int64_t kChunkHeaderBytes = 8;

// What programs that write to a pipe put for a length that they cannot know. 0x7FFFF000 is SoX's,
// which it rounds down to whole frames.
constexpr bool is_unknown_length(std::uint64_t bytes) {
  return bytes == 0xFFFF'FFFF || (bytes >= 0x7FFF'EF00 && bytes <= 0x8000'0000);
}

/// Zeros stand for what lies past the end.
std::string read_at(std::istream& file, std::int64_t offset, std::size_t count) {
  std::string bytes(count, '\0');
  file.clear();
  file.seekg(offset).read(bytes.data(), static_cast<std::streamsize>(count));
  return bytes;
}

std::uint64_t to_number(std::string bytes, std::endian order) {
  if (order == std::endian::little) std::reverse(bytes.begin(), bytes.end());
  std::uint64_t number = 0;
  for (const char byte : bytes) number = number << 8 | static_cast<unsigned char>(byte);
  return number;
}

/// Walks the chunks of a WAV or AIFF. The size of the whole is not held against the file, because
/// many good files get it wrong.
Result<void> check_chunks(std::istream& file, std::int64_t file_bytes, std::endian order) {
  const std::uint64_t form_bytes = to_number(read_at(file, 4, 4), order);
  std::optional<std::uint64_t> rf64_data_bytes;

  for (std::int64_t at = kFormHeaderBytes; at < file_bytes;) {
    const std::string header = read_at(file, at, kChunkHeaderBytes);
    const std::string id = header.substr(0, 4);
    if (id.front() == '\0') break;  // Padding, which may be vast.
    std::uint64_t stated = to_number(header.substr(4), order);
    const bool is_needed = id == "data" || id == "SSND" || id == "smpl";
    at += kChunkHeaderBytes;
    if (at > file_bytes) {
      if (!is_needed) break;
      return Error{"is cut short in the header of its " + id + " chunk"};
    }
    const auto present = static_cast<std::uint64_t>(file_bytes - at);

    if (id == "ds64") rf64_data_bytes = to_number(read_at(file, at + 8, 8), order);
    if (id == "data") {
      if (!rf64_data_bytes && stated > present && is_unknown_length(stated)) break;
      stated = rf64_data_bytes.value_or(stated);
      const bool form_ends_here = form_bytes + kChunkHeaderBytes <= static_cast<std::uint64_t>(at);
      if (stated == 0 && present > 0 && form_ends_here) {
        return Error{"was never finished: its header counts no audio, yet " +
                     std::to_string(present) + " bytes follow"};
      }
    }
    if (stated > present) {
      if (!is_needed) break;
      return Error{"is cut short: its " + id + " chunk has " + std::to_string(present) + " of " +
                   std::to_string(stated) + " bytes"};
    }
    at += static_cast<std::int64_t>(stated + stated % 2);
  }
  return {};
}

Error unsupported(const std::string& what) {
  return {what + ", which Throng does not read; convert it to WAV, AIFF or FLAC"};
}

}  // namespace

Result<std::string_view> check_container(std::istream& file, std::int64_t file_bytes) {
  if (file_bytes == 0) return Error{"is empty"};
  const std::string start = read_at(file, 0, kFormHeaderBytes);
  const std::string magic = start.substr(0, 4);
  const std::string form = start.substr(8);

  const bool is_wav = form == "WAVE" && (magic == "RIFF" || magic == "RIFX" || magic == "RF64");
  const bool is_aiff = magic == "FORM" && (form == "AIFF" || form == "AIFC");
  if (is_wav || is_aiff) {
    const auto order = is_aiff || magic == "RIFX" ? std::endian::big : std::endian::little;
    if (auto whole = check_chunks(file, file_bytes, order); !whole) return whole.error();
    return std::string_view(is_wav ? "WAV" : "AIFF");
  }
  if (magic == "fLaC") return std::string_view("FLAC");

  if (magic == "OggS") return unsupported("is an Ogg file");
  if (magic.starts_with("ID3")) return unsupported("is an MP3 or other file with an ID3 tag");
  const bool has_layer_3_sync =
      (to_number(magic.substr(0, 2), std::endian::big) & 0xFFE6) == 0xFFE2;
  if (has_layer_3_sync) return unsupported("is an MP3 file");
  return Error{"is not a WAV, AIFF or FLAC audio file"};
}

}  // namespace throng::assets
