#include <throng/audio_file.hpp>

#include "assets/open_file.hpp"

namespace throng {

using assets::naming;
using assets::OpenFile;

Result<AudioReader> AudioReader::open(const AudioSource& source, const Codecs& codecs) {
  return naming(source, [&]() -> Result<AudioReader> {
    auto file = OpenFile::open(source, codecs);
    if (!file) return file.error();
    if (auto whole = file->check_end(); !whole) return whole.error();
    return AudioReader(std::make_unique<OpenFile>(std::move(*file)));
  });
}

AudioReader::AudioReader(std::unique_ptr<OpenFile> file) : file_(std::move(file)) {}
AudioReader::AudioReader(AudioReader&&) noexcept = default;
AudioReader& AudioReader::operator=(AudioReader&&) noexcept = default;
AudioReader::~AudioReader() = default;

const AudioInfo& AudioReader::info() const noexcept { return file_->info(); }

Result<std::int64_t> AudioReader::read(std::span<float> interleaved) {
  return naming(file_->known()->source, [&] { return file_->read(interleaved); });
}

Result<void> AudioReader::seek(std::int64_t frame) {
  return naming(file_->known()->source, [&] { return file_->seek(frame); });
}

Result<AudioData> read_audio(const AudioSource& source, const Codecs& codecs) {
  // 4 GB of floats. It keeps a small compressed file from filling the memory.
  constexpr std::int64_t kMostSamples = std::int64_t{1} << 30;
  constexpr std::int64_t kBlockFrames = 4096;
  return naming(source, [&]() -> Result<AudioData> {
    auto file = OpenFile::open(source, codecs);
    if (!file) return file.error();
    if (auto whole = file->check_end(); !whole) return whole.error();
    const AudioInfo& info = file->info();
    if (info.frames > kMostSamples / info.channels) {
      return Error{"is too long to read at once: the limit is " + std::to_string(kMostSamples) +
                   " samples; use an AudioReader"};
    }
    std::vector<float> samples;
    samples.reserve(static_cast<std::size_t>(info.frames * info.channels));
    for (std::int64_t left = info.frames; left > 0; left -= kBlockFrames) {
      const auto count = static_cast<std::size_t>(std::min(left, kBlockFrames) * info.channels);
      samples.resize(samples.size() + count);
      if (auto read = file->read(std::span(samples).last(count)); !read) return read.error();
    }
    return AudioData{std::move(samples), info.sample_rate, info.channels, info.loop};
  });
}

}  // namespace throng
