#include "assets/open_file.hpp"

#include <throng/ranges.hpp>

#include "assets/channels.hpp"
#include "assets/containers/bytes.hpp"
#include "assets/sample_rate.hpp"

namespace throng::assets {
namespace {

using std::to_string;

constexpr std::int64_t kLoadBufferBytes = 65'536;
constexpr std::int64_t kVoiceBufferBytes = 8192;

Result<DecoderChoice> choose(ByteReader& file, const Codecs& codecs) {
  const std::string start = bytes_at(file, 0, 512);
  for (const auto& codec : codecs) {
    if (codec && !start.empty() && codec->recognises(std::as_bytes(std::span(start)))) {
      return DecoderChoice{[codec](ByteReader& reader) { return codec->open(reader); }};
    }
  }
  return choose_decoder(file);
}

Result<void> check_format(const AudioInfo& info) {
  if (auto checked = check_sample_rate(info.sample_rate); !checked) return checked;
  return check_channels(info.channels);
}

std::optional<LoopRegion> clamped(std::optional<LoopRegion> loop, std::int64_t frames) {
  if (!loop || loop->start < 0 || loop->start >= std::min(loop->end, frames)) return std::nullopt;
  return LoopRegion{loop->start, std::min(loop->end, frames)};
}

}  // namespace

Result<OpenFile> OpenFile::open(const AudioSource& source, const Codecs& codecs,
                                const std::atomic<bool>* cancelled) {
  const auto known = std::make_shared<KnownFile>(KnownFile{source});
  OpenFile file(known);
  if (auto opened = file.open_bytes(kLoadBufferBytes, cancelled); !opened) return opened.error();
  known->bytes = file.bytes_->size();
  auto choice = file.checked(choose(*file.bytes_, codecs));
  if (!choice) return choice.error();
  known->decoder = std::move(*choice);
  if (auto opened = file.open_decoder(); !opened) return opened.error();

  AudioInfo& info = known->info = file.decoder_->info();
  if (auto good = check_format(info); !good) return good.error();
  if (std::ssize(info.speakers) != info.channels)
    info.speakers = speakers_of_mask(0, info.channels);
  if (auto found = file.find_length(*known); !found) return found.error();
  info.loop = clamped(info.loop, info.frames);
  return file;
}

Result<OpenFile> OpenFile::reopen(std::shared_ptr<const KnownFile> known) {
  const Error changed{"was changed or replaced while in use"};
  OpenFile file(std::move(known));
  if (auto opened = file.open_bytes(kVoiceBufferBytes, nullptr); !opened) return opened.error();
  if (file.bytes_->size() != file.known_->bytes) return changed;
  if (auto opened = file.open_decoder(); !opened) return opened.error();
  if (file.decoder_->info().channels != file.info().channels) return changed;
  return file;
}

Result<void> OpenFile::open_bytes(std::int64_t buffer_bytes, const std::atomic<bool>* cancelled) {
  auto reader = known_->source.bytes().open();
  if (!reader) return reader.error();
  if (*reader == nullptr) return Error{"its source gave no reader"};
  bytes_ = std::make_unique<BufferedReader>(std::move(*reader), buffer_bytes, cancelled);
  return {};
}

Result<void> OpenFile::open_decoder() {
  decoder_.reset();
  auto decoder = checked(known_->decoder.open(*bytes_));
  if (!decoder) return decoder.error();
  if (*decoder == nullptr) return Error{"its codec gave no decoder"};
  decoder_ = std::move(*decoder);
  position_ = 0;
  return {};
}

Result<void> OpenFile::find_length(KnownFile& known) {
  if (known.info.frames >= 0) {
    if (!known.decoder.may_overstate || check_end()) return {};
    if (auto opened = open_decoder(); !opened) return opened;
  }
  const auto frames = count_frames();
  if (!frames) return frames.error();
  known.info.frames = *frames;
  has_checked_end_ = true;
  return open_decoder();
}

Result<std::int64_t> OpenFile::count_frames() {
  std::vector<float> scratch(static_cast<std::size_t>(info().channels) * 1024);
  for (std::int64_t count = 0; count <= kStreamFramesRange.max;) {
    const auto frames = decode(scratch);
    if (!frames) return frames.error();
    if (*frames == 0) return count;
    count += *frames;
  }
  return Error{"is too long: it states no length, and has more than " +
               to_string(kStreamFramesRange.max) + " frames"};
}

Result<void> OpenFile::check_end() {
  if (has_checked_end_ || info().frames == 0) return {};
  std::vector<float> last(static_cast<std::size_t>(info().channels));
  if (!seek(info().frames - 1) || !read(last)) {
    return checked<void>(Error{"is cut short or damaged: it states " + to_string(info().frames) +
                               " frames, and does not end there"});
  }
  has_checked_end_ = true;
  return seek(0);
}

Result<std::int64_t> OpenFile::decode(std::span<float> interleaved) {
  auto frames = checked(decoder_->read(interleaved));
  if (frames && (*frames < 0 || *frames > std::ssize(interleaved) / info().channels)) {
    return Error{"its decoder gave " + to_string(*frames) + " frames, which do not fit the buffer"};
  }
  return frames;
}

Result<std::int64_t> OpenFile::read(std::span<float> interleaved) {
  const std::int64_t channels = info().channels;
  const std::int64_t wanted =
      std::min<std::int64_t>(std::ssize(interleaved) / channels, info().frames - position_);
  for (auto rest = interleaved.first(static_cast<std::size_t>(wanted * channels)); !rest.empty();) {
    const auto frames = decode(rest);
    if (!frames) return frames.error();
    if (*frames == 0) {
      return Error{"is cut short: it has " + to_string(position_) + " of " +
                   to_string(info().frames) + " frames"};
    }
    position_ += *frames;
    rest = rest.subspan(static_cast<std::size_t>(*frames * channels));
  }
  return wanted;
}

Result<void> OpenFile::seek(std::int64_t frame) {
  if (frame < 0 || frame > info().frames) {
    return Error{"has no frame " + to_string(frame) + "; it has " + to_string(info().frames)};
  }
  if (frame != position_ && frame < info().frames) {
    if (auto sought = checked(decoder_->seek(frame)); !sought) return sought;
  }
  position_ = frame;
  return {};
}

}  // namespace throng::assets
