#include <sndfile.h>

#include "assets/channels.hpp"
#include "assets/decoders/cursor.hpp"
#include "assets/decoders/decoders.hpp"

namespace throng::assets {
namespace {

Speaker speaker_of(int position) {
  using enum Speaker;
  constexpr std::pair<int, Speaker> kSpeakers[] = {
      {SF_CHANNEL_MAP_MONO, front_centre},
      {SF_CHANNEL_MAP_LEFT, front_left},
      {SF_CHANNEL_MAP_RIGHT, front_right},
      {SF_CHANNEL_MAP_CENTER, front_centre},
      {SF_CHANNEL_MAP_FRONT_LEFT, front_left},
      {SF_CHANNEL_MAP_FRONT_RIGHT, front_right},
      {SF_CHANNEL_MAP_FRONT_CENTER, front_centre},
      {SF_CHANNEL_MAP_REAR_CENTER, back_centre},
      {SF_CHANNEL_MAP_REAR_LEFT, back_left},
      {SF_CHANNEL_MAP_REAR_RIGHT, back_right},
      {SF_CHANNEL_MAP_LFE, low_frequency},
      {SF_CHANNEL_MAP_FRONT_LEFT_OF_CENTER, front_left_of_centre},
      {SF_CHANNEL_MAP_FRONT_RIGHT_OF_CENTER, front_right_of_centre},
      {SF_CHANNEL_MAP_SIDE_LEFT, side_left},
      {SF_CHANNEL_MAP_SIDE_RIGHT, side_right}};
  for (const auto& [known, speaker] : kSpeakers) {
    if (known == position) return speaker;
  }
  return unknown;
}

class SndfileDecoder final : public Decoder {
 public:
  SndfileDecoder(ByteReader& file, const Layout& layout) : layout_(layout), cursor_(file, layout) {}

  Result<void> open() {
    SF_VIRTUAL_IO io{[](void* from) -> sf_count_t { return Cursor::of(from).size(); },
                     [](sf_count_t to, int whence, void* from) -> sf_count_t {
                       return Cursor::of(from).seek(to, whence);
                     },
                     [](void* to, sf_count_t count, void* from) -> sf_count_t {
                       return Cursor::of(from).read(to, count);
                     },
                     nullptr, [](void* from) -> sf_count_t { return Cursor::of(from).tell(); }};
    cursor_.seek(0, SEEK_SET);
    format_ = {};
    position_ = 0;
    handle_.reset(sf_open_virtual(&io, SFM_READ, &format_, &cursor_));
    // libsndfile's reason is in one variable for the whole process, so it may be another file's. A
    // lock would let one slow disk hold up every stream.
    if (!handle_) return Error{"is a damaged " + container() + " file, or has a rare encoding"};
    if (format_.frames < layout_.least_frames) {
      return Error{"is cut short: it has " + std::to_string(format_.frames) + " of " +
                   std::to_string(layout_.least_frames) + " frames"};
    }
    return {};
  }

  AudioInfo info() const override {
    SF_FORMAT_INFO codec{format_.format & SF_FORMAT_SUBMASK, nullptr, nullptr};
    sf_command(handle_.get(), SFC_GET_FORMAT_INFO, &codec, sizeof codec);
    return {container(),
            codec.name != nullptr ? codec.name : "unknown",
            format_.samplerate,
            format_.channels,
            format_.frames == SF_COUNT_MAX ? kUnknownFrames : format_.frames,
            layout_.tags.loop,
            speakers()};
  }

  Result<std::int64_t> read(std::span<float> interleaved) override {
    const sf_count_t room = std::ssize(interleaved) / format_.channels;
    const std::int64_t frames = sf_readf_float(handle_.get(), interleaved.data(), room);
    if (sf_error(handle_.get()) != SF_ERR_NO_ERROR) return failure();
    position_ += frames;
    return frames;
  }

  Result<void> seek(std::int64_t frame) override {
    if (can_seek()) {
      if (sf_seek(handle_.get(), frame, SEEK_SET) != frame) return failure();
      return {};
    }
    if (auto opened = frame < position_ ? open() : Result<void>{}; !opened) return opened;
    return skip_frames(*this, frame - position_, format_.channels);
  }

 private:
  std::string container() const { return layout_.format == Format::wav ? "WAV" : "AIFF"; }
  Error failure() const { return {std::string("is damaged: ") + sf_strerror(handle_.get())}; }

  /// In GSM and a few others, each frame depends on all before it.
  bool can_seek() const { return format_.seekable != 0; }

  std::vector<Speaker> speakers() const {
    if (layout_.tags.channel_mask != 0) {
      return speakers_of_mask(layout_.tags.channel_mask, format_.channels);
    }
    // An AIFF's CHAN chunk.
    std::vector<int> positions(static_cast<std::size_t>(format_.channels));
    const auto bytes = static_cast<int>(positions.size() * sizeof(int));
    if (!sf_command(handle_.get(), SFC_GET_CHANNEL_MAP_INFO, positions.data(), bytes)) return {};
    std::vector<Speaker> found(positions.size());
    std::transform(positions.begin(), positions.end(), found.begin(), speaker_of);
    return found;
  }

  const Layout& layout_;
  Cursor cursor_;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle_{nullptr, sf_close};
  SF_INFO format_{};
  /// Kept only if it cannot seek.
  std::int64_t position_ = 0;
};

}  // namespace

OpenedDecoder open_sndfile(ByteReader& file, const Layout& layout) {
  return make_decoder<SndfileDecoder>(file, layout);
}

}  // namespace throng::assets
