#pragma once

#include "dsp/block.hpp"
#include "dsp/kernels.hpp"
#include "dsp/timeline.hpp"

#include <algorithm>
#include <array>

namespace throng::dsp {

/// The fastest that a voice moves, in frames of its clip for each frame of output.
inline constexpr double kMaxSpeed = 256;

/// How a playhead moves during one block. A glide changes its step every `kGlideFrames`.
struct Motion {
  static constexpr int kGlideFrames = 2 * kGroupFrames;

  Fixed step = kOneFrame;
  Fixed step_change = 0;

  static Motion steady(double speed) noexcept;
  /// Moves at `mean_speed` over `frames`, and gains about `speed_change` on the way.
  static Motion glide(double mean_speed, double speed_change, int frames) noexcept;

  Fixed distance(int frames) const noexcept {
    const Fixed pieces = frames / kGlideFrames;
    const Fixed changes =
        pieces * (pieces - 1) / 2 * kGlideFrames + pieces * (frames % kGlideFrames);
    return step * frames + step_change * changes;
  }
  Fixed fastest_step(int frames) const noexcept {
    return step + std::max<Fixed>(step_change * (frames / kGlideFrames), 0);
  }
  /// How many of `frames` are output before the playhead has gone as far as `limit`.
  int frames_within(Fixed limit, int frames) const noexcept;
};

/// Plays timelines at any speed. It keeps nothing between calls but scratch memory, so one serves
/// every voice of an audio thread, and a voice is no more than its playhead.
class Resampler {
 public:
  explicit Resampler(const Kernels& kernels);

  /// How many frames it may read on either side of a playhead that moves by `step` or less.
  static int reach(Fixed step) noexcept;

  /// Adds up to `frames` frames to `out`; fewer if the course ends. `Source` is `Timeline` or
  /// `RingView`.
  template <class Source>
  void mix(const Source& source, Playhead playhead, Motion motion, int frames, const GainRamp& gain,
           Stereo out) noexcept;

 private:
  template <class Source>
  void mix_steady(const Source& source, Playhead playhead, Fixed step, int frames,
                  const GainRamp& gain, Stereo out) noexcept;
  template <class Source>
  void mix_oversampled(const Source& source, Playhead playhead, Fixed step, int frames,
                       const GainRamp& gain, Stereo out) noexcept;

  Kernels kernels_;
  std::array<Buffer, 2> windows_;
  std::array<Buffer, 2> oversampled_;
};

}  // namespace throng::dsp
