#include <FLAC/stream_decoder.h>

#include <array>
#include <cmath>
#include <new>

#include "assets/channels.hpp"
#include "assets/decoders/cursor.hpp"
#include "assets/decoders/decoders.hpp"

namespace throng::assets {
namespace {

using Handle = FLAC__StreamDecoder;

class FlacDecoder final : public Decoder {
 public:
  FlacDecoder(ByteReader& file, const Layout& layout) : layout_(layout), cursor_(file, layout) {}

  Result<void> open() {
    if (!handle_) throw std::bad_alloc();
    const bool is_ogg = layout_.format == Format::ogg_flac;
    if (is_ogg) FLAC__stream_decoder_set_ogg_serial_number(handle_.get(), layout_.ogg_serial);
    const auto init =
        is_ogg ? FLAC__stream_decoder_init_ogg_stream : FLAC__stream_decoder_init_stream;
    const auto status = init(handle_.get(), on_read, on_seek, on_tell, on_length, on_eof, on_block,
                             on_metadata, on_error, this);
    if (status != FLAC__STREAM_DECODER_INIT_STATUS_OK ||
        !FLAC__stream_decoder_process_until_end_of_metadata(handle_.get()) ||
        format_.channels == 0) {
      return Error{"is a damaged FLAC file"};
    }
    // Now, so that no callback needs to allocate.
    block_.resize(std::size_t{format_.max_blocksize} * format_.channels);
    return {};
  }

  AudioInfo info() const override {
    const auto channels = static_cast<int>(format_.channels);
    const auto frames = static_cast<std::int64_t>(format_.total_samples);
    return {layout_.format == Format::flac ? "FLAC" : "Ogg",
            std::to_string(format_.bits_per_sample) + " bit FLAC",
            static_cast<int>(format_.sample_rate),
            channels,
            frames == 0 ? kUnknownFrames : frames,
            layout_.tags.loop,
            speakers_of_mask(layout_.tags.channel_mask, channels)};
  }

  Result<std::int64_t> read(std::span<float> interleaved) override {
    while (unread_.empty()) {
      const auto state = FLAC__stream_decoder_get_state(handle_.get());
      if (state == FLAC__STREAM_DECODER_END_OF_STREAM) return ends_cleanly();
      if (!FLAC__stream_decoder_process_single(handle_.get()) || is_damaged_) return damaged();
    }
    if (outruns_its_length_) {
      return Error{"is damaged: it has more than the " + std::to_string(format_.total_samples) +
                   " frames that it states"};
    }
    const std::size_t frames = std::min(interleaved.size(), unread_.size()) / format_.channels;
    std::copy_n(unread_.begin(), frames * format_.channels, interleaved.begin());
    unread_ = unread_.subspan(frames * format_.channels);
    return static_cast<std::int64_t>(frames);
  }

  Result<void> seek(std::int64_t frame) override {
    unread_ = {};
    const auto target = static_cast<FLAC__uint64>(frame);
    next_frame_ = target;
    if (!FLAC__stream_decoder_seek_absolute(handle_.get(), target)) return damaged();
    // The search lands in mid-block, which looks like damage.
    is_damaged_ = false;
    return {};
  }

 private:
  static Error damaged() { return {"is damaged or cut short: a FLAC frame cannot be decoded"}; }

  /// libFLAC drops half a block at the end without a word, which shows if no length is stated.
  Result<std::int64_t> ends_cleanly() const {
    const bool has_stray_bytes = block_end_ && *block_end_ < cursor_.size();
    if (format_.total_samples == 0 && has_stray_bytes) return damaged();
    return 0;
  }

  /// Rather than a tag, padding or nothing.
  bool another_block_follows() const {
    Cursor ahead = cursor_;
    std::array<unsigned char, 2> sync{};
    return block_end_ && ahead.seek(*block_end_, SEEK_SET) >= 0 &&
           ahead.read(sync.data(), 2) == 2 && sync[0] == 0xFF && (sync[1] & 0xFE) == 0xF8;
  }

