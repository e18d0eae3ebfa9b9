#pragma once

#include <throng/clip.hpp>

#include "dsp/envelope.hpp"
#include "dsp/waveform.hpp"

namespace throng::core {

/// What a `Clip` shares. Immutable.
struct ClipData {
  ClipFormat format;
  /// Off `format.sample_rate` by a hair if a conversion had to make a loop a whole number of
  /// frames.
  double exact_rate;
  dsp::Waveform waveform;
  dsp::Envelope envelope;

  /// The clip must not be empty.
  static const ClipData& of(const Clip& clip) noexcept { return *clip.data_; }
  static Result<Clip> make(std::span<const float> interleaved, const ClipFormat& format,
                           double exact_rate);
};

}  // namespace throng::core
