// Writes the clips that the golden scenes play into the folder that it is given.

#include "tests/support/signals.hpp"

#include <throng/wav_writer.hpp>

#include <cmath>
#include <filesystem>
#include <iostream>
#include <numbers>

namespace {

using throng::test::Samples;

double sine_of(double cycles) { return std::sin(2 * std::numbers::pi * cycles); }

template <class Signal>
Samples sampled(double seconds, int sample_rate, Signal signal) {
  Samples samples(static_cast<std::size_t>(std::lround(seconds * sample_rate)));
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] = static_cast<float>(signal(static_cast<double>(i) / sample_rate));
  }
  return samples;
}

/// A string: partials up to 14 kHz, of which the higher die sooner.
double pluck(double t) {
  double sum = 0;
  for (const int partial : {1, 2, 3, 5, 9, 16}) {
    sum += sine_of(880 * partial * t) * std::exp(-t * (22 + 2 * partial)) / std::sqrt(partial);
  }
  return 0.15 * sum * (1 - t / 0.15);
}

/// From 1 to 43 kHz, so its top must vanish in a 48 kHz mix.
double sweep(double t) { return 0.4 * sine_of(1000 * t + 350'000 * t * t) * sine_of(t / 0.12); }

/// Whole cycles in 0.1 s, and in each half of that, so that it loops cleanly.
Samples drone(double hz) {
  return sampled(0.1, 22'050,
                 [hz](double t) { return 0.2 * sine_of(hz * t) + 0.05 * sine_of(7 * hz * t); });
}

/// A falling tone under a burst of noise, at its loudest on the first frame.
Samples shot() {
  Samples samples = sampled(0.1, 48'000, [](double t) {
    return 0.3 * sine_of(0.25 + 1500 * t - 6000 * t * t) * std::exp(-30 * t) * (1 - t / 0.1);
  });
  const Samples noise = throng::test::noise(0.1f, samples.size());
  for (std::size_t i = 0; i < samples.size(); ++i) {
    samples[i] += noise[i] * std::exp(static_cast<float>(i) / -400);
  }
  return samples;
}

}  // namespace

int main(int argc, char** argv) {
  if (argc != 2) return 1;
  const std::filesystem::path folder = argv[1];
  using throng::write_wav;
  for (const auto& written : {
           write_wav(folder / "pluck.wav", sampled(0.15, 44'100, pluck), 44'100, 1),
           write_wav(folder / "sweep.wav", sampled(0.06, 96'000, sweep), 96'000, 1),
           write_wav(folder / "drone.wav", throng::test::interleave(drone(440), drone(660)), 22'050,
                     2),
           write_wav(folder / "shot.wav", shot(), 48'000, 1),
       }) {
    if (written) continue;
    std::cerr << written.error().message << '\n';
    return 1;
  }
}
