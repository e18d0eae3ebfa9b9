#include "assets/containers/bytes.hpp"
#include "assets/containers/containers.hpp"

// MPEG calls its packets frames. Here a frame is a frame of audio, as everywhere else.

namespace throng::assets {
namespace {

using std::to_string;

/// How far into a file the first packet may be, as in one that was split off a longer recording.
constexpr std::int64_t kMostLeadingBytes = 4096;
/// Enough to fill up a disk's block.
constexpr std::int64_t kMostPaddingBytes = 4096;
constexpr std::size_t kMostIndexEntries = 2048;

/// The header of a packet of layer II or III.
struct Packet {
  std::int64_t bytes;
  /// Version, layer, rate and whether it is mono: what all packets of a file share.
  std::int64_t kind;
  /// The header and the side information.
  int overhead_bytes;
  /// How far back in earlier packets this one's data may begin.
  int reservoir_bytes;
};

std::optional<Packet> parse_packet(std::string_view bytes) {
  constexpr int kKilobits[3][15] = {
      {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
      {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384},
      {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}};
  constexpr int kRates[] = {44'100, 48'000, 32'000};
  const std::int64_t bits = big_at(bytes, 0, 4);
  const auto field = [bits](int shift, int width) { return bits >> shift & ((1 << width) - 1); };
  const std::int64_t version = field(19, 2);
  const std::int64_t bitrate = field(12, 4);
  const bool is_layer_3 = field(17, 2) == 1;
  if (field(21, 11) != 0x7FF || version == 1 || (!is_layer_3 && field(17, 2) != 2) ||
      bitrate == 0 || bitrate == 15 || field(10, 2) == 3) {
    return std::nullopt;
  }
  const bool is_version_1 = version == 3;
  const bool is_mono = field(6, 2) == 3;
  const int rate = kRates[field(10, 2)] >> (is_version_1 ? 0 : version == 2 ? 1 : 2);
  const int frames = is_layer_3 && !is_version_1 ? 576 : 1152;
  const int kilobits = kKilobits[!is_version_1 ? 2 : is_layer_3 ? 0 : 1][bitrate];
  const int side_bytes = is_version_1 ? (is_mono ? 17 : 32) : (is_mono ? 9 : 17);
  return Packet{frames * 125 * kilobits / rate + field(9, 1),
                (bits & 0x1E'0C00) | (is_mono ? 1 : 0), 4 + side_bytes,
                !is_layer_3    ? 0
                : is_version_1 ? 511
                               : 255};
}

std::optional<Packet> packet_at(ByteReader& file, std::int64_t at, std::int64_t end) {
  return parse_packet(bytes_at(file, at, std::min<std::int64_t>(4, end - at)));
}

/// The first place before `limit` where four packets follow each other, which chance does not do.
std::optional<std::int64_t> find_run(ByteReader& file, std::int64_t from, std::int64_t limit,
                                     std::int64_t end) {
  for (; from < limit; ++from) {
    const std::string block = bytes_at(file, from, std::min<std::int64_t>(256, limit - from));
    if (block.empty()) break;
    from += static_cast<std::int64_t>(std::min(block.find('\xFF'), block.size() - 1));
    const auto first = packet_at(file, from, end);
    int count = 0;
    std::int64_t at = from;
    for (auto next = first; next && next->kind == first->kind; next = packet_at(file, at, end)) {
      if (++count == 4) return from;
      at += next->bytes;
    }
  }
  return std::nullopt;
}

/// As where room was made for a download or a copy that then stopped, perhaps within a header.
bool is_blank_from(ByteReader& file, std::int64_t at, std::int64_t end) {
  return end - at > kMostPaddingBytes &&
         bytes_at(file, at + 3, kMostPaddingBytes - 2).find_first_not_of('\0') == std::string::npos;
}

/// What the silent packet that encoders put first says of the file. 0 if it does not say.
struct Summary {
  bool is_xing;
  std::int64_t packets;
  std::int64_t bytes;
};

std::optional<Summary> parse_summary(std::string_view packet, const Packet& header) {
  const std::string_view xing = slice(packet, header.overhead_bytes);
  if (xing.starts_with("Xing") || xing.starts_with("Info")) {
    const bool has_packets = (big_at(xing, 4, 4) & 1) != 0;
    const bool has_bytes = (big_at(xing, 4, 4) & 2) != 0;
    return Summary{true, has_packets ? big_at(xing, 8, 4) : 0,
                   has_bytes ? big_at(xing, has_packets ? 12 : 8, 4) : 0};
  }
  const std::string_view vbri = slice(packet, 36);
  if (vbri.starts_with("VBRI")) return Summary{false, big_at(vbri, 14, 4), big_at(vbri, 10, 4)};
  return std::nullopt;
}

void add_packet(MpegIndex& index, std::int64_t offset, const Packet& packet) {
  if (index.offsets.size() == kMostIndexEntries) {
    for (std::size_t i = 0; i < kMostIndexEntries / 2; ++i) index.offsets[i] = index.offsets[2 * i];
    index.offsets.resize(kMostIndexEntries / 2);
    index.step *= 2;
  }
  if (index.packets++ % index.step == 0) index.offsets.push_back(offset);
  // libmpg123 counts up to four bytes of a packet as checksum. After a seek it takes one
  // reservoir's worth to begin decoding, and another to be rid of the stale bytes that it begins
  // with. The filter bank takes two more packets.
  const auto data_bytes = std::max(1, static_cast<int>(packet.bytes) - packet.overhead_bytes - 4);
  const int to_fill = packet.reservoir_bytes / data_bytes + 1;
  index.packets_before = std::max(index.packets_before, 2 * to_fill + 2);
}

}  // namespace

std::optional<std::int64_t> find_mpeg(ByteReader& file, std::int64_t begin, std::int64_t end) {
  // Right at the start, less proof will do, so that a short file is known too.
  if (const auto first = packet_at(file, begin, end)) {
    const auto second = packet_at(file, begin + first->bytes, end);
    if (begin + first->bytes + 4 > end || (second && second->kind == first->kind)) return begin;
  }
  return find_run(file, begin, std::min(begin + kMostLeadingBytes, end), end);
}

bool is_free_format_mpeg(ByteReader& file, std::int64_t begin) {
  std::string start = bytes_at(file, begin, kMostLeadingBytes);
  if (start.size() < 4 || (start[2] & 0xF0) != 0) return false;
  // It would be a header if it named a bitrate, and another follows.
  start[2] = static_cast<char>(start[2] | 0x10);
  return parse_packet(start) && start.find(start.substr(0, 2), 4) != std::string::npos;
}

Result<Layout> examine_mpeg(ByteReader& file, std::int64_t begin, std::int64_t end) {
  const auto first = packet_at(file, begin, end);
  if (!first) return Error{"is damaged"};
  const auto summary = parse_summary(bytes_at(file, begin, first->bytes), *first);
  const std::int64_t audio_begin = begin + (summary ? first->bytes : 0);

  MpegIndex index;
  std::int64_t at = audio_begin;
  for (auto packet = packet_at(file, at, end); packet && packet->kind == first->kind;
       packet = packet_at(file, at, end)) {
    add_packet(index, at, *packet);
    at += packet->bytes;
  }
  if (at > end || (at < end && end - at < 4 && bytes_at(file, at, 1) == "\xFF")) {
    return Error{"is cut short: it ends within an MP3 frame"};
  }
  // Tags may follow the last packet, but no more audio.
  if (const auto more = find_run(file, at, end, end)) {
    if (*more == at) return Error{"changes its rate or channels at byte " + to_string(at)};
    return Error{"is damaged, or is several files joined: bytes " + to_string(at) + " to " +
                 to_string(*more) + " are not MP3 audio"};
  }
  if (summary && index.packets < summary->packets) {
    // Some encoders count the summary as a packet.
    const bool has_every_byte = summary->bytes > 0 && at - begin >= summary->bytes;
    if (index.packets + 1 < summary->packets || !has_every_byte) {
      return Error{"is cut short: it has " + to_string(index.packets) + " of " +
                   to_string(summary->packets) + " MP3 frames"};
    }
  }
  if ((!summary || summary->packets == 0) && is_blank_from(file, at, end)) {
    return Error{"is cut short or damaged: its MP3 frames give way to more than " +
                 to_string(kMostPaddingBytes) + " zeros at byte " + to_string(at)};
  }
  if (index.packets == 0) return Error{"has no audio frames"};

  // A summary that does not fit the file would have the wrong frames trimmed.
  index.has_info_frame = summary && summary->is_xing && summary->packets == index.packets;
  if (!index.has_info_frame) begin = audio_begin;
  for (std::int64_t& offset : index.offsets) offset -= begin;
  return Layout{.format = Format::mpeg, .begin = begin, .end = at, .mpeg = std::move(index)};
}

}  // namespace throng::assets
