#include "tools/audio_measure.hpp"

#include "events/wording.hpp"

#include <ebur128.h>
#include <throng/ranges.hpp>

#include <algorithm>
#include <cmath>
#include <memory>
#include <span>

namespace throng::tools {
namespace {

constexpr std::size_t kBlockFrames = 4096;
constexpr double kGateLufs = -70;
/// The weighting has a shelf at 1.7 kHz, which must lie below half the rate.
constexpr int kLowestWeighedRate = 4000;

/// Only the weight matters: none for the LFE, 1.5 dB more for the surrounds.
int to_meter_channel(Speaker speaker, bool has_sides) {
  switch (speaker) {
    case Speaker::low_frequency:
      return EBUR128_UNUSED;
    case Speaker::side_left:
    case Speaker::side_right:
      return EBUR128_LEFT_SURROUND;
    case Speaker::back_left:
    case Speaker::back_right:
      return has_sides ? EBUR128_CENTER : EBUR128_LEFT_SURROUND;
    default:
      return EBUR128_CENTER;
  }
}

struct MeterDeleter {
  void operator()(ebur128_state* meter) const { ebur128_destroy(&meter); }
};
using LoudnessMeter = std::unique_ptr<ebur128_state, MeterDeleter>;

/// Null if the format is beyond the library.
LoudnessMeter make_meter(const AudioInfo& info) {
  if (info.sample_rate < kLowestWeighedRate) return nullptr;
  // Without the histogram, the meter would keep a number for every 100 ms.
  LoudnessMeter meter(ebur128_init(static_cast<unsigned>(info.channels),
                                   static_cast<unsigned long>(info.sample_rate),
                                   EBUR128_MODE_I | EBUR128_MODE_HISTOGRAM));
  const bool has_sides = std::ranges::count(info.speakers, Speaker::side_left) > 0;
  for (unsigned i = 0; meter && i < info.speakers.size(); ++i) {
    ebur128_set_channel(meter.get(), i, to_meter_channel(info.speakers[i], has_sides));
  }
  return meter;
}

/// Hands each block, once checked, to `take`.
template <class Take>
Result<void> read_through(AudioReader& reader, const std::filesystem::path& file, Take take) {
  const int channels = reader.info().channels;
  std::vector<float> buffer = make_block(channels);
  for (std::int64_t first = 0;;) {
    const Result<std::int64_t> frames = reader.read(buffer);
    if (!frames) return frames.error();
    if (*frames == 0) return {};
    const std::span block(buffer.data(), static_cast<std::size_t>(*frames * channels));
    const auto bad =
        std::ranges::find_if_not(block, [](float sample) { return kSampleRange.contains(sample); });
    if (bad != block.end()) {
      return Error{events::to_text(file) + ": frame " +
                   events::to_text(first + (bad - block.begin()) / channels) + " holds " +
                   events::to_text(*bad) + ", which cannot be played"};
    }
    take(block, static_cast<std::size_t>(*frames));
    first += *frames;
  }
}

}  // namespace

std::vector<float> make_block(int channels) {
  return std::vector<float>(kBlockFrames * static_cast<std::size_t>(channels));
}

Result<Measurement> measure_audio(const std::filesystem::path& file) {
  Result<AudioReader> reader = AudioReader::open(file);
  if (!reader) return reader.error();
  Measurement found{reader->info()};
  const LoudnessMeter meter = make_meter(found.info);
  float peak = 0;
  const Result<void> read =
      read_through(*reader, file, [&](std::span<const float> block, std::size_t frames) {
        for (const float sample : block) peak = std::max(peak, std::abs(sample));
        if (meter) ebur128_add_frames_float(meter.get(), block.data(), frames);
      });
  if (!read) return read.error();
  found.peak = peak;

  // A gating block is four steps of 100 ms, each rounded to whole frames.
  const bool is_short = found.info.frames < 4 * ((found.info.sample_rate + 5) / 10);
  if (is_short) found.loudness_kind = LoudnessKind::momentary;
  double lufs = kGateLufs;
  if (meter) (is_short ? ebur128_loudness_momentary : ebur128_loudness_global)(meter.get(), &lufs);
  if (lufs > kGateLufs) found.lufs = lufs;
  return found;
}

Result<void> verify_audio(const std::filesystem::path& file) {
  Result<AudioReader> reader = AudioReader::open(file);
  if (!reader) return reader.error();
  return read_through(*reader, file, [](std::span<const float>, std::size_t) {});
}

}  // namespace throng::tools
