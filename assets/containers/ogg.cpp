#include <ogg/ogg.h>

#include <new>

#include "assets/containers/bytes.hpp"
#include "assets/containers/containers.hpp"
#include "assets/containers/tags.hpp"

namespace throng::assets {
namespace {

using namespace std::string_literals;
using std::to_string;

std::string_view text_of(const unsigned char* bytes, long count) {
  return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(count)};
}

/// Gives a file's pages in order. It skips what is not a page, or fails its checksum.
class PageReader {
 public:
  PageReader(ByteReader& file, std::int64_t begin) : file_(file), read_(begin), position_(begin) {
    ogg_sync_init(&sync_);
  }
  ~PageReader() { ogg_sync_clear(&sync_); }
  PageReader(const PageReader&) = delete;
  PageReader& operator=(const PageReader&) = delete;

  /// Where the last page ended.
  std::int64_t position() const noexcept { return position_; }

  bool next(ogg_page& page) {
    for (std::int64_t skipped = 0;;) {
      const long bytes = ogg_sync_pageseek(&sync_, &page);
      if (bytes > 0) {
        position_ += skipped + bytes;
        return true;
      }
      skipped -= bytes;
      // Without a limit, a file of false starts would take a checksum of 64 KB for each.
      if (skipped > kMostSkippedBytes || (bytes == 0 && !refill())) return false;
    }
  }

 private:
  /// More than the largest page.
  static constexpr std::int64_t kMostSkippedBytes = 70'000;

