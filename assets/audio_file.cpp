#include <throng/audio_file.hpp>

#include <throng/ranges.hpp>

#include <algorithm>
#include <fstream>
#include <limits>
#include <new>
#include <string>

#include "assets/file_error.hpp"
#include "assets/sndfile_decoder.hpp"

namespace throng {
namespace {

namespace fs = std::filesystem;
using assets::SndfileDecoder;

struct Limits {
  int channels;
  std::int64_t frames;
};

// 4 GB of floats. It keeps a small compressed file from filling the memory.
constexpr std::int64_t kMaxSamples = std::int64_t{1} << 30;
constexpr std::size_t kBlockSamples = 16'384;

Result<std::int64_t> regular_file_size(const fs::path& path) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type == fs::file_type::not_found) return Error{"no such file"};
  if (type == fs::file_type::directory) return Error{"is a directory"};
  // Opening a pipe could wait for ever.
  if (!error && type != fs::file_type::regular) return Error{"is not a regular file"};
  const std::uintmax_t bytes = fs::file_size(path, error);
  if (error) return Error{"cannot be read: " + error.message()};
  return static_cast<std::int64_t>(bytes);
}

Result<std::vector<float>> read_samples(SndfileDecoder& decoder, std::int64_t file_bytes,
                                        std::int64_t max_frames) {
  const Error too_long{"is too long to load: the limit is " + std::to_string(max_frames) +
                       " frames"};
  const std::int64_t stated_frames = decoder.stated_frames().value_or(0);
  if (stated_frames > max_frames) return too_long;

  // Only as much as the file's size can vouch for. Compressed audio grows from there.
  std::vector<float> samples;
  const int channels = decoder.channels();
  samples.reserve(static_cast<std::size_t>(std::min(stated_frames * channels, file_bytes)));

  std::vector<float> block(kBlockSamples);
  while (true) {
    const auto frames = decoder.read(block);
    if (!frames) return frames.error();
    if (*frames == 0) return samples;
    if (std::ssize(samples) / channels + *frames > max_frames) return too_long;
    samples.insert(samples.end(), block.data(), block.data() + *frames * channels);
  }
}

std::optional<LoopRegion> clamped(std::optional<LoopRegion> loop, std::int64_t frames) {
  if (!loop || loop->start >= std::min(loop->end, frames)) return std::nullopt;
  return LoopRegion{loop->start, std::min(loop->end, frames)};
}

Result<AudioData> decode(const fs::path& path, Limits limits) {
  const auto file_bytes = regular_file_size(path);
  if (!file_bytes) return file_bytes.error();
  std::ifstream file(path, std::ios::binary);
  if (!file) return Error{"cannot be read: " + assets::last_file_error().message()};

  auto decoder = SndfileDecoder::open(file, *file_bytes);
  if (!decoder) return decoder.error();
  const int channels = decoder->channels();
  if (channels > limits.channels) {
    return Error{"has " + std::to_string(channels) + " channels; mix it down to mono or stereo"};
  }

  auto samples =
      read_samples(*decoder, *file_bytes, std::min(limits.frames, kMaxSamples / channels));
  if (!samples) return samples.error();
  const auto loop = clamped(decoder->stated_loop(), std::ssize(*samples) / channels);
  return AudioData{std::move(*samples), decoder->sample_rate(), channels, loop};
}

Result<AudioData> decode_any(const fs::path& path) {
  return decode(path, {.channels = std::numeric_limits<int>::max(), .frames = kMaxSamples});
}

Result<Clip> decode_clip(const fs::path& path) {
  const auto audio = decode(path, {.channels = 2, .frames = kClipFramesRange.max});
  if (!audio) return audio.error();
  if (audio->samples.empty()) return Error{"has no audio frames"};
  return Clip::from_samples(audio->samples, {audio->sample_rate, audio->channels, audio->loop});
}

/// Names the file in any error. A file decides how much is allocated, so running out is an error
/// too.
template <class T>
Result<T> load(const fs::path& path, Result<T> (*decode_file)(const fs::path&)) {
  try {
    Result<T> result = decode_file(path);
    if (!result) return assets::file_error(path, result.error().message);
    return result;
  } catch (const std::bad_alloc&) {
    return assets::file_error(path, "does not fit in memory");
  }
}

}  // namespace

Result<Clip> load_clip(const AudioSource& source, const LoadOptions&) {
  return load(source.path(), decode_clip);
}

Result<AudioData> read_audio(const AudioSource& source, const Codecs&) {
  return load(source.path(), decode_any);
}

AudioSource::AudioSource(const fs::path& path) : path_(path) {}

}  // namespace throng
