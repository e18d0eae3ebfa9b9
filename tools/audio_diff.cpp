#include "tools/audio_diff.hpp"

#include "tools/audio_measure.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <iomanip>
#include <sstream>

namespace throng::tools {
namespace {

/// One sample of each file.
struct Pair {
  /// Among the interleaved samples.
  std::int64_t index = 0;
  float a = 0;
  float b = 0;

  double distance() const { return std::abs(double{a} - double{b}); }
};

struct Differences {
  std::int64_t samples = 0;
  std::int64_t over_tolerance = 0;
  Pair first;
  Pair worst;
  std::int64_t not_finite = 0;
  Pair first_not_finite;

  void add(float a, float b, double tolerance) {
    const Pair pair{samples++, a, b};
    const double distance = pair.distance();
    if (distance == 0) return;
    if (!std::isfinite(distance)) {
      if (not_finite++ == 0) first_not_finite = pair;
      return;
    }
    if (distance > tolerance && over_tolerance++ == 0) first = pair;
    if (distance > worst.distance()) worst = pair;
  }
};

/// As far as both go. The longer is still read to its end, in case it is cut short.
Result<Differences> measure(AudioReader& a, AudioReader& b, double tolerance) {
  const int channels = a.info().channels;
  std::vector<float> block_a = make_block(channels);
  std::vector<float> block_b = make_block(channels);
  for (Differences found;;) {
    const Result<std::int64_t> frames_a = a.read(block_a);
    if (!frames_a) return frames_a.error();
    const Result<std::int64_t> frames_b = b.read(block_b);
    if (!frames_b) return frames_b.error();
    if (*frames_a == 0 && *frames_b == 0) return found;
    const auto shared = static_cast<std::size_t>(std::min(*frames_a, *frames_b) * channels);
    for (std::size_t i = 0; i < shared; ++i) found.add(block_a[i], block_b[i], tolerance);
  }
}

std::string size_of(double difference) {
  std::ostringstream text;
  text << std::setprecision(3) << difference << " (" << std::fixed << std::setprecision(1)
       << 20 * std::log10(difference) << " dBFS)";
  return text.str();
}

std::string place_of(const Pair& pair, const AudioInfo& info) {
  const std::int64_t frame = pair.index / info.channels;
  const std::int64_t channel = pair.index % info.channels;
  std::ostringstream text;
  text << "frame " << frame << " (" << std::fixed << std::setprecision(6)
       << static_cast<double>(frame) / info.sample_rate << " s), channel " << channel + 1;
  if (info.channels == 2) text << (channel == 0 ? " (left)" : " (right)");
  text << ": " << std::defaultfloat << pair.a << " against " << pair.b;
  return text.str();
}

}  // namespace

Result<Comparison> compare_audio(AudioReader& a, AudioReader& b, double tolerance) {
  const AudioInfo& info = a.info();
  const AudioInfo& other = b.info();
  std::ostringstream text;
  if (info.sample_rate != other.sample_rate) {
    text << "sample rates differ: " << info.sample_rate << " against " << other.sample_rate
         << " Hz\n";
  }
  if (info.channels != other.channels) {
    text << "channels differ: " << info.channels << " against " << other.channels << '\n';
  }
  if (!text.str().empty()) return Comparison{false, text.str()};

  if (info.frames != other.frames) {
    text << "lengths differ: " << info.frames << " against " << other.frames << " frames\n";
  }
  const Result<Differences> measured = measure(a, b, tolerance);
  if (!measured) return measured.error();
  const Differences& found = *measured;
  const auto describe = [&](const char* which, const Pair& pair) {
    text << "  " << which << " at " << place_of(pair, info) << ", off by "
         << size_of(pair.distance()) << '\n';
  };
  if (found.not_finite > 0) {
    text << "NaN or infinity in " << found.not_finite << " of " << found.samples << " samples\n"
         << "  first at " << place_of(found.first_not_finite, info) << '\n';
  }
  if (found.over_tolerance > 0) {
    text << found.over_tolerance << " of " << found.samples << " samples differ by more than "
         << tolerance << '\n';
    describe("first", found.first);
    describe("worst", found.worst);
  }
  const bool matches = text.str().empty();
  if (found.not_finite == 0 && found.over_tolerance == 0) {
    text << (matches ? "the " : "the first ") << found.samples / info.channels << " frames ";
    if (found.worst.distance() == 0) {
      text << "are identical\n";
    } else {
      text << "match within " << tolerance << '\n';
      describe("worst", found.worst);
    }
  }
  return Comparison{matches, text.str()};
}

}  // namespace throng::tools
