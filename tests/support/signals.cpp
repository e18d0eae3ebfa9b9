#include "tests/support/signals.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <numbers>
#include <random>

namespace throng::test {
namespace {

double angle(double hz, double sample_rate, std::size_t frame) {
  return 2 * std::numbers::pi * hz / sample_rate * static_cast<double>(frame);
}

// NaN counts as infinite, so that no bound lets it through.
double larger_magnitude(double so_far, double value) {
  return std::isnan(value) ? std::numeric_limits<double>::infinity()
                           : std::max(so_far, std::abs(value));
}

}  // namespace

Samples sine(double hz, double amplitude, std::size_t frames, double sample_rate, double phase) {
  Samples samples(frames);
  for (std::size_t i = 0; i < frames; ++i) {
    samples[i] = static_cast<float>(amplitude * std::sin(angle(hz, sample_rate, i) + phase));
  }
  return samples;
}

Samples noise(float amplitude, std::size_t frames, std::uint32_t seed) {
  std::mt19937 random(seed);
  Samples samples(frames);
  for (float& sample : samples) {
    sample = amplitude * (static_cast<float>(random() >> 8) / (1 << 23) - 1);
  }
  return samples;
}

Samples interleave(std::span<const float> left, std::span<const float> right) {
  Samples stereo(2 * left.size());
  for (std::size_t i = 0; i < left.size(); ++i) {
    stereo[2 * i] = left[i];
    stereo[2 * i + 1] = right[i];
  }
  return stereo;
}

Samples channel(std::span<const float> stereo, std::size_t index) {
  Samples samples(stereo.size() / 2);
  for (std::size_t i = 0; i < samples.size(); ++i) samples[i] = stereo[2 * i + index];
  return samples;
}

double to_db(double amplitude) { return 20 * std::log10(amplitude); }

double peak(std::span<const float> samples) {
  double largest = 0;
  for (const float sample : samples) largest = larger_magnitude(largest, sample);
  return largest;
}

double rms(std::span<const float> samples) {
  double energy = 0;
  for (const double sample : samples) energy += sample * sample;
  return std::sqrt(energy / static_cast<double>(samples.size()));
}

double largest_step(std::span<const float> samples) {
  return largest_difference(samples.first(samples.size() - 1), samples.subspan(1));
}

double largest_difference(std::span<const float> a, std::span<const float> b) {
  if (a.size() != b.size()) return std::numeric_limits<double>::infinity();
  double largest = 0;
  for (std::size_t i = 0; i < a.size(); ++i) largest = larger_magnitude(largest, a[i] - b[i]);
  return largest;
}

ToneFit fit_tone(std::span<const float> samples, double hz, double sample_rate) {
  double sin_sin = 0, sin_cos = 0, cos_cos = 0, with_sin = 0, with_cos = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double s = std::sin(angle(hz, sample_rate, i));
    const double c = std::cos(angle(hz, sample_rate, i));
    sin_sin += s * s;
    sin_cos += s * c;
    cos_cos += c * c;
    with_sin += samples[i] * s;
    with_cos += samples[i] * c;
  }
  const double determinant = sin_sin * cos_cos - sin_cos * sin_cos;
  const double a = (with_sin * cos_cos - with_cos * sin_cos) / determinant;
  const double b = (with_cos * sin_sin - with_sin * sin_cos) / determinant;
  const double amplitude = std::hypot(a, b);
  const double phase = std::atan2(b, a);

  double residue = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    const double error = samples[i] - amplitude * std::sin(angle(hz, sample_rate, i) + phase);
    residue += error * error;
  }
  const double residue_rms = std::sqrt(residue / static_cast<double>(samples.size()));
  return {amplitude, phase, to_db(amplitude / std::numbers::sqrt2 / residue_rms)};
}

}  // namespace throng::test
