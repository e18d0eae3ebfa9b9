#include <throng/wav_writer.hpp>

#include <throng/ranges.hpp>

#include <bit>
#include <string>

#include "assets/file_error.hpp"
#include "assets/wav_header.hpp"

namespace throng {
namespace {

static_assert(std::endian::native == std::endian::little, "Samples are written as they lie");

constexpr Range<int> kChannelsRange{1, 256};

std::string outside(const std::string& what, int value, Range<int> range) {
  return "cannot be written: " + what + " is " + std::to_string(value) + "; use " +
         std::to_string(range.min) + " to " + std::to_string(range.max);
}

}  // namespace

WavWriter::WavWriter(StagedFile file, std::filesystem::path path, int sample_rate, int channels)
    : file_(std::move(file)),
      path_(std::move(path)),
      sample_rate_(sample_rate),
      channels_(channels) {}

Result<WavWriter> WavWriter::create(const std::filesystem::path& path, int sample_rate,
                                    int channels) {
  if (!kClipRateRange.contains(sample_rate)) {
    return assets::file_error(path, outside("the sample rate", sample_rate, kClipRateRange));
  }
  if (!kChannelsRange.contains(channels)) {
    return assets::file_error(path, outside("the channel count", channels, kChannelsRange));
  }
  auto file = StagedFile::create(path);
  if (!file) return file.error();
  const auto written = file->write(assets::wav_header(sample_rate, channels, std::nullopt));
  if (!written) return written.error();
  return WavWriter(std::move(*file), path, sample_rate, channels);
}

Result<void> WavWriter::write(std::span<const float> interleaved) {
  samples_ += interleaved.size();
  return file_.write({reinterpret_cast<const char*>(interleaved.data()), interleaved.size_bytes()});
}

Result<void> WavWriter::finish() {
  if (finished_) return file_.finish();
  const auto channels = static_cast<std::uint64_t>(channels_);
  if (samples_ % channels != 0) {
    return assets::file_error(path_, "cannot be written: the samples end in mid-frame");
  }
  finished_ = true;
  const auto written =
      file_.rewrite_start(assets::wav_header(sample_rate_, channels_, samples_ / channels));
  return written ? file_.finish() : written;
}

Result<void> WavWriter::commit() {
  const auto finished = finish();
  return finished ? file_.commit() : finished;
}

Result<void> write_wav(const std::filesystem::path& path, std::span<const float> interleaved,
                       int sample_rate, int channels) {
  auto writer = WavWriter::create(path, sample_rate, channels);
  if (!writer) return writer.error();
  const auto written = writer->write(interleaved);
  return written ? writer->commit() : written;
}

}  // namespace throng
