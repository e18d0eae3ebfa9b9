#include <throng/clip.hpp>
#include <throng/ranges.hpp>

#include "core/clip_data.hpp"
#include "core/pushed_frames.hpp"
#include "core/stream_plan.hpp"
#include "dsp/rate_conversion.hpp"
#include "dsp/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace throng {
namespace {

using core::check_shape;
using core::ClipData;
using std::to_string;

std::int64_t scaled(std::int64_t frames, double ratio) {
  return std::llround(static_cast<double>(frames) * ratio);
}

/// Converts the loop with copies of itself on both sides, so that the filter meets no seam.
bool convert_loop(const dsp::Waveform& clip, LoopRegion from, LoopRegion to, double ratio,
                  std::span<float> out) {
  constexpr double kFilterReach = 128;
  const std::int64_t channels = clip.channels();
  const std::int64_t period = from.end - from.start;
  const auto copies = static_cast<std::int64_t>(
      std::ceil(kFilterReach / std::min(ratio, 1.0) / static_cast<double>(period)));
  std::vector<float> repeated(
      static_cast<std::size_t>((from.end + 2 * copies * period) * channels));
  dsp::Timeline(clip, dsp::Course::looping(from.start, from.end)).restore(0, repeated);

  const std::int64_t skipped = copies * (to.end - to.start);
  const auto converted = dsp::convert_rate(repeated, clip.channels(), ratio, skipped + to.end);
  if (!converted) return false;
  std::copy(converted->begin() + (skipped + to.start) * channels, converted->end(),
            out.begin() + to.start * channels);
  return true;
}

/// `block_at(first, samples)` gives the frames, each once and in order. They are checked, measured
/// and filtered while they are still in the cache.
template <class BlockAt>
Result<Clip> make_clip(std::int64_t frames, const ClipFormat& format, double exact_rate,
                       BlockAt block_at) {
  if (auto checked = check_shape(format, frames, kClipFramesRange.max); !checked)
    return checked.error();
  dsp::Envelope envelope(frames, format.sample_rate);
  dsp::Waveform::Builder waveform(frames, format.channels);
  for (std::int64_t first = 0; first < frames; first += dsp::Envelope::kBlockFrames) {
    const std::int64_t count = std::min<std::int64_t>(frames - first, dsp::Envelope::kBlockFrames);
    const Result<std::span<const float>> block =
        block_at(first, static_cast<std::size_t>(count * format.channels));
    if (!block) return block.error();
    if (!kSampleRange.contains(envelope.measure(*block, format.channels))) {
      return core::check_samples(*block, format.channels, first).error();
    }
    waveform.append(*block);
  }
  envelope.finish();
  return ClipData::share(
      {format, exact_rate, frames, std::move(envelope), std::move(waveform).finish()});
}

Result<Clip> make_clip(std::span<const float> interleaved, const ClipFormat& format,
                       double exact_rate) {
  const std::int64_t samples = std::ssize(interleaved);
  if (format.channels == 2 && samples % 2 != 0)
    return Error{"the last stereo frame has only one sample"};
  return make_clip(format.channels == 2 ? samples / 2 : samples, format, exact_rate,
                   [&](std::int64_t first, std::size_t size) {
                     return interleaved.subspan(static_cast<std::size_t>(first * format.channels),
                                                size);
                   });
}

}  // namespace

Result<void> core::check_shape(const ClipFormat& format, std::int64_t frames,
                               std::int64_t most_frames) {
  if (format.channels != 1 && format.channels != 2) {
    return Error{"there are " + to_string(format.channels) + " channels; a clip has 1 or 2"};
  }
  if (!kClipRateRange.contains(format.sample_rate)) {
    return Error{"the sample rate is " + to_string(format.sample_rate) + " Hz; a clip's is " +
                 to_string(kClipRateRange.min) + " to " + to_string(kClipRateRange.max)};
  }
  if (frames < 1 || frames > most_frames) {
    return Error{"there are " + to_string(frames) + " frames; a clip has 1 to " +
                 to_string(most_frames)};
  }
  const LoopRegion loop = format.loop.value_or(LoopRegion{0, frames});
  if (loop.start < 0 || loop.start >= loop.end || loop.end > frames) {
    return Error{"the loop runs from frame " + to_string(loop.start) + " to " +
                 to_string(loop.end) + "; it must hold at least one of the clip's " +
                 to_string(frames) + " frames, and no others"};
  }
  return {};
}

