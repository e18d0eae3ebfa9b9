#include "assets/containers/bytes.hpp"
#include "assets/containers/containers.hpp"
#include "assets/containers/tags.hpp"

namespace throng::assets {
namespace {

constexpr int kStreamInfoBytes = 34;
constexpr int kSignatureBytes = 8;

/// The marker and the header of the block that states the format.
bool starts_with_signature(std::string_view bytes) {
  return bytes.starts_with("fLaC") && (big_at(bytes, 4, 4) & 0x7FFF'FFFF) == kStreamInfoBytes;
}

/// Every byte is read. Nothing less finds a second file as long as the first, in which a seek for
/// the end may land.
std::optional<std::int64_t> find_signature(ByteReader& file, std::int64_t from) {
  constexpr std::int64_t kStepBytes = 65'536 - kSignatureBytes;
  for (; from < file.size(); from += kStepBytes) {
    const std::string block = bytes_at(file, from, kStepBytes + kSignatureBytes);
    if (block.empty()) break;
    for (auto at = block.find("fLaC"); at != std::string::npos; at = block.find("fLaC", at + 1)) {
      const auto offset = static_cast<std::int64_t>(at);
      if (starts_with_signature(slice(block, offset))) return from + offset;
    }
  }
  return std::nullopt;
}

}  // namespace

Result<Layout> examine_flac(ByteReader& file, std::int64_t begin) {
  constexpr int kLastBlock = 0x80;
  if (!starts_with_signature(bytes_at(file, begin, kSignatureBytes))) {
    return Error{"is damaged or cut short: it does not state its format"};
  }

  FlacTags found;
  std::int64_t at = begin + 4;
  for (int flags = 0; (flags & kLastBlock) == 0;) {
    const std::string header = bytes_at(file, at, 4);
    const std::int64_t size = big_at(header, 1, 3);
    if (header.size() < 4 || at + 4 + size > file.size()) return Error{"is cut short in its tags"};
    flags = static_cast<int>(big_at(header, 0, 1));
    const int type = flags & ~kLastBlock;
    if (FlacTags::wants(type)) found.add(type, bytes_at(file, at + 4, size));
    at += 4 + size;
  }
  const auto tags = found.tags();
  if (!tags) return tags.error();
  if (const auto second = find_signature(file, at)) {
    return Error{"is several FLAC files joined, the second from byte " + std::to_string(*second) +
                 "; export it as one"};
  }

  // libFLAC would take an ID3v1 tag for a damaged frame.
  const bool has_id3v1 = file.size() - 128 >= at && bytes_at(file, file.size() - 128, 3) == "TAG";
  return Layout{Format::flac, "fLaC\x80" + bytes_at(file, begin + 5, 3 + kStreamInfoBytes), at,
                file.size() - (has_id3v1 ? 128 : 0), *tags};
}

}  // namespace throng::assets
