#include <map>

#include "assets/channels.hpp"
#include "assets/containers/bytes.hpp"
#include "assets/containers/containers.hpp"
#include "assets/containers/tags.hpp"

namespace throng::assets {
namespace {

using std::to_string;

constexpr std::int64_t kFormHeaderBytes = 12;
constexpr std::int64_t kChunkHeaderBytes = 8;
/// Room for 65,535 markers with short names.
constexpr std::int64_t kMostChunkBytes = 1 << 21;
/// More than any encoding needs to describe itself.
constexpr std::int64_t kMostFormatBytes = 4096;

constexpr int kMp3Encoding = 0x55;
constexpr int kExtensibleEncoding = 0xFFFE;

// What programs that write to a pipe put for a length that they cannot know. SoX's are 0x7FFFF000
// for a WAV and 0x7F000000 for an AIFF, rounded to whole frames.
constexpr bool is_unknown_length(std::int64_t bytes) {
  return bytes == 0xFFFF'FFFF || (bytes >= 0x7FFF'EF00 && bytes <= 0x8000'0000) ||
         (bytes >= 0x7EFF'FF00 && bytes <= 0x7F00'0100);
}

constexpr std::string_view kFormatChunks[] = {"ds64", "fmt ", "fact", "COMM", "CHAN"};
constexpr std::string_view kLoopChunks[] = {"smpl", "INST", "MARK"};
constexpr std::string_view kWavChunks[] = {"fmt ", "data", "smpl", "cue ", "LIST"};

bool is_one_of(std::string_view id, std::span<const std::string_view> ids) {
  return std::find(ids.begin(), ids.end(), id) != ids.end();
}

/// The chunks that matter, each with its header.
struct Chunks {
  std::map<std::string, std::string, std::less<>> by_id;
  std::string audio_header;
  std::int64_t audio_begin = 0;
  std::int64_t audio_end = 0;

  std::string_view whole(std::string_view id) const {
    const auto found = by_id.find(id);
    return found == by_id.end() ? std::string_view() : found->second;
  }
  std::string_view body(std::string_view id) const { return slice(whole(id), kChunkHeaderBytes); }
};

/// The size of the whole is not held against the file, because many good files get it wrong.
Result<Chunks> find_chunks(ByteReader& file, std::int64_t begin, std::endian order) {
  const std::int64_t form_end =
      begin + kChunkHeaderBytes + number_at(bytes_at(file, begin + 4, 4), 0, 4, order);
  Chunks chunks;
  for (std::int64_t at = begin + kFormHeaderBytes; at < file.size();) {
    const std::string header = bytes_at(file, at, kChunkHeaderBytes);
    const std::string id = header.substr(0, 4);
    if (id.empty() || id.front() == '\0') break;  // Padding, which may be vast.
    const bool is_audio = (id == "data" || id == "SSND") && chunks.audio_header.empty();
    const bool is_needed = is_audio || is_one_of(id, kFormatChunks) || is_one_of(id, kLoopChunks);
    at += kChunkHeaderBytes;
    const std::int64_t present = file.size() - at;
    std::int64_t stated = number_at(header, 4, 4, order);

    if (is_audio && present >= 0) {
      if (const std::string_view ds64 = chunks.body("ds64"); !ds64.empty()) {
        stated = little_at(ds64, 8, 8);
      } else if (stated > present && is_unknown_length(stated)) {
        stated = present;
      }
      if (stated == 0 && present > 0 && form_end <= at) {
        return Error{"was never finished: its header counts no audio, yet " + to_string(present) +
                     " bytes follow"};
      }
    }
    if (stated > present) {
      if (!is_needed) break;
      if (present < 0) return Error{"is cut short in the header of its " + id + " chunk"};
      return Error{"is cut short: its " + id + " chunk has " + to_string(present) + " of " +
                   to_string(stated) + " bytes"};
    }
    if (is_audio) {
      chunks.audio_header = header;
      chunks.audio_begin = at;
      chunks.audio_end = at + stated;
    } else if (is_needed && !chunks.by_id.contains(id)) {
      chunks.by_id[id] = header + bytes_at(file, at, std::min(stated, kMostChunkBytes));
    }
    at += stated;
    // Some programs leave out the byte that should follow a chunk of odd length.
    if (stated % 2 == 1 && !is_one_of(bytes_at(file, at, 4), kWavChunks)) ++at;
  }
  return chunks;
}

/// libsndfile would refuse these too, but keeps its reason in one variable for the whole process.
Result<void> check_format(std::int64_t channels, bool has_rate) {
  if (auto checked = check_channels(channels); !checked) return checked;
  if (!has_rate) return Error{"is damaged: its sample rate is 0"};
  return {};
}

}  // namespace

Result<Layout> examine_wav_or_aiff(ByteReader& file, std::int64_t begin) {
  const std::string form = bytes_at(file, begin, kFormHeaderBytes);
  const bool is_aiff = form.starts_with("FORM");
  const auto order = is_aiff || form.starts_with("RIFX") ? std::endian::big : std::endian::little;
  const auto chunks = find_chunks(file, begin, order);
  if (!chunks) return chunks.error();

  const std::string_view format = chunks->body(is_aiff ? "COMM" : "fmt ");
  if (format.empty()) return Error{"is damaged or cut short: it does not state its format"};
  if (chunks->audio_header.empty()) return Error{"is damaged or cut short: it has no audio chunk"};
  const auto checked =
      is_aiff ? check_format(big_at(format, 0, 2), big_at(format, 8, 4) != 0)
              : check_format(number_at(format, 2, 2, order), number_at(format, 4, 4, order) != 0);
  if (!checked) return checked.error();

  const std::int64_t encoding = is_aiff ? 0 : number_at(format, 0, 2, order);
  const Tags tags{is_aiff ? aiff_loop(chunks->body("INST"), chunks->body("MARK"))
                          : smpl_loop(chunks->body("smpl"), order),
                  encoding == kExtensibleEncoding ? number_at(format, 20, 4, order) : 0};
  if (encoding == kMp3Encoding) {
    const auto first = find_mpeg(file, chunks->audio_begin, chunks->audio_end);
    if (!first) return Error{"is damaged: it should hold MP3 data, and does not"};
    auto layout = examine_mpeg(file, *first, chunks->audio_end);
    if (layout) layout->tags = tags;
    return layout;
  }

  std::string header = form;
  for (const std::string_view id : kFormatChunks) {
    const std::string_view chunk = chunks->whole(id);
    if (std::ssize(chunk) > kMostFormatBytes) {
      return Error{"is damaged: its " + std::string(id) + " chunk is too large"};
    }
    header.append(chunk).append(chunk.size() % 2, '\0');
  }
  return Layout{is_aiff ? Format::aiff : Format::wav, header + chunks->audio_header,
                chunks->audio_begin, chunks->audio_end, tags};
}

}  // namespace throng::assets
