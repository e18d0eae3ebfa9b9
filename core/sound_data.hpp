#pragma once

#include <throng/clip.hpp>
#include <throng/settings.hpp>

#include "core/curve.hpp"
#include "core/dimensions.hpp"
#include "core/route.hpp"
#include "core/space_rules.hpp"
#include "core/stream_plan.hpp"

#include <cstdint>
#include <optional>
#include <vector>

namespace throng::core {

struct SoundEdition;

/// One clip of a sound, ready to play. It does not change once its edition is in the table.
struct SoundData {
  struct Send {
    std::uint32_t bus;
    float gain;
  };

  /// The clip must not be empty. Its edition and the catalog fill in its place and its buses.
  SoundData(const Clip& source, const SoundSettings& settings, const Dimensions& dimensions);

  /// True even while its voices are released.
  bool loops() const noexcept { return extent.looped.has_value(); }
  const Route& route(bool looping) const noexcept { return looping ? *looped : straight; }
  bool has_frames_of(const SoundData& other) const noexcept {
    return clip == other.clip && extent == other.extent;
  }
  /// The frame at a time in the clip, and not before the sound's start. Past the end it stays past
  /// the end, and in step with the loop, so that it suits either course.
  std::uint32_t frame_at(Seconds position) const noexcept;
  /// The same for a time in frames of the edition's `mark_rate`.
  std::uint32_t frame_at_mark(std::uint32_t mark) const noexcept;

  Extent extent;
  Route straight;
  std::optional<Route> looped;
  /// None unless the clip is a stream.
  std::optional<StreamPlan> stream;
  /// Null unless the clip is a `PcmQueue`'s.
  PushedFrames* pushed;
  int channels;
  std::uint32_t bus = 0;
  std::vector<Send> sends;
  SpaceRules space;
  std::vector<Curve> curves;
  SoundEdition* edition = nullptr;
  std::uint16_t layer = 0;
  std::uint16_t variation = 0;

  double clip_rate;
  /// Frames of the clip for each frame of output, at pitch 1.
  double unit_speed;
  float gain;
  float pitch;
  float pitch_spread;
  float volume_spread_db;
  float lowpass_hz;
  float highpass_hz;
  /// False for mono output.
  bool pans;
  /// It needs a `Strip`, even with no position.
  bool shaped;
  /// How many times louder than its loudest member a stack may be.
  std::optional<float> stack_ceiling;
  /// Of its attack. See `dsp::coherence_frames`.
  int coherence_frames = 1;

  Clip clip;
  /// As the game named them, for the catalog.
  Bus wanted_bus;
  std::vector<throng::Send> wanted_sends;
};

}  // namespace throng::core
