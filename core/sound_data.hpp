#pragma once

#include <throng/clip.hpp>
#include <throng/settings.hpp>

#include "core/dimensions.hpp"
#include "core/limit.hpp"
#include "dsp/envelope.hpp"
#include "dsp/timeline.hpp"

#include <cstdint>
#include <limits>
#include <memory>
#include <optional>
#include <string>

namespace throng::core {

/// A sound, ready to play. It does not change once it is in the table, but for the last part.
struct SoundData {
  /// The clip must not be empty. The bus, group and handle are filled in by whoever lists it.
  SoundData(const Clip& source, const SoundSettings& settings, const Dimensions& dimensions,
            const LimitMaker& limits);

  const dsp::Envelope& envelope() const noexcept { return *envelope_in_use; }
  /// The frame of the timeline that is heard this long after its start, at pitch 1.
  std::uint32_t frame_at(Seconds position) const noexcept;

  dsp::Timeline timeline;
  std::uint32_t bus = 0;
  const dsp::Envelope* envelope_in_use;
  std::shared_ptr<Limit> limit;
  std::shared_ptr<Limit> group;
  Sound handle;

  double clip_rate;
  /// Frames of the clip for each frame of output, at pitch 1.
  double unit_speed;
  float gain;
  float pitch;
  float pitch_spread;
  std::optional<int> priority;
  int cooldown_frames;
  /// How many times louder than its loudest member a stack may be.
  std::optional<float> stack_ceiling;
  bool ignore_pause;

  std::string name;
  Clip clip;
  std::unique_ptr<const dsp::Envelope> loop_envelope;

  // Audio thread.
  static constexpr std::int64_t kLongAgo = std::numeric_limits<std::int32_t>::min();
  std::int64_t last_accepted = kLongAgo;
  std::int64_t stack_open_until = kLongAgo;
  std::uint64_t stack = 0;
};

}  // namespace throng::core
