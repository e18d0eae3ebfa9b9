#include <throng/clip.hpp>
#include <throng/ranges.hpp>

#include "core/clip_data.hpp"
#include "dsp/rate_conversion.hpp"
#include "dsp/timeline.hpp"

#include <algorithm>
#include <cmath>
#include <string>

namespace throng {
namespace {

using std::to_string;

Result<void> check_shape(std::int64_t frames, const ClipFormat& format) {
  if (!kClipRateRange.contains(format.sample_rate)) {
    return Error{"the sample rate is " + to_string(format.sample_rate) + " Hz; a clip's is " +
                 to_string(kClipRateRange.min) + " to " + to_string(kClipRateRange.max)};
  }
  if (!kClipFramesRange.contains(frames)) {
    return Error{"there are " + to_string(frames) + " frames; a clip has 1 to " +
                 to_string(kClipFramesRange.max)};
  }
  const LoopRegion loop = format.loop.value_or(LoopRegion{0, frames});
  if (loop.start < 0 || loop.start >= loop.end || loop.end > frames) {
    return Error{"the loop runs from frame " + to_string(loop.start) + " to " +
                 to_string(loop.end) + "; it must hold at least one of the clip's " +
                 to_string(frames) + " frames, and no others"};
  }
  return {};
}

Result<void> check_samples(std::span<const float> samples, int channels) {
  const auto is_bad = [](float sample) { return !(std::abs(sample) <= kSampleRange.max); };
  // Counting has no early exit, so it runs on vectors.
  if (std::count_if(samples.begin(), samples.end(), is_bad) == 0) return {};
  const auto bad = std::find_if(samples.begin(), samples.end(), is_bad);
  const char* const cause = std::isnan(*bad)   ? " is NaN"
                            : std::isinf(*bad) ? " is infinite"
                                               : " is more than 120 dB over full scale";
  return Error{"frame " + to_string((bad - samples.begin()) / channels) + cause};
}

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
  dsp::Timeline(clip, from.start, from.end).restore_looped(0, repeated);

  const std::int64_t skipped = copies * (to.end - to.start);
  const auto converted = dsp::convert_rate(repeated, clip.channels(), ratio, skipped + to.end);
  if (!converted) return false;
  std::copy(converted->begin() + (skipped + to.start) * channels, converted->end(),
            out.begin() + to.start * channels);
  return true;
}

}  // namespace

Result<Clip> core::ClipData::make(std::span<const float> interleaved, const ClipFormat& format,
                                  double exact_rate) {
  if (format.channels != 1 && format.channels != 2) {
    return Error{"there are " + to_string(format.channels) + " channels; a clip has 1 or 2"};
  }
  const auto samples = static_cast<std::int64_t>(interleaved.size());
  if (samples % format.channels != 0) return Error{"the last stereo frame has only one sample"};
  if (auto checked = check_shape(samples / format.channels, format); !checked)
    return checked.error();
  if (auto checked = check_samples(interleaved, format.channels); !checked) return checked.error();

  Clip clip;
  clip.data_ = std::make_shared<const ClipData>(
      ClipData{format, exact_rate, dsp::Waveform(interleaved, format.channels),
               dsp::Envelope(interleaved, format.channels, format.sample_rate)});
  return clip;
}

Result<Clip> Clip::from_samples(std::span<const float> interleaved, const ClipFormat& format) {
  return core::ClipData::make(interleaved, format, format.sample_rate);
}

Result<Clip> Clip::converted(int sample_rate, std::optional<LoopRegion> loop) const {
  if (!loop) loop = format().loop;
  ClipFormat target{sample_rate, format().channels, loop};
  if (auto checked = check_shape(frames(), target); !checked) return checked.error();

  double ratio = sample_rate / data_->exact_rate;
  if (loop) {
    const std::int64_t period = std::max<std::int64_t>(1, scaled(loop->end - loop->start, ratio));
    ratio = static_cast<double>(period) / static_cast<double>(loop->end - loop->start);
    target.loop = LoopRegion{scaled(loop->start, ratio), scaled(loop->start, ratio) + period};
  }
  const std::int64_t length = std::max(scaled(frames(), ratio), loop ? target.loop->end : 1);
  if (auto checked = check_shape(length, target); !checked) return checked.error();

  auto result = dsp::convert_rate(samples(), target.channels, ratio, length);
  if (!result || (loop && !convert_loop(data_->waveform, *loop, *target.loop, ratio, *result))) {
    return Error{"cannot convert from " + to_string(format().sample_rate) + " Hz to " +
                 to_string(sample_rate) + " Hz; the rates may differ by a factor of 256 at most"};
  }
  return core::ClipData::make(*result, target, loop ? data_->exact_rate * ratio : sample_rate);
}

ClipFormat Clip::format() const noexcept { return data_ ? data_->format : ClipFormat{}; }

std::int64_t Clip::frames() const noexcept { return data_ ? data_->waveform.frames() : 0; }

Seconds Clip::duration() const noexcept {
  return Seconds(data_ ? static_cast<double>(frames()) / data_->exact_rate : 0);
}

float Clip::peak() const noexcept { return data_ ? data_->envelope.at(0).remaining : 0; }

std::size_t Clip::memory_bytes() const noexcept {
  if (!data_) return 0;
  return sizeof(core::ClipData) + data_->waveform.memory_bytes() + data_->envelope.memory_bytes();
}

std::vector<float> Clip::samples() const {
  std::vector<float> interleaved(static_cast<std::size_t>(frames() * format().channels));
  if (data_) data_->waveform.restore(0, interleaved);
  return interleaved;
}

}  // namespace throng
