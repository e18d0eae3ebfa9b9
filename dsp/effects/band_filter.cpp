#include "dsp/effects/band_filter.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace throng::dsp {
namespace {

constexpr float kHighestShareOfRate = 0.45f;
/// A state under this has rung out.
constexpr float kRest = 1e-9f;

using PreciseState = std::array<double, 2>;

struct Coefficients {
  /// Those that solve the two integrators.
  std::array<double, 3> solve;
  /// How much of the input, the band-pass and the low-pass make the output.
  std::array<double, 3> mix;

  double step(PreciseState& state, double in) const noexcept {
    const double ahead = in - state[1];
    const double band = solve[0] * state[0] + solve[1] * ahead;
    const double low = state[1] + solve[1] * state[0] + solve[2] * ahead;
    state = {2 * band - state[0], 2 * low - state[1]};
    return mix[0] * in + mix[1] * band + mix[2] * low;
  }

  Coefficients toward(const Coefficients& other, double share) const noexcept {
    Coefficients between = *this;
    for (std::size_t i = 0; i < 3; ++i) {
      between.solve[i] += (other.solve[i] - solve[i]) * share;
      between.mix[i] += (other.mix[i] - mix[i]) * share;
    }
    return between;
  }
};

Coefficients design(const EqBand& band, int sample_rate) noexcept {
  const double g = std::tan(std::numbers::pi * band.frequency_hz / sample_rate);
  const double k = 1.0 / band.q;
  const double a = std::pow(10.0, band.gain_db / 40.0);
  const auto with = [](double warped, double damping, std::array<double, 3> mix) {
    const double scale = 1 / (1 + warped * (warped + damping));
    return Coefficients{{scale, scale * warped, scale * warped * warped}, mix};
  };
  switch (band.shape) {
    case EqShape::low_shelf:
      return with(g / std::sqrt(a), k, {1, k * (a - 1), a * a - 1});
    case EqShape::high_shelf:
      return with(g * std::sqrt(a), k, {a * a, k * (1 - a) * a, 1 - a * a});
    case EqShape::low_pass:
      return with(g, k, {0, 0, 1});
    case EqShape::high_pass:
      return with(g, k, {1, -k, -1});
    case EqShape::notch:
      return with(g, k, {1, -k, 0});
    case EqShape::peak:
      break;
  }
  return with(g, k / a, {1, k / a * (a * a - 1), 0});
}

/// Found by running the filter on an impulse, and from each half of its state.
FilterStride stride_of(const Coefficients& filter, std::size_t lanes) noexcept {
  FilterStride stride;
  PreciseState state{};
  for (std::size_t i = 0; i < lanes; ++i) {
    stride.response[kGroupFrames + i] = static_cast<float>(filter.step(state, i == 0 ? 1 : 0));
    stride.to_state[0][lanes - 1 - i] = static_cast<float>(state[0]);
    stride.to_state[1][lanes - 1 - i] = static_cast<float>(state[1]);
  }
  for (std::size_t half = 0; half < 2; ++half) {
    state = {};
    state[half] = 1;
    for (std::size_t i = 0; i < lanes; ++i) {
      stride.from_state[half][i] = static_cast<float>(filter.step(state, 0));
    }
    state[half] -= 1;
    stride.drift[half] = {static_cast<float>(state[0]), static_cast<float>(state[1])};
  }
  return stride;
}

}  // namespace

void BandFilter::aim(const EqBand& band, bool at_once) noexcept {
  const int frames = at_once ? 0 : glide_frames(sample_rate_);
  shape_ = band.shape;
  hz_.aim(std::min(band.frequency_hz, kHighestShareOfRate * static_cast<float>(sample_rate_)),
          frames);
  gain_db_.aim(band.gain_db, frames);
  q_.aim(band.q, frames);
  stride_is_stale_ = stride_is_stale_ || at_once || moving();
}

// A stride holds for fixed coefficients only, so a moving band goes frame by frame.
void BandFilter::glide(const EffectBlock& block, int first_frame) noexcept {
  const Coefficients from = design(present(), sample_rate_);
  hz_.advance(kChunkFrames);
  gain_db_.advance(kChunkFrames);
  q_.advance(kChunkFrames);
  const Coefficients to = design(present(), sample_rate_);

  const auto channels = static_cast<std::size_t>(block.channels);
  std::array<PreciseState, kMaxEffectChannels> states;
  for (std::size_t i = 0; i < channels; ++i) states[i] = {states_[i][0], states_[i][1]};
  for (int frame = 0; frame < kChunkFrames; ++frame) {
    const Coefficients filter = from.toward(to, static_cast<double>(frame) / kChunkFrames);
    for (std::size_t i = 0; i < channels; ++i) {
      float& sample = block.channel(static_cast<int>(i)).data()[first_frame + frame];
      sample = static_cast<float>(filter.step(states[i], sample));
    }
  }
  for (std::size_t i = 0; i < channels; ++i) {
    states_[i] = {static_cast<float>(states[i][0]), static_cast<float>(states[i][1])};
  }
}

bool BandFilter::process(const EffectBlock& block) noexcept {
  int done = 0;
  for (; done < block.frames && moving(); done += kChunkFrames) glide(block, done);
  if (stride_is_stale_ && !moving()) {
    stride_ = stride_of(design(present(), sample_rate_), static_cast<std::size_t>(kernels_.lanes));
    stride_is_stale_ = false;
  }

  bool ringing = false;
  for (int i = 0; i < block.channels; ++i) {
    FilterState& state = states_[static_cast<std::size_t>(i)];
    kernels_.filter(stride_, state, block.channel(i).data() + done, block.frames - done);
    const float size = std::abs(state[0]) + std::abs(state[1]);
    if (std::isfinite(size) && size > kRest) {
      ringing = true;
    } else {
      state = {};
    }
  }
  return ringing;
}

}  // namespace throng::dsp
