#include "assets/containers/bytes.hpp"
#include "assets/containers/containers.hpp"
#include "assets/containers/tags.hpp"

namespace throng::assets {

Result<Layout> examine_flac(ByteReader& file, std::int64_t begin) {
  constexpr int kLastBlock = 0x80;
  constexpr int kStreamInfoBytes = 34;
  if ((big_at(bytes_at(file, begin + 4, 4), 0, 4) & 0x7FFF'FFFF) != kStreamInfoBytes) {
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

  // libFLAC would take an ID3v1 tag for a damaged frame.
  const bool has_id3v1 = file.size() - 128 >= at && bytes_at(file, file.size() - 128, 3) == "TAG";
  return Layout{Format::flac, "fLaC\x80" + bytes_at(file, begin + 5, 3 + kStreamInfoBytes), at,
                file.size() - (has_id3v1 ? 128 : 0), *tags};
}

}  // namespace throng::assets
