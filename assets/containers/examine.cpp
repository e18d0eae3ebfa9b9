#include <string_view>

#include "assets/containers/bytes.hpp"
#include "assets/containers/containers.hpp"

namespace throng::assets {
namespace {

using namespace std::string_literals;

/// Formats that designers do bring, so that the error can say what the file is.
struct Stranger {
  int offset;
  std::string_view magic;
  const char* what;
};

constexpr Stranger kStrangers[] = {
    {4, "ftyp", "an MP4 or M4A file"},
    {0, "\xFF\xF1", "an AAC file"},
    {0, "\xFF\xF9", "an AAC file"},
    {0, "\x30\x26\xB2\x75", "a Windows Media file"},
    {0, "\x1A\x45\xDF\xA3", "a WebM or Matroska file"},
    {0, "caff", "a CAF file"},
    {0, "riff\x2E\x91", "a Wave64 file"},
    {0, "MThd", "a MIDI file"},
};

/// Taggers put ID3v2 tags before any format, at times several, and pad them with zeros.
std::int64_t skip_id3_tags(ByteReader& file) {
  std::int64_t at = 0;
  while (true) {
    const std::string start = bytes_at(file, at, 256);
    if (start.starts_with("ID3") && start.size() >= 10) {
      std::int64_t size = 0;
      for (const char seven_bits : start.substr(6, 4)) size = size << 7 | (seven_bits & 0x7F);
      const bool has_footer = (start[5] & 0x10) != 0;
      at += 10 + size + (has_footer ? 10 : 0);
    } else if (start.starts_with('\0')) {
      at += static_cast<std::int64_t>(std::min(start.find_first_not_of('\0'), start.size()));
    } else {
      return at;
    }
  }
}

}  // namespace

Result<Layout> examine(ByteReader& file) {
  if (file.size() == 0) return Error{"is empty"};
  const std::int64_t begin = skip_id3_tags(file);
  if (begin > file.size()) return Error{"is cut short in its ID3 tag"};

  const std::string start = bytes_at(file, begin, 32);
  const std::string_view magic = slice(start, 0, 4);
  const std::string_view form = slice(start, 8, 4);
  if (form == "WAVE" && (magic == "RIFF" || magic == "RIFX" || magic == "RF64")) {
    return examine_wav_or_aiff(file, begin);
  }
  if (magic == "FORM" && (form == "AIFF" || form == "AIFC")) {
    return examine_wav_or_aiff(file, begin);
  }
  if (magic == "fLaC") return examine_flac(file, begin);
  if (magic == "OggS") return examine_ogg(file, begin);

  const std::string untouched = bytes_at(file, 0, 32);
  for (const auto& [offset, sign, what] : kStrangers) {
    if (slice(start, offset).starts_with(sign) || slice(untouched, offset).starts_with(sign)) {
      return Error{"is "s + what + ", which Throng does not read; convert it to WAV or Ogg"};
    }
  }
  if (start.starts_with("version https://git-lfs")) {
    return Error{"is a Git LFS pointer, not the audio itself; run \"git lfs pull\""};
  }
  // Last, because an MP3 has no signature.
  if (const auto first = find_mpeg(file, begin, file.size())) {
    return examine_mpeg(file, *first, file.size());
  }
  if (is_free_format_mpeg(file, begin)) {
    return Error{"is a free-format MP3, which Throng does not read; use a standard bitrate"};
  }
  return Error{"is not a WAV, AIFF, FLAC, Ogg or MP3 audio file"};
}

}  // namespace throng::assets
