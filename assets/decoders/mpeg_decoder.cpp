#include <mpg123.h>

#include <new>

#include "assets/decoders/cursor.hpp"
#include "assets/decoders/decoders.hpp"

namespace throng::assets {
namespace {

class MpegDecoder final : public Decoder {
 public:
  MpegDecoder(ByteReader& file, const Layout& layout) : layout_(layout), cursor_(file, layout) {}

  Result<void> open() {
    if (!handle_) throw std::bad_alloc();
    mpg123_handle* const handle = handle_.get();
    const MpegIndex& index = layout_.mpeg;
    // The layout has vouched for every packet, so the library need not look around.
    const long flags = MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_NO_READAHEAD |
                       (index.has_info_frame ? MPG123_GAPLESS : MPG123_IGNORE_INFOFRAME);
    mpg123_param(handle, MPG123_FLAGS, flags, 0);
    mpg123_param(handle, MPG123_PREFRAMES, index.packets_before, 0);
    mpg123_replace_reader_handle(
        handle,
        [](void* from, void* to, std::size_t count) {
          const auto wanted = static_cast<std::int64_t>(count);
          return static_cast<mpg123_ssize_t>(Cursor::of(from).read(to, wanted));
        },
        [](void* from, off_t to, int whence) {
          return static_cast<off_t>(Cursor::of(from).seek(to, whence));
        },
        nullptr);

    std::vector<off_t> offsets(index.offsets.begin(), index.offsets.end());
    int encoding = 0;
    if (mpg123_open_handle(handle, &cursor_) != MPG123_OK ||
        mpg123_getformat(handle, &sample_rate_, &channels_, &encoding) != MPG123_OK ||
        mpg123_set_index(handle, offsets.data(), static_cast<off_t>(index.step), offsets.size()) !=
            MPG123_OK) {
      return damaged();
    }
    if (encoding != MPG123_ENC_FLOAT_32) return Error{"needs a libmpg123 that gives floats"};
    // Without a summary, the library's length is a guess from the first packet's size.
    frames_ = index.has_info_frame ? mpg123_length(handle) : index.packets * mpg123_spf(handle);
    mpg123_frameinfo first{};
    mpg123_info(handle, &first);
    layer_ = first.layer;
    return {};
  }

  AudioInfo info() const override {
    return {"MPEG",
            "MP" + std::to_string(layer_),
            static_cast<int>(sample_rate_),
            channels_,
            frames_,
            layout_.tags.loop};
  }

  Result<std::int64_t> read(std::span<float> interleaved) override {
    std::size_t bytes = 0;
    const int status =
        mpg123_read(handle_.get(), interleaved.data(), interleaved.size_bytes(), &bytes);
    if (status != MPG123_OK && status != MPG123_DONE) return damaged();
    return static_cast<std::int64_t>(bytes / sizeof(float)) / channels_;
  }

  Result<void> seek(std::int64_t frame) override {
    if (mpg123_seek(handle_.get(), static_cast<off_t>(frame), SEEK_SET) != frame) return damaged();
    return {};
  }

 private:
  static Error damaged() { return {"is damaged: an MP3 frame cannot be decoded"}; }

  const Layout& layout_;
  Cursor cursor_;
  std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> handle_{mpg123_new(nullptr, nullptr),
                                                                   mpg123_delete};
  long sample_rate_ = 0;
  int channels_ = 0;
  int layer_ = 0;
  std::int64_t frames_ = 0;
};

}  // namespace

OpenedDecoder open_mpeg(ByteReader& file, const Layout& layout) {
  return make_decoder<MpegDecoder>(file, layout);
}

}  // namespace throng::assets
