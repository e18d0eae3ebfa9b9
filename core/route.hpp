#pragma once

#include <throng/settings.hpp>

#include "core/clip_data.hpp"
#include "dsp/course.hpp"
#include "dsp/envelope.hpp"
#include "dsp/timeline.hpp"

#include <cstdint>
#include <memory>
#include <optional>

namespace throng::core {

/// The part of a clip that a sound plays, in frames, after its settings have been made to fit.
struct Extent {
  Extent(const ClipData& clip, const SoundSettings& settings);

  std::int64_t start;
  /// For a one-shot, and for a loop once it is released.
  dsp::Course straight;
  std::optional<dsp::Course> looped;

  bool operator==(const Extent&) const = default;
  const dsp::Course& first_course() const noexcept { return looped ? *looped : straight; }
};

/// One course through a clip, with what it takes to mix and rank a voice on it. Immutable; the clip
/// must outlive it.
struct Route {
  /// No playhead will be before `earliest`.
  Route(const ClipData& clip, const dsp::Course& followed, std::int64_t earliest);

  /// None for a stream.
  std::optional<dsp::Timeline> timeline;
  dsp::Course course;
  const dsp::Envelope* envelope;

 private:
  std::unique_ptr<const dsp::Envelope> own_envelope_;
};

}  // namespace throng::core
