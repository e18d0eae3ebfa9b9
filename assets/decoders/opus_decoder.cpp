#include <opusfile.h>

#include "assets/channels.hpp"
#include "assets/decoders/cursor.hpp"
#include "assets/decoders/decoders.hpp"

namespace throng::assets {
namespace {

/// Whatever rate the header says that the recording had.
constexpr int kSampleRate = 48'000;
/// A decoder that starts in mid-file only approaches the right state, and the 80 ms that opusfile
/// gives it are too few.
constexpr std::int64_t kSettlingFrames = kSampleRate / 2;
/// On a held pure note the speech coder's integer state never settles, so a seek this near the
/// start decodes from there. Further in, that would hold up the other streams.
constexpr std::int64_t kExactSpeechFrames = 10 * kSampleRate;

class OpusDecoder final : public Decoder {
 public:
  OpusDecoder(ByteReader& file, const Layout& layout) : layout_(layout), cursor_(file, layout) {}

  Result<void> open() {
    const OpusFileCallbacks io{[](void* from, unsigned char* to, int count) {
                                 return static_cast<int>(Cursor::of(from).read(to, count));
                               },
                               [](void* from, opus_int64 to, int whence) {
                                 return Cursor::of(from).seek(to, whence) < 0 ? -1 : 0;
                               },
                               [](void* from) -> opus_int64 { return Cursor::of(from).tell(); },
                               nullptr};
    int error = 0;
    file_.reset(op_open_callbacks(&cursor_, &io, nullptr, 0, &error));
    if (error == OP_EIMPL) return Error{"is an Opus file whose channels are not for speakers"};
    if (!file_ || op_link_count(file_.get()) != 1) return Error{"is a damaged Opus file"};
    channels_ = op_channel_count(file_.get(), 0);
    return {};
  }

  AudioInfo info() const override {
    return {"Ogg",
            "Opus",
            kSampleRate,
            channels_,
            op_pcm_total(file_.get(), 0),
            layout_.tags.loop,
            vorbis_speakers(channels_)};
  }

  Result<std::int64_t> read(std::span<float> interleaved) override {
    const auto room = static_cast<int>(std::min<std::size_t>(interleaved.size(), 1 << 20));
    const int frames = op_read_float(file_.get(), interleaved.data(), room, nullptr);
    if (frames < 0) return damaged();
    position_ += frames;
    return frames;
  }

  Result<void> seek(std::int64_t frame) override {
    const bool from_start =
        frame <= (layout_.has_opus_speech ? kExactSpeechFrames : kSettlingFrames);
    const std::int64_t early = from_start ? 0 : frame - kSettlingFrames;
    if (position_ < early || position_ > frame) {
      if (op_pcm_seek(file_.get(), early) != 0) return damaged();
      position_ = early;
    }
    return skip_frames(*this, frame - position_, channels_);
  }

 private:
  static Error damaged() { return {"is damaged: an Opus packet cannot be decoded"}; }

  const Layout& layout_;
  Cursor cursor_;
  std::unique_ptr<OggOpusFile, void (*)(OggOpusFile*)> file_{nullptr, op_free};
  int channels_ = 0;
  std::int64_t position_ = 0;
};

}  // namespace

OpenedDecoder open_opus(ByteReader& file, const Layout& layout) {
  return make_decoder<OpusDecoder>(file, layout);
}

}  // namespace throng::assets
