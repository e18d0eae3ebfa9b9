#pragma once

#include <throng/clip.hpp>
#include <throng/settings.hpp>

#include "core/dimensions.hpp"
#include "core/ids.hpp"
#include "core/limit.hpp"
#include "core/route.hpp"
#include "core/space_rules.hpp"
#include "core/stream_plan.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace throng::core {

/// A sound, ready to play. It does not change once it is in the table, but for the last part.
struct SoundData {
  struct Send {
    std::uint32_t bus;
    float gain;
  };

  /// The clip must not be empty. The buses, group and handle are filled in by whoever lists it.
  SoundData(const Clip& source, const SoundSettings& settings, const Dimensions& dimensions,
            const LimitMaker& limits);

  /// True even while its voices are released.
  bool loops() const noexcept { return extent.looped.has_value(); }
  const Route& route(bool looping) const noexcept { return looping ? *looped : straight; }
  /// The frame at a time in the clip, and not before the sound's start. Past the end it stays past
  /// the end, and in step with the loop, so that it suits either course.
  std::uint32_t frame_at(Seconds position) const noexcept;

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
  float lowpass_hz;
  float highpass_hz;
  /// False for mono output.
  bool pans;
  int max_per_emitter;
  WhenFull when_full;
  int cooldown_frames;
  bool cooldown_per_emitter;
  /// In the game's units.
  float cooldown_radius;
  /// How many times louder than its loudest member a stack may be.
  std::optional<float> stack_ceiling;
  /// Of its attack. See `dsp::coherence_frames`.
  int coherence_frames = 1;
  bool ignore_pause;

  std::string name;
  Clip clip;

  // Audio thread.
  std::int64_t cooling_until = 0;
  /// In `Cooldowns`.
  std::uint32_t newest_cooldown = kNoSlot;
  std::int64_t stack_open_until = -1;
  std::uint64_t stack = 0;
};

}  // namespace throng::core
