#pragma once

#include <throng/clip.hpp>
#include <throng/stream.hpp>

#include "dsp/envelope.hpp"
#include "dsp/frame_ring.hpp"
#include "dsp/waveform.hpp"

#include <memory>
#include <optional>

namespace throng::core {

class PushedFrames;

/// What a `Clip` shares. Immutable.
struct ClipData {
  ClipFormat format;
  /// Off `format.sample_rate` by a hair if a conversion had to make a loop a whole number of
  /// frames.
  double exact_rate;
  std::int64_t frames;
  dsp::Envelope envelope;

  // It has one of these three.
  std::optional<dsp::Waveform> waveform{};
  std::shared_ptr<const StreamSource> source{};
  std::shared_ptr<PushedFrames> pushed{};

  /// With `source`: its first frames.
  std::shared_ptr<const dsp::FrameRing> head{};

  /// The clip must not be empty.
  static const ClipData& of(const Clip& clip) noexcept { return *clip.data_; }
  static Clip share(ClipData data);
};

/// Refuses a format or length that is out of range.
Result<void> check_shape(const ClipFormat& format, std::int64_t frames, std::int64_t most_frames);
/// Refuses NaN and the like. `first` is the number of the first frame, for the message.
Result<void> check_samples(std::span<const float> interleaved, int channels, std::int64_t first);

}  // namespace throng::core
