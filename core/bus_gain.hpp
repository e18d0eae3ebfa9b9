#pragma once

#include "dsp/block.hpp"
#include "dsp/ramp.hpp"

#include <algorithm>

namespace throng::core {

/// A value at the first frame of a tick, and at the first frame of the next.
struct Sweep {
  float start = 1;
  float end = 1;

  bool operator==(const Sweep&) const = default;
};

/// Keeps the product of any depth of buses finite.
inline float times(float a, float b) noexcept { return std::min(a * b, 1e15f); }
inline Sweep times(Sweep a, Sweep b) noexcept {
  return {times(a.start, b.start), times(a.end, b.end)};
}
inline float larger_end(Sweep sweep) noexcept { return std::max(sweep.start, sweep.end); }
inline dsp::GainRamp ramp_of(Sweep gain, int frames) noexcept {
  return dsp::GainRamp::between({gain.start, gain.start}, {gain.end, gain.end}, frames);
}

/// Moves a ramp on by a tick.
template <class Curve>
Sweep step(dsp::Ramp<Curve>& ramp, int frames) noexcept {
  const float start = ramp.value();
  ramp.advance(frames);
  return {start, ramp.value()};
}

/// A gain that is applied as a straight line across each tick. Audio thread.
struct BusGain {
  explicit BusGain(float gain = 1) noexcept : fade(gain), now{gain, gain} {}

  /// False if it is there already: a game may set the same level on every frame.
  bool aim(float gain, int fade_frames, int declick_frames) noexcept {
    if (fade.rests_at(gain)) return false;
    fade.aim(gain, fade_frames);
    if (fade_frames < declick_frames) settling.start(declick_frames);
    return true;
  }

  /// Moves on by a tick, with `factor` multiplied in. True unless it has come to rest.
  bool advance(int frames, bool sounding, Sweep factor = {}) noexcept {
    const Sweep goal = times(step(fade, frames), factor);
    // A bus that was silent has nothing to ramp, so a level set before a play holds from its start.
    now.start = sounding ? now.end : goal.start;
    if (!sounding) settling.start(0);
    now.end = dsp::approach(now.start, goal.end, settling.next_share(frames));
    return fade.moving() || now.start != now.end || now.end != goal.end;
  }

  dsp::GainFade fade;
  dsp::Settling settling;
  Sweep now;
};

}  // namespace throng::core
