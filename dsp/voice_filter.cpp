#include "dsp/voice_filter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::dsp {
namespace {

constexpr float kHighestCutoff = 0.45f;
/// The cutoff moves by at most a third of an octave for each piece.
constexpr int kPieceFrames = 128;
constexpr float kLargestStep = 1.26f;
/// Worth 0.02 dB at most.
constexpr float kNegligibleStep = 1.001f;

}  // namespace

void VoiceFilter::start(Pass pass, float open, float cutoff) noexcept {
  pass_ = pass;
  open_ = open;
  cutoff_ = bounded(cutoff);
  states_ = {};
  if (is_on()) design();
}

float VoiceFilter::bounded(float cutoff) const noexcept {
  return pass_ == Pass::low ? std::min(cutoff, open_) : std::max(cutoff, open_);
}

void VoiceFilter::design() noexcept {
  const double k = std::tan(std::numbers::pi_v<float> * std::min(cutoff_, kHighestCutoff));
  const double scale = 1 / (1 + std::numbers::sqrt2 * k + k * k);
  const double a1 = 2 * (k * k - 1) * scale;
  const double a2 = (1 - std::numbers::sqrt2 * k + k * k) * scale;
  filter_.subtracts = pass_ == Pass::high;
  filter_.of_sum = static_cast<float>(k * k * scale);
  filter_.of_difference =
      filter_.subtracts ? static_cast<float>(std::numbers::sqrt2 * k * scale) : 0;
  filter_.of_slope = static_cast<float>(a2);

  double before = 0;
  double response = 1;
  for (std::size_t frame = 0; frame < kGroupFrames; ++frame) {
    const double next = -a1 * response - a2 * before;
    filter_.response[kGroupFrames + frame] = static_cast<float>(response);
    filter_.of_level[frame] = static_cast<float>(next - a2 * response - 1);
    before = response;
    response = next;
  }
}

void VoiceFilter::process(const Kernels& kernels, Stereo block, int channels, int frames,
                          float cutoff) noexcept {
  cutoff = bounded(cutoff);
  alignas(64) std::array<float, kMaxBlockFrames> scratch;
  for (int at = 0; at < frames && is_needed(cutoff);) {
    const bool was_on = is_on();
    const bool near = was_on && cutoff != open_ && cutoff < cutoff_ * kNegligibleStep &&
                      cutoff_ < cutoff * kNegligibleStep;
    if (!near) {
      cutoff_ = std::clamp(cutoff, cutoff_ / kLargestStep, cutoff_ * kLargestStep);
      design();
    }
    const bool arrived = near || (cutoff_ == cutoff && is_on());
    const int count = arrived ? frames - at : std::min(frames - at, kPieceFrames);

    for (int channel = 0; channel < channels; ++channel) {
      float* const samples = (channel == 0 ? block.left : block.right) + at;
      TwoPoleState& state = states_[static_cast<std::size_t>(channel)];
      if (!was_on) {
        // As if it had been passing this signal unchanged.
        const float slope = samples[1] - samples[0];
        state = {{samples[0] - 2 * slope, samples[0] - slope}};
        if (pass_ == Pass::low) state = {state.inputs, state.inputs[1], slope};
      }
      std::array<float, kPieceFrames> dry;
      if (!is_on()) std::copy_n(samples, count, dry.begin());
      const std::array<float, 2> done_before{samples[-2], samples[-1]};
      kernels.two_pole(samples, count, filter_, state, scratch.data());
      std::copy(done_before.begin(), done_before.end(), samples - 2);
      if (is_on()) continue;
      // Even wide open it shifts the phase, so its last piece is crossfaded.
      for (int frame = 0; frame < count; ++frame) {
        samples[frame] += (dry[static_cast<std::size_t>(frame)] - samples[frame]) *
                          static_cast<float>(frame) / static_cast<float>(count);
      }
    }
    at += count;
  }
}

}  // namespace throng::dsp
