#include "examples/battle/signal.hpp"

#include "examples/battle/random.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace battle {
namespace {

std::size_t to_frames(double seconds) {
  return static_cast<std::size_t>(std::lround(seconds * kClipRate));
}

double to_seconds(std::size_t frames) { return static_cast<double>(frames) / kClipRate; }

double decayed(double seconds, double decay) { return std::pow(0.001, seconds / decay); }

// The jump is rounded over a sample on each side, which takes out most of the aliasing.
double saw(double phase, double step) {
  const double ramp = 2 * phase - 1;
  if (phase < step) return ramp + std::pow(1 - phase / step, 2);
  if (phase > 1 - step) return ramp - std::pow(1 - (1 - phase) / step, 2);
  return ramp;
}

}  // namespace

Curve steady(double value) {
  return [=](double) { return value; };
}

Curve glide(double from, double to, double seconds) {
  return [=](double time) { return to * std::pow(from / to, std::exp(-time / seconds)); };
}

template <class Function>
Signal Signal::generate(std::size_t frames, Function&& sample_at) {
  Signal signal;
  signal.samples_.resize(frames);
  for (std::size_t i = 0; i < frames; ++i) signal.samples_[i] = static_cast<float>(sample_at(i));
  return signal;
}

template <class Function>
Signal Signal::map(Function&& function) const {
  return generate(samples_.size(),
                  [&](std::size_t i) { return function(samples_[i], to_seconds(i)); });
}

Signal Signal::tone(double seconds, Wave wave, const Curve& hz) {
  double phase = 0;
  return generate(to_frames(seconds), [&](std::size_t i) {
    const double step = hz(to_seconds(i)) / kClipRate;
    phase = std::fmod(phase + step, 1.0);
    if (wave == Wave::sine) return std::sin(2 * std::numbers::pi * phase);
    if (wave == Wave::saw) return saw(phase, step);
    return saw(phase, step) - saw(std::fmod(phase + 0.5, 1.0), step);
  });
}

Signal Signal::noise(double seconds, std::uint32_t seed) {
  Random random(seed);
  return generate(to_frames(seconds), [&](std::size_t) { return random.between(-1, 1); });
}

Signal Signal::crackle(double seconds, const Curve& clicks_per_second, std::uint32_t seed) {
  Random random(seed);
  return generate(to_frames(seconds), [&](std::size_t i) {
    const bool click = random.chance(clicks_per_second(to_seconds(i)) / kClipRate);
    return click ? random.between(-1, 1) : 0;
  });
}

// A state-variable filter with trapezoidal integrators, which stays stable while it sweeps.
Signal Signal::filtered(double FilterOutputs::* output, const Curve& hz, double q) const {
  double band_state = 0, low_state = 0;
  return map([&](double input, double time) {
    const double g = std::tan(std::numbers::pi * hz(time) / kClipRate);
    const double high = (input - (g + 1 / q) * band_state - low_state) / (1 + g * (g + 1 / q));
    const double band = g * high + band_state;
    const double low = g * band + low_state;
    band_state = band + g * high;
    low_state = low + g * band;
    return FilterOutputs{low, band, high}.*output;
  });
}

Signal Signal::low_pass(const Curve& hz, double q) const {
  return filtered(&FilterOutputs::low, hz, q);
}

Signal Signal::band_pass(const Curve& hz, double q) const {
  return filtered(&FilterOutputs::band, hz, q);
}

Signal Signal::high_pass(const Curve& hz) const { return filtered(&FilterOutputs::high, hz, 0.7); }

Signal Signal::envelope(double attack, double hold, double decay) const {
  return map([&](double input, double time) {
    if (time < attack) return input * time / attack;
    return input * decayed(std::max(0.0, time - attack - hold), decay);
  });
}

Signal Signal::saturated(double drive) const {
  return with_peak(drive).map([](double input, double) { return std::tanh(input); });
}

// Four delay lines that feed each other through a Householder matrix, losing treble on each pass.
Signal Signal::reverberated(double decay, double wet) const {
  struct Line {
    std::vector<double> samples;
    double gain = 0;
    double output = 0;
  };
  std::vector<Line> lines;
  for (const std::size_t frames : std::array<std::size_t, 4>{887, 1291, 1667, 2153}) {
    lines.push_back({std::vector<double>(frames), decayed(to_seconds(frames), decay)});
  }
  return generate(samples_.size() + to_frames(decay), [&](std::size_t i) {
    const double input = i < samples_.size() ? samples_[i] : 0;
    double sum = 0;
    for (Line& line : lines) {
      line.output += 0.6 * (line.gain * line.samples[i % line.samples.size()] - line.output);
      sum += line.output;
    }
    for (Line& line : lines) line.samples[i % line.samples.size()] = input + line.output - sum / 2;
    return input + wet * sum / 2;
  });
}

Signal Signal::delayed(double seconds) const {
  Signal signal = *this;
  signal.samples_.insert(signal.samples_.begin(), to_frames(seconds), 0.0f);
  return signal;
}

Signal Signal::with_peak(double peak) const {
  const auto [lowest, highest] = std::ranges::minmax(samples_);
  const double gain = peak / std::max(-lowest, highest);
  return map([&](double input, double) { return gain * input; });
}

Signal Signal::lasting(double seconds) const {
  Signal signal = *this;
  signal.samples_.resize(to_frames(seconds));
  return signal.map([&](double input, double time) {
    return input * std::min(1.0, (seconds - time) / (0.1 * seconds));
  });
}

Signal Signal::looped(double seconds) const {
  return generate(to_frames(seconds), [&](std::size_t first) {
    double sum = 0;
    for (std::size_t i = first; i < samples_.size(); i += to_frames(seconds)) sum += samples_[i];
    return sum;
  });
}

Signal& Signal::operator+=(const Signal& other) {
  samples_.resize(std::max(samples_.size(), other.samples_.size()));
  for (std::size_t i = 0; i < other.samples_.size(); ++i) samples_[i] += other.samples_[i];
  return *this;
}

}  // namespace battle
