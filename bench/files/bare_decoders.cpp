#include "bench/files/bare_decoders.hpp"

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <FLAC/stream_decoder.h>
#include <mpg123.h>
#include <opusfile.h>
#include <vorbis/vorbisfile.h>

#include <array>
#include <utility>

namespace throng::bench {
namespace {

/// Room for the largest packet of each codec, as these files use them.
constexpr int kBlockFrames = 8192;

class Sink {
 public:
  explicit Sink(Keep keep) : keeps_(keep == Keep::samples) {}

  void expect(std::int64_t frames) {
    if (keeps_ && frames > 0) decoded_.samples.reserve(2 * static_cast<std::size_t>(frames));
  }
  float* block() { return block_.data(); }
  void take(std::int64_t frames) {
    decoded_.frames += frames;
    if (keeps_) decoded_.samples.insert(decoded_.samples.end(), block(), block() + 2 * frames);
  }
  template <class Sample>
  void take_planes(const Sample* const* planes, std::int64_t frames, float scale) {
    const Sample* left = planes[0];
    const Sample* right = planes[1];
    for (std::size_t i = 0; i < static_cast<std::size_t>(frames); ++i) {
      block_[2 * i] = scale * static_cast<float>(left[i]);
      block_[2 * i + 1] = scale * static_cast<float>(right[i]);
    }
    take(frames);
  }
  Decoded result() && { return std::move(decoded_); }

 private:
  bool keeps_;
  std::array<float, 2 * kBlockFrames> block_{};
  Decoded decoded_;
};

void decode_vorbis(const char* path, Sink& sink) {
  OggVorbis_File file;
  if (ov_fopen(path, &file) != 0) return;
  sink.expect(ov_pcm_total(&file, -1));
  float** planes = nullptr;
  for (long frames = 0; (frames = ov_read_float(&file, &planes, kBlockFrames, nullptr)) > 0;) {
    sink.take_planes(planes, frames, 1);
  }
  ov_clear(&file);
}

void decode_opus(const char* path, Sink& sink) {
  OggOpusFile* file = op_open_file(path, nullptr);
  if (file == nullptr) return;
  sink.expect(op_pcm_total(file, -1));
  for (int frames = 0;
       (frames = op_read_float(file, sink.block(), 2 * kBlockFrames, nullptr)) > 0;) {
    sink.take(frames);
  }
  op_free(file);
}

void decode_flac(const char* path, Sink& sink) {
  const auto on_frame = [](const FLAC__StreamDecoder*, const FLAC__Frame* frame,
                           const FLAC__int32* const* planes, void* target) {
    static_cast<Sink*>(target)->take_planes(planes, frame->header.blocksize, 1.0f / 32'768);
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
  };
  const auto on_header = [](const FLAC__StreamDecoder*, const FLAC__StreamMetadata* header,
                            void* target) {
    static_cast<Sink*>(target)->expect(
        static_cast<std::int64_t>(header->data.stream_info.total_samples));
  };
  const auto on_error = [](const FLAC__StreamDecoder*, FLAC__StreamDecoderErrorStatus, void*) {};
  FLAC__StreamDecoder* decoder = FLAC__stream_decoder_new();
  if (FLAC__stream_decoder_init_file(decoder, path, on_frame, on_header, on_error, &sink) ==
      FLAC__STREAM_DECODER_INIT_STATUS_OK) {
    FLAC__stream_decoder_process_until_end_of_stream(decoder);
  }
  FLAC__stream_decoder_delete(decoder);
}

void decode_mp3(const char* path, Sink& sink) {
  constexpr std::size_t kFrameBytes = 2 * sizeof(float);
  mpg123_handle* file = mpg123_new(nullptr, nullptr);
  mpg123_param(file, MPG123_ADD_FLAGS, MPG123_FORCE_FLOAT, 0);
  if (mpg123_open(file, path) == MPG123_OK) {
    sink.expect(mpg123_length(file));
    for (int status = MPG123_OK; status == MPG123_OK || status == MPG123_NEW_FORMAT;) {
      std::size_t bytes = 0;
      status = mpg123_read(file, sink.block(), kBlockFrames * kFrameBytes, &bytes);
      sink.take(static_cast<std::int64_t>(bytes / kFrameBytes));
    }
  }
  mpg123_delete(file);
}

}  // namespace

Decoded decode_bare(Encoding encoding, const std::filesystem::path& file, Keep keep) {
  // In the order of `Encoding`.
  constexpr std::array kDecoders{decode_vorbis, decode_opus, decode_flac, decode_mp3};
  Sink sink(keep);
  kDecoders.at(static_cast<std::size_t>(encoding))(file.string().c_str(), sink);
  return std::move(sink).result();
}

}  // namespace throng::bench
