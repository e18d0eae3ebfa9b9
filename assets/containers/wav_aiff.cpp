#include <map>

#include "assets/channels.hpp"
#include "assets/containers/bytes.hpp"
#include "assets/containers/containers.hpp"
#include "assets/containers/tags.hpp"
#include "assets/sample_rate.hpp"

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

/// Or the start of one. An ID3v1 tag is text too.
bool is_chunk_id(std::string_view id) {
  return !id.starts_with("TAG") &&
         std::all_of(id.begin(), id.end(), [](char c) { return c >= ' ' && c <= '~'; });
}

bool is_whole_chunk_at(ByteReader& file, std::int64_t at, std::endian order) {
  const std::string header = bytes_at(file, at, kChunkHeaderBytes);
  return is_chunk_id(slice(header, 0, 4)) &&
         at + kChunkHeaderBytes + number_at(header, 4, 4, order) <= file.size();
}

/// The chunks that matter, each with its header.
struct Chunks {
  std::map<std::string, std::string, std::less<>> by_id;
  std::string audio_header;
  std::int64_t audio_begin = 0;
  std::int64_t audio_end = 0;
  bool was_piped = false;

  std::string_view whole(std::string_view id) const {
    const auto found = by_id.find(id);
    return found == by_id.end() ? std::string_view() : found->second;
  }
  std::string_view body(std::string_view id) const { return slice(whole(id), kChunkHeaderBytes); }
};

/// Many good files get the size of the whole wrong, so that alone is not held against a file. It
/// only tells a chunk that is cut short from junk after the last one.
Result<Chunks> find_chunks(ByteReader& file, std::int64_t begin, std::endian order) {
  const std::int64_t form_bytes = number_at(bytes_at(file, begin + 4, 4), 0, 4, order);
  std::int64_t form_end =
      begin + kChunkHeaderBytes + (is_unknown_length(form_bytes) ? 0 : form_bytes);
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
        form_end = begin + kChunkHeaderBytes +
                   std::min<std::int64_t>(little_at(ds64, 0, 8), INT64_MAX / 2);
      } else if (stated > present && is_unknown_length(stated)) {
        stated = present;
        chunks.was_piped = true;
      }
      if (stated == 0 && present > 0 && (form_end <= at || !is_whole_chunk_at(file, at, order))) {
        return Error{"was never finished: its header counts no audio, yet " + to_string(present) +
                     " bytes follow"};
      }
    }
    if (stated > present) {
      // Even a chunk of no use may have had the loop after it.
      const bool is_chunk = is_chunk_id(id) && stated <= form_end - at;
      if (!is_needed && !is_chunk) break;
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
Result<void> check_format(std::string_view format, bool is_aiff, std::endian order) {
  const std::int64_t channels = number_at(format, is_aiff ? 0 : 2, 2, order);
  if (auto checked = check_channels(channels); !checked) return checked;
  const std::int64_t rate = number_at(format, is_aiff ? 8 : 4, 4, order);
  if (rate == 0) return Error{"is damaged: its sample rate is 0"};
  // An AIFF's is the start of an 80-bit float, which is checked once libsndfile has read it.
  return is_aiff ? Result<void>{} : check_sample_rate(rate);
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
  if (auto checked = check_format(format, is_aiff, order); !checked) return checked.error();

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
  const std::int64_t least_frames = is_aiff && !chunks->was_piped ? big_at(format, 2, 4) : 0;
  return Layout{is_aiff ? Format::aiff : Format::wav,
                header + chunks->audio_header,
                chunks->audio_begin,
                chunks->audio_end,
                tags,
                least_frames};
}

}  // namespace throng::assets