  bool refill() {
    const auto count = static_cast<long>(std::min<std::int64_t>(16'384, file_.size() - read_));
    if (count == 0) return false;
    char* const room = ogg_sync_buffer(&sync_, count);
    if (room == nullptr) throw std::bad_alloc();
    const std::span bytes(room, static_cast<std::size_t>(count));
    if (!file_.read(read_, std::as_writable_bytes(bytes))) return false;
    read_ += count;
    return ogg_sync_wrote(&sync_, count) == 0;
  }

  ByteReader& file_;
  std::int64_t read_;
  std::int64_t position_;
  ogg_sync_state sync_{};
};

/// Turns pages into packets, or packets into pages.
struct Stream {
  explicit Stream(int serial) { ogg_stream_init(&state, serial); }
  ~Stream() { ogg_stream_clear(&state); }
  Stream(const Stream&) = delete;
  Stream& operator=(const Stream&) = delete;

  ogg_stream_state state{};
};

std::optional<Format> format_of(const ogg_page& first_page) {
  const std::string_view packet = text_of(first_page.body, first_page.body_len);
  if (packet.starts_with("\1vorbis")) return Format::vorbis;
  if (packet.starts_with("OpusHead")) return Format::opus;
  if (packet.starts_with("\177FLAC")) return Format::ogg_flac;
  return std::nullopt;
}

/// The top bit of an Opus packet is clear if it uses the speech coder, SILK.
bool starts_with_speech(const ogg_page& page) {
  return ogg_page_continued(&page) == 0 && page.body_len > 0 && page.body[0] < 0x80;
}

/// Reads the tags from a stream's header packets, and keeps what a decoder needs of them.
class Headers {
 public:
  Headers(Format format, int serial) : format_(format), serial_(serial), stream_(serial) {}

  bool complete() const noexcept { return complete_; }

  void add(ogg_page& page) {
    ogg_stream_pagein(&stream_.state, &page);
    ogg_packet packet;
    while (!complete_ && ogg_stream_packetout(&stream_.state, &packet) == 1) {
      add(text_of(packet.packet, packet.bytes));
    }
    last_page_ = ogg_page_pageno(&page);
  }

  Result<Tags> tags() const { return format_ == Format::ogg_flac ? flac_tags_.tags() : tags_; }

  /// Early encoders began the audio on the headers' last page.
  bool end_with_their_page() const noexcept {
    return stream_.state.lacing_returned == stream_.state.lacing_fill;
  }

  /// The kept packets as pages, numbered so that the file's first page of audio follows on.
  std::string pages() {
    std::size_t count = 0;
    write_pages(0, count);
    return write_pages(last_page_ + 1 - static_cast<long>(count), count);
  }

 private:
  void add(std::string_view packet) {
    const std::string no_comments(8, '\0');
    if (kept_.empty() || (format_ == Format::vorbis && kept_.size() == 2)) {
      kept_.emplace_back(packet);
      complete_ = kept_.size() == 3;
      if (format_ == Format::ogg_flac) flac_tags_.add(0, slice(packet, 17));
    } else if (format_ == Format::vorbis) {
      tags_ = read_comments(slice(packet, 7), little_at(kept_[0], 12, 4));
      kept_.push_back("\3vorbis" + no_comments + '\1');
    } else if (format_ == Format::opus) {
      tags_ = read_comments(slice(packet, 8), 48'000);
      kept_.push_back("OpusTags" + no_comments);
      complete_ = true;
    } else {
      const auto flags = static_cast<int>(big_at(packet, 0, 1));
      flac_tags_.add(flags & 0x7F, slice(packet, 4));
      complete_ = flags >= 0x80;
      if (complete_) kept_.push_back("\x84\0\0\x08"s + no_comments);
    }
  }

  std::string write_pages(long first_page, std::size_t& count) {
    Stream out(serial_);
    out.state.pageno = first_page;
    std::string bytes;
    for (std::string& kept : kept_) {
      ogg_packet packet{};
      packet.packet = reinterpret_cast<unsigned char*>(kept.data());
      packet.bytes = static_cast<long>(kept.size());
      ogg_stream_packetin(&out.state, &packet);
      // As few pages as can be, so that there are no more than the file had.
      const bool ends_page = &kept == &kept_.front() || &kept == &kept_.back();
      for (ogg_page page; ends_page && ogg_stream_flush_fill(&out.state, &page, 65'025); ++count) {
        bytes.append(text_of(page.header, page.header_len))
            .append(text_of(page.body, page.body_len));
      }
    }
    return bytes;
  }

  Format format_;
  int serial_;
  Stream stream_;
  std::vector<std::string> kept_;
  Result<Tags> tags_{Tags{}};
  FlacTags flac_tags_;
  long last_page_ = 0;
  bool complete_ = false;
};

}  // namespace

// Every page is read. Nothing less finds a hole, or two files joined under one serial number, both
// of which would make a stream's seeks land wrong.
Result<Layout> examine_ogg(ByteReader& file, std::int64_t begin) {
  const Error cut_short{"is cut short or damaged: its last Ogg page is missing"};
  PageReader reader(file, begin);
  ogg_page page;
  std::optional<Format> format;
  bool is_alone = true;
  // Each stream in the file has a first page, and those come before all others.
  while (!format) {
    if (!reader.next(page)) return cut_short;
    if (ogg_page_bos(&page) == 0) {
      return Error{"is an Ogg file, but its start holds no Vorbis, Opus or FLAC audio"};
    }
    format = format_of(page);
    is_alone = is_alone && format;
  }

  Layout layout{.format = *format, .ogg_serial = ogg_page_serialno(&page)};
  Headers headers(*format, layout.ogg_serial);
  headers.add(page);
  long number = ogg_page_pageno(&page);
  bool has_begun = false;
  bool has_ended = false;
  for (std::int64_t at = reader.position(); reader.next(page); at = reader.position()) {
    if (ogg_page_bos(&page) != 0 && has_begun) {
      return Error{"is a chain of Ogg files, the second from byte " + to_string(at) +
                   "; export it as one"};
    }
    has_begun = ogg_page_bos(&page) == 0;
    if (ogg_page_serialno(&page) != layout.ogg_serial) {
      is_alone = false;
      continue;
    }
    // A recording of a broadcast goes from the headers straight to a later page.
    const bool may_jump =
        at == layout.begin && at + page.header_len + page.body_len == reader.position();
    if (ogg_page_pageno(&page) - 1 != number && !may_jump) {
      return Error{"is damaged: an Ogg page is missing or corrupt at byte " + to_string(at)};
    }
    number = ogg_page_pageno(&page);
    has_ended = ogg_page_eos(&page) != 0;
    layout.end = reader.position();
    if (!headers.complete()) {
      headers.add(page);
      layout.begin = reader.position();
    } else if (*format == Format::opus && starts_with_speech(page)) {
      layout.has_opus_speech = true;
    }
  }
  if (!has_ended || !headers.complete()) return cut_short;

  const auto tags = headers.tags();
  if (!tags) return tags.error();
  layout.tags = *tags;
  if (is_alone && headers.end_with_their_page()) {
    layout.header = headers.pages();
  } else {
    layout.begin = begin;
  }
  return layout;
}

}  // namespace throng::assets
