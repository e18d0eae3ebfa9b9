#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

// Test signals and the measurements that stand in for listening.

namespace throng::test {

using Samples = std::vector<float>;

Samples sine(double hz, double amplitude, std::size_t frames, double sample_rate = 48'000,
             double phase = 0);
/// Uniform in +-amplitude, and the same on every platform.
Samples noise(float amplitude, std::size_t frames, std::uint32_t seed = 1);
Samples interleave(std::span<const float> left, std::span<const float> right);
/// One channel of a stereo signal.
Samples channel(std::span<const float> stereo, std::size_t index);

double to_db(double amplitude);
double peak(std::span<const float> samples);
double rms(std::span<const float> samples);
/// The largest difference between neighbours, which is how a click shows.
double largest_step(std::span<const float> samples);
/// Infinite if the lengths differ or a sample is NaN.
double largest_difference(std::span<const float> a, std::span<const float> b);

/// The sine of a known frequency that best fits a signal, and what is left without it.
struct ToneFit {
  double amplitude;
  double phase;
  double sinad_db;
};
ToneFit fit_tone(std::span<const float> samples, double hz, double sample_rate = 48'000);

}  // namespace throng::test
