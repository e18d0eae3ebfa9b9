#include "dsp/resampler.hpp"

#include "dsp/frame_ring.hpp"
#include "dsp/kernel.hpp"

#include <algorithm>
#include <cmath>

namespace throng::dsp {
namespace {

/// Holds the margins and a few groups of output at the highest speed.
constexpr int kOversampledFrames = 20'480;
constexpr int kLongestWindow = kOversampledFrames * 5 / 4 + kTaps;

/// How often the output rate must be doubled for the kernel to run without aliasing.
int octaves_for(Fixed step) noexcept {
  // At twice the rate and beyond this step, the kernel's nearest image of the top octave would
  // fold to below the half-band filter's stop band.
  constexpr Fixed kOneOctaveLimit = kOneFrame * 21 / 10;
  int octaves = step > kOneOctaveLimit ? 2 : 1;
  while ((step >> octaves) > kMaxKernelStep) ++octaves;
  return octaves;
}

/// Rounded up, so that a clip whose length is a whole number of output frames lasts no longer.
Fixed to_step(double speed) noexcept {
  const double exact = speed * static_cast<double>(kOneFrame);
  const auto step = static_cast<Fixed>(exact);
  return step + static_cast<Fixed>(static_cast<double>(step) < exact);
}

/// The frames that the kernel reads for `frames` of output.
template <class Source>
const float* window(const Source& source, int channel, Playhead playhead, Fixed step, int frames,
                    float* scratch) noexcept {
  const std::int64_t first = whole_frames(playhead.position);
  const std::int64_t last = whole_frames(playhead.position + step * (frames - 1));
  return source.window(channel, first - kTapsBefore, static_cast<int>(last - first) + kTaps,
                       playhead.laps, scratch);
}

}  // namespace

Motion Motion::steady(double speed) noexcept { return {to_step(std::min(speed, kMaxSpeed)), 0}; }

Motion Motion::glide(double mean_speed, double speed_change, int frames) noexcept {
  const double speed = std::min(mean_speed, kMaxSpeed);
  // One step for the whole block is cheaper, and strays from the glide by change * frames / 8.
  constexpr double kNegligibleFrames = 1e-4;
  if (std::abs(speed_change) * frames / 8 < kNegligibleFrames) return steady(speed);

  const double most = std::min(speed / 2, kMaxSpeed - speed);
  const double change = std::clamp(speed_change, -most, most);
  Motion motion{0, to_step(change * kGlideFrames / std::max(frames, kGlideFrames))};
  motion.step = to_step(speed) - motion.distance(frames) / frames;
  return motion;
}

int Motion::frames_within(Fixed limit, int frames) const noexcept {
  if (distance(frames - 1) < limit) return frames;
  int low = 0;
  int high = frames - 1;
  while (low < high) {
    const int middle = (low + high) / 2;
    if (distance(middle) < limit) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

Resampler::Resampler(const Kernels& kernels)
    : kernels_(kernels),
      windows_{Buffer(kLongestWindow), Buffer(kMaxBlockFrames * 5 / 4 + kTaps)},
      oversampled_{Buffer(kOversampledFrames), Buffer(kOversampledFrames)} {}

int Resampler::reach(Fixed step) noexcept {
  if (step <= kMaxKernelStep) return kTaps;
  return static_cast<int>(whole_frames(step * (kHalfBandReach + 1))) + kTaps;
}

template <class Source>
void Resampler::mix(const Source& source, Playhead playhead, Motion motion, int frames,
                    const GainRamp& gain, Stereo out) noexcept {
  const Course& course = source.course();
  if (!course.loops()) frames = motion.frames_within(course.end() - playhead.position, frames);
  if (motion.step_change == 0) {
    if (frames > 0) mix_steady(source, playhead, motion.step, frames, gain, out);
    return;
  }
  for (int at = 0; at < frames; at += Motion::kGlideFrames) {
    const int count = std::min(Motion::kGlideFrames, frames - at);
    mix_steady(source, playhead, motion.step, count, gain.from(at), out.from(at));
    playhead.position += motion.step * count;
    motion.step += motion.step_change;
  }
}

template <class Source>
void Resampler::mix_steady(const Source& source, Playhead playhead, Fixed step, int frames,
                           const GainRamp& gain, Stereo out) noexcept {
  if (step > kMaxKernelStep) {
    mix_oversampled(source, playhead, step, frames, gain, out);
    return;
  }
  Reading in{{window(source, 0, playhead, step, frames, windows_[0].data()), nullptr},
             static_cast<std::uint32_t>(playhead.position),
             step};
  if (source.channels() == 2) {
    in.channels[1] = window(source, 1, playhead, step, frames, windows_[1].data());
  }
  kernels_.mix(in, frames, gain, out);
}

// Runs the kernel at a multiple of the output rate, and halves that rate again and again. The
// clip can be read anywhere, so the filters get a margin on both sides instead of a state.
template <class Source>
void Resampler::mix_oversampled(const Source& source, Playhead playhead, Fixed step, int frames,
                                const GainRamp& gain, Stereo out) noexcept {
  const int octaves = octaves_for(step);
  const Fixed fine_step = step >> octaves;
  const int chunk = ((kOversampledFrames >> octaves) - 2 * kHalfBandReach) & -kGroupFrames;
  const auto margin = [](int octave) { return kHalfBandReach * ((1 << octave) - 1); };

  for (int at = 0; at < frames; at += chunk) {
    const int count = std::min(chunk, frames - at);
    const auto frames_at = [&](int octave) { return (count << octave) + 2 * margin(octave); };
    const Playhead start{playhead.position + step * at - fine_step * margin(octaves),
                         playhead.laps};
    for (int channel = 0; channel < source.channels(); ++channel) {
      float* const samples = oversampled_[static_cast<std::size_t>(channel)].data();
      float* const scratch = windows_[0].data();
      const Reading in{{window(source, channel, start, fine_step, frames_at(octaves), scratch)},
                       static_cast<std::uint32_t>(start.position),
                       fine_step};
      kernels_.interpolate(in, frames_at(octaves), samples);
      for (int octave = octaves; octave-- > 0;) {
        kernels_.decimate(samples, frames_at(octave), scratch);
      }
    }
    const Stereo result{oversampled_[0].data(),
                        oversampled_[source.channels() == 2 ? 1 : 0].data()};
    kernels_.add(result, count, gain.from(at), out.from(at));
  }
}

template void Resampler::mix(const Timeline&, Playhead, Motion, int, const GainRamp&,
                             Stereo) noexcept;
template void Resampler::mix(const RingView&, Playhead, Motion, int, const GainRamp&,
                             Stereo) noexcept;

}  // namespace throng::dsp