  bool take(const FLAC__FrameHeader& header, const FLAC__int32* const* planes) {
    const std::size_t channels = format_.channels;
    const std::size_t frames = header.blocksize;
    if (header.channels != channels || header.sample_rate != format_.sample_rate ||
        frames > format_.max_blocksize) {
      return false;
    }
    const float scale = std::ldexp(1.0f, 1 - static_cast<int>(header.bits_per_sample));
    interleave(planes, channels, frames, scale, block_.data());
    unread_ = {block_.data(), frames * channels};
    if (FLAC__uint64 end = 0; FLAC__stream_decoder_get_decode_position(handle_.get(), &end)) {
      block_end_ = static_cast<std::int64_t>(end);
    }
    next_frame_ += frames;
    if (const FLAC__uint64 stated = format_.total_samples; stated != 0 && next_frame_ >= stated) {
      outruns_its_length_ = next_frame_ > stated || another_block_follows();
    }
    return true;
  }

  static FlacDecoder& of(void* self) { return *static_cast<FlacDecoder*>(self); }

  static FLAC__StreamDecoderReadStatus on_read(const Handle*, FLAC__byte* bytes, std::size_t* count,
                                               void* self) {
    const auto wanted = static_cast<std::int64_t>(*count);
    *count = static_cast<std::size_t>(of(self).cursor_.read(bytes, wanted));
    if (*count > 0) return FLAC__STREAM_DECODER_READ_STATUS_CONTINUE;
    return on_eof(nullptr, self) ? FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM
                                 : FLAC__STREAM_DECODER_READ_STATUS_ABORT;
  }
  static FLAC__StreamDecoderSeekStatus on_seek(const Handle*, FLAC__uint64 offset, void* self) {
    return of(self).cursor_.seek(static_cast<std::int64_t>(offset), SEEK_SET) < 0
               ? FLAC__STREAM_DECODER_SEEK_STATUS_ERROR
               : FLAC__STREAM_DECODER_SEEK_STATUS_OK;
  }
  static FLAC__StreamDecoderTellStatus on_tell(const Handle*, FLAC__uint64* offset, void* self) {
    *offset = static_cast<FLAC__uint64>(of(self).cursor_.tell());
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
  }
  static FLAC__StreamDecoderLengthStatus on_length(const Handle*, FLAC__uint64* size, void* self) {
    *size = static_cast<FLAC__uint64>(of(self).cursor_.size());
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
  }
  static FLAC__bool on_eof(const Handle*, void* self) {
    return of(self).cursor_.tell() >= of(self).cursor_.size();
  }
  static FLAC__StreamDecoderWriteStatus on_block(const Handle*, const FLAC__Frame* block,
                                                 const FLAC__int32* const* planes, void* self) {
    return of(self).take(block->header, planes) ? FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE
                                                : FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
  }
  /// Only the stream's format is reported by default.
  static void on_metadata(const Handle*, const FLAC__StreamMetadata* metadata, void* self) {
    if (of(self).format_.channels == 0) of(self).format_ = metadata->data.stream_info;
  }
  static void on_error(const Handle*, FLAC__StreamDecoderErrorStatus, void* self) {
    of(self).is_damaged_ = true;
  }

  const Layout& layout_;
  Cursor cursor_;
  FLAC__StreamMetadata_StreamInfo format_{};
  std::vector<float> block_;
  std::span<const float> unread_;
  /// In bytes. None in an Ogg file.
  std::optional<std::int64_t> block_end_;
  /// The first that is not decoded yet.
  FLAC__uint64 next_frame_ = 0;
  bool outruns_its_length_ = false;
  bool is_damaged_ = false;
  std::unique_ptr<Handle, void (*)(Handle*)> handle_{FLAC__stream_decoder_new(),
                                                     FLAC__stream_decoder_delete};
};

}  // namespace

OpenedDecoder open_flac(ByteReader& file, const Layout& layout) {
  return make_decoder<FlacDecoder>(file, layout);
}

}  // namespace throng::assets
