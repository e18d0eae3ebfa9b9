#include "tools/audio_diff.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <iomanip>
#include <optional>
#include <sstream>

namespace throng::tools {
namespace {

/// Positions are indices of interleaved samples.
struct Differences {
  std::size_t over_tolerance = 0;
  std::size_t first = 0;
  std::size_t worst = 0;
  double largest = 0;
  std::size_t not_finite = 0;
  std::size_t first_not_finite = 0;
};

double distance(const AudioData& a, const AudioData& b, std::size_t index) {
  return std::abs(static_cast<double>(a.samples[index]) - static_cast<double>(b.samples[index]));
}

Differences measure(const AudioData& a, const AudioData& b, std::size_t samples, double tolerance) {
  Differences found;
  for (std::size_t i = 0; i < samples; ++i) {
    const double difference = distance(a, b, i);
    if (!std::isfinite(difference)) {
      if (found.not_finite++ == 0) found.first_not_finite = i;
      continue;
    }
    if (difference > tolerance && found.over_tolerance++ == 0) found.first = i;
    if (difference > found.largest) {
      found.largest = difference;
      found.worst = i;
    }
  }
  return found;
}

std::string size_of(double difference) {
  std::ostringstream text;
  text << std::setprecision(3) << difference << " (" << std::fixed << std::setprecision(1)
       << 20 * std::log10(difference) << " dBFS)";
  return text.str();
}

std::string place_of(const AudioData& a, const AudioData& b, std::size_t index) {
  const auto channels = static_cast<std::size_t>(a.channels);
  const std::size_t frame = index / channels;
  const std::size_t channel = index % channels;
  std::ostringstream text;
  text << "frame " << frame << " (" << std::fixed << std::setprecision(6)
       << static_cast<double>(frame) / a.sample_rate << " s), channel " << channel + 1;
  if (channels == 2) text << (channel == 0 ? " (left)" : " (right)");
  text << ": " << std::defaultfloat << a.samples[index] << " against " << b.samples[index];
  return text.str();
}

}  // namespace

Comparison compare_audio(const AudioData& a, const AudioData& b, double tolerance) {
  std::ostringstream text;
  if (a.sample_rate != b.sample_rate) {
    text << "sample rates differ: " << a.sample_rate << " against " << b.sample_rate << " Hz\n";
  }
  if (a.channels != b.channels) {
    text << "channels differ: " << a.channels << " against " << b.channels << '\n';
  }
  if (!text.str().empty()) return {false, text.str()};

  const auto channels = static_cast<std::size_t>(a.channels);
  if (a.samples.size() != b.samples.size()) {
    text << "lengths differ: " << a.samples.size() / channels << " against "
         << b.samples.size() / channels << " frames\n";
  }
  const std::size_t shared = std::min(a.samples.size(), b.samples.size());
  const Differences found = measure(a, b, shared, tolerance);
  if (found.not_finite > 0) {
    text << "NaN or infinity in " << found.not_finite << " of " << shared << " samples\n"
         << "  first at " << place_of(a, b, found.first_not_finite) << '\n';
  }
  if (found.over_tolerance > 0) {
    text << found.over_tolerance << " of " << shared << " samples differ by more than " << tolerance
         << "\n  first at " << place_of(a, b, found.first) << ", off by "
         << size_of(distance(a, b, found.first)) << "\n  worst at " << place_of(a, b, found.worst)
         << ", off by " << size_of(found.largest) << '\n';
  }
  const bool matches = text.str().empty();
  if (found.not_finite == 0 && found.over_tolerance == 0) {
    text << (matches ? "the " : "the first ") << shared / channels << " frames ";
    if (found.largest == 0) {
      text << "are identical\n";
    } else {
      text << "match within " << tolerance << "\n  worst at " << place_of(a, b, found.worst)
           << ", off by " << size_of(found.largest) << '\n';
    }
  }
  return {matches, text.str()};
}

}  // namespace throng::tools
