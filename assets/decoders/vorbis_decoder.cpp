#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <cerrno>

#include "assets/channels.hpp"
#include "assets/decoders/cursor.hpp"
#include "assets/decoders/decoders.hpp"

namespace throng::assets {
namespace {

class VorbisDecoder final : public Decoder {
 public:
  VorbisDecoder(ByteReader& file, const Layout& layout) : layout_(layout), cursor_(file, layout) {}
  ~VorbisDecoder() override { ov_clear(&file_); }
  VorbisDecoder(const VorbisDecoder&) = delete;
  VorbisDecoder& operator=(const VorbisDecoder&) = delete;

  Result<void> open() {
    const ov_callbacks io{
        [](void* to, std::size_t size, std::size_t count, void* from) {
          // In small pieces: the library's buffer keeps the size of the largest read.
          const auto wanted = static_cast<std::int64_t>(std::min<std::size_t>(size * count, 4096));
          const auto read = static_cast<std::size_t>(Cursor::of(from).read(to, wanted));
          errno = 0;  // How the library tells the end from a failure.
          return read / size;
        },
        [](void* from, ogg_int64_t to, int whence) {
          return Cursor::of(from).seek(to, whence) < 0 ? -1 : 0;
        },
        nullptr, [](void* from) { return static_cast<long>(Cursor::of(from).tell()); }};
    if (ov_open_callbacks(&cursor_, &file_, nullptr, 0, io) != 0 || ov_streams(&file_) != 1) {
      return Error{"is a damaged Ogg Vorbis file"};
    }
    const vorbis_info& format = *ov_info(&file_, 0);
    sample_rate_ = static_cast<int>(std::min<long>(format.rate, INT32_MAX));
    channels_ = format.channels;
    frames_ = ov_pcm_total(&file_, 0);
    return {};
  }

  AudioInfo info() const override {
    return {"Ogg",
            "Vorbis",
            sample_rate_,
            channels_,
            frames_,
            layout_.tags.loop,
            vorbis_speakers(channels_)};
  }

  Result<std::int64_t> read(std::span<float> interleaved) override {
    const auto room = std::min<std::int64_t>(std::ssize(interleaved) / channels_, 8192);
    float** planes = nullptr;
    const long frames = ov_read_float(&file_, &planes, static_cast<int>(room), nullptr);
    if (frames < 0) return damaged();
    if (frames == 0) return 0;
    interleave(planes, static_cast<std::size_t>(channels_), static_cast<std::size_t>(frames), 1,
               interleaved.data());
    return frames;
  }

  Result<void> seek(std::int64_t frame) override {
    if (ov_pcm_seek(&file_, frame) != 0) return damaged();
    return {};
  }

 private:
  static Error damaged() { return {"is damaged: a Vorbis packet cannot be decoded"}; }

  const Layout& layout_;
  Cursor cursor_;
  OggVorbis_File file_{};
  int sample_rate_ = 0;
  int channels_ = 0;
  std::int64_t frames_ = 0;
};

}  // namespace

OpenedDecoder open_vorbis(ByteReader& file, const Layout& layout) {
  return make_decoder<VorbisDecoder>(file, layout);
}

}  // namespace throng::assets
