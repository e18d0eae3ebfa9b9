#include "dsp/limiter.hpp"

#include "dsp/decibels.hpp"
#include "dsp/group_gains.hpp"

#include <algorithm>
#include <cmath>

namespace throng::dsp {
namespace {

constexpr double kLookAheadSeconds = 0.002;
/// Half a period at 20 Hz: a gain that moved between the peaks of a low tone would distort it.
constexpr double kHoldSeconds = 0.025;
constexpr double kReleaseSeconds = 0.08;
/// Peaks this near to the one being held renew the hold.
constexpr float kSamePeak = 1.005f;

int groups_in(double seconds, int sample_rate) {
  return static_cast<int>(std::ceil(seconds * sample_rate / kGroupFrames));
}

}  // namespace

Limiter::Limiter(int sample_rate, int pairs)
    : recent_(static_cast<std::size_t>(groups_in(kLookAheadSeconds, sample_rate))),
      delay_line_(latency_frames() + kMaxBlockFrames, pairs),
      hold_groups_(groups_in(kHoldSeconds, sample_rate)),
      release_decay_(decay_over(kGroupFrames, kReleaseSeconds * sample_rate)) {}

// The envelope never exceeds what any group in the delay line needs. The gain is its mean over the
// length of that line, so it falls smoothly and has arrived when the peak comes out.
float Limiter::next_gain(float peak) noexcept {
  silent_groups_ = peak == 0 ? silent_groups_ + 1 : 0;
  if (peak <= kCeiling && envelope_ == 1 && gain_ == 1) return 1;

  const float needed = peak > kCeiling ? kCeiling / peak : 1;
  float allowed = needed;
  for (const Group& group : recent_) allowed = std::min(allowed, group.needed);

  if (allowed < 1 && allowed <= envelope_ * kSamePeak) {
    envelope_ = std::min(envelope_, allowed);
    hold_left_ = hold_groups_;
  } else if (hold_left_ > 0) {
    --hold_left_;
  } else {
    envelope_ = allowed + (envelope_ - allowed) * release_decay_;
    if (envelope_ > 0.9999f * allowed) envelope_ = allowed;
  }

  recent_[oldest_] = {needed, envelope_};
  oldest_ = oldest_ + 1 == recent_.size() ? 0 : oldest_ + 1;
  float sum = 0;
  for (const Group& group : recent_) sum += group.envelope;
  return sum / static_cast<float>(recent_.size());
}

void Limiter::delay(float* samples, float* line, int frames) const noexcept {
  std::copy_n(samples, frames, line + latency_frames());
  std::copy_n(line, frames, samples);
  std::copy(line + frames, line + frames + latency_frames(), line);
}

void Limiter::process(const Kernels& kernels, Block block, int frames) noexcept {
  GroupGains gains(gain_, frames);
  gains.measure(kernels, block);
  for (float& value : gains.values()) value = gain_ = next_gain(value);

  for (int channel = 0; channel < 2 * block.pairs; ++channel) {
    delay(block.channel(channel), delay_line_.view().channel(channel), frames);
  }
  // Clipping here takes off no more than rounding has added.
  gains.apply(kernels, block, kCeiling);
}

}  // namespace throng::dsp
