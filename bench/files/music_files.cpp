#include "bench/files/music_files.hpp"

#include "tests/support/signals.hpp"

#include <sndfile.h>

namespace throng::bench {
namespace {

struct Format {
  const char* name;
  const char* id;
  int sndfile_format;
  int sample_rate;
  int channels;
};

/// In the order of `Encoding`.
constexpr std::array kFormats{
    Format{"Vorbis", "vorbis", SF_FORMAT_OGG | SF_FORMAT_VORBIS, 44'100, 2},
    Format{"Opus", "opus", SF_FORMAT_OGG | SF_FORMAT_OPUS, 48'000, 2},
    Format{"FLAC", "flac", SF_FORMAT_FLAC | SF_FORMAT_PCM_16, 44'100, 2},
    Format{"MP3", "mp3", SF_FORMAT_MPEG | SF_FORMAT_MPEG_LAYER_III, 44'100, 2},
    Format{"mono WAV", "wav", SF_FORMAT_WAV | SF_FORMAT_PCM_16, 44'100, 1}};

const Format& format_of(Encoding encoding) { return kFormats[static_cast<std::size_t>(encoding)]; }

/// The noise keeps the bit rate near that of real music.
test::Samples one_second(int sample_rate, std::uint32_t seed) {
  const auto frames = static_cast<std::size_t>(sample_rate);
  test::Samples mix = test::noise(0.02f, frames, seed);
  for (const double harmonic : {2, 3, 5, 8}) {
    const test::Samples tone = test::sine(harmonic * (55 + seed % 50), 0.1, frames, sample_rate);
    for (std::size_t i = 0; i < frames; ++i) mix[i] += tone[i];
  }
  return mix;
}

}  // namespace

std::string name_of(Encoding encoding) { return format_of(encoding).name; }
std::string id_of(Encoding encoding) { return format_of(encoding).id; }

Result<std::filesystem::path> MusicFiles::get(Encoding encoding, int seconds) const {
  const Format& format = format_of(encoding);
  std::filesystem::path path = folder_ / (std::to_string(seconds) + '.' + format.id);
  if (std::filesystem::exists(path)) return path;

  SF_INFO info{};
  info.samplerate = format.sample_rate;
  info.channels = format.channels;
  info.format = format.sndfile_format;
  SNDFILE* file = sf_open(path.string().c_str(), SFM_WRITE, &info);
  bool is_whole = file != nullptr;
  for (std::uint32_t i = 0; is_whole && i < static_cast<std::uint32_t>(seconds); ++i) {
    test::Samples samples = one_second(format.sample_rate, 2 * i + 1);
    if (format.channels == 2) {
      samples = test::interleave(samples, one_second(format.sample_rate, 2 * i + 2));
    }
    is_whole = sf_write_float(file, samples.data(), std::ssize(samples)) == std::ssize(samples);
  }
  const Error error{std::string("cannot encode ") + format.name + ": " + sf_strerror(file)};
  if (file != nullptr) sf_close(file);
  if (is_whole) return path;
  std::filesystem::remove(path);
  return error;
}

}  // namespace throng::bench