Result<void> core::check_samples(std::span<const float> interleaved, int channels,
                                 std::int64_t first) {
  const auto is_bad = [](float sample) { return !(std::abs(sample) <= kSampleRange.max); };
  // Counting has no early exit, so it runs on vectors.
  if (std::count_if(interleaved.begin(), interleaved.end(), is_bad) == 0) return {};
  const auto bad = std::find_if(interleaved.begin(), interleaved.end(), is_bad);
  const char* const cause = std::isnan(*bad)   ? " is NaN"
                            : std::isinf(*bad) ? " is infinite"
                                               : " is more than 120 dB over full scale";
  return Error{"frame " + to_string(first + (bad - interleaved.begin()) / channels) + cause};
}

Clip ClipData::share(ClipData data) {
  Clip clip;
  clip.data_ = std::make_shared<const ClipData>(std::move(data));
  return clip;
}

Result<Clip> Clip::from_samples(std::span<const float> interleaved, const ClipFormat& format) {
  return make_clip(interleaved, format, format.sample_rate);
}

Result<Clip> Clip::from_reader(StreamReader& reader, std::int64_t frames,
                               const ClipFormat& format) {
  std::vector<float> buffer;
  return make_clip(frames, format, format.sample_rate,
                   [&](std::int64_t first, std::size_t size) -> Result<std::span<const float>> {
                     buffer.resize(size);
                     if (auto read = reader.read(first, buffer); !read) return read.error();
                     return {buffer};
                   });
}

Result<Clip> Clip::from_stream(std::shared_ptr<const StreamSource> source, std::int64_t frames,
                               const ClipFormat& format) {
  if (source == nullptr) return Error{"the stream has no source"};
  if (auto checked = check_shape(format, frames, kStreamFramesRange.max); !checked) {
    return Error{source->name() + ": " + checked.error().message};
  }
  ClipData data{.format = format,
                .exact_rate = static_cast<double>(format.sample_rate),
                .frames = frames,
                .envelope = dsp::Envelope::steady(format.channels),
                .source = std::move(source)};
  auto head = core::read_head(data, core::Extent(data, {}), -dsp::kPrefilterReach);
  if (!head) return head.error();
  data.head = *std::move(head);
  return ClipData::share(std::move(data));
}

Result<Clip> Clip::converted(int sample_rate, std::optional<LoopRegion> loop) const {
  if (is_stream()) return Error{"a stream cannot be converted; it holds little memory as it is"};
  if (!loop) loop = format().loop;
  ClipFormat target{sample_rate, format().channels, loop};
  if (auto checked = check_shape(target, frames(), kClipFramesRange.max); !checked)
    return checked.error();

  double ratio = sample_rate / data_->exact_rate;
  if (loop) {
    const std::int64_t period = std::max<std::int64_t>(1, scaled(loop->end - loop->start, ratio));
    ratio = static_cast<double>(period) / static_cast<double>(loop->end - loop->start);
    target.loop = LoopRegion{scaled(loop->start, ratio), scaled(loop->start, ratio) + period};
  }
  const std::int64_t length = std::max(scaled(frames(), ratio), loop ? target.loop->end : 1);
  if (auto checked = check_shape(target, length, kClipFramesRange.max); !checked)
    return checked.error();

  auto result = dsp::convert_rate(samples(), target.channels, ratio, length);
  if (!result || (loop && !convert_loop(*data_->waveform, *loop, *target.loop, ratio, *result))) {
    return Error{"cannot convert from " + to_string(format().sample_rate) + " Hz to " +
                 to_string(sample_rate) + " Hz; the rates may differ by a factor of 256 at most"};
  }
  return make_clip(*result, target, loop ? data_->exact_rate * ratio : sample_rate);
}

bool Clip::is_stream() const noexcept { return data_ && !data_->waveform; }

ClipFormat Clip::format() const noexcept { return data_ ? data_->format : ClipFormat{}; }

std::int64_t Clip::frames() const noexcept { return data_ ? data_->frames : 0; }

Seconds Clip::duration() const noexcept {
  return Seconds(data_ ? static_cast<double>(frames()) / data_->exact_rate : 0);
}

float Clip::peak() const noexcept { return data_ ? data_->envelope.at(0).remaining : 0; }

std::size_t Clip::memory_bytes() const noexcept {
  if (!data_) return 0;
  const std::size_t audio = data_->waveform ? data_->waveform->memory_bytes()
                            : data_->head   ? data_->head->memory_bytes()
                                            : data_->pushed->ring.memory_bytes();
  return sizeof(ClipData) + audio + data_->envelope.memory_bytes();
}

std::vector<float> Clip::samples() const {
  if (!data_ || is_stream()) return {};
  std::vector<float> interleaved(static_cast<std::size_t>(frames() * format().channels));
  data_->waveform->restore(0, interleaved);
  return interleaved;
}

}  // namespace throng
