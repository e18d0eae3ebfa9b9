#include "dsp/panner.hpp"

#include <cstddef>
#include <span>

namespace throng::dsp {
namespace {

struct Speaker {
  std::size_t channel;
  Bearing bearing;
};

constexpr float kCos30 = 0.8660254f;
constexpr float kSin110 = 0.9396926f;
constexpr float kCos110 = -0.3420201f;

// Clockwise from the centre, at the angles of ITU-R BS.775 and BS.2051.
constexpr std::array<Speaker, 5> kFive{{{2, {0, 1}},
                                        {1, {0.5f, kCos30}},
                                        {5, {kSin110, kCos110}},
                                        {4, {-kSin110, kCos110}},
                                        {0, {-0.5f, kCos30}}}};
constexpr std::array<Speaker, 7> kSeven{{{2, {0, 1}},
                                         {1, {0.5f, kCos30}},
                                         {7, {1, 0}},
                                         {5, {0.5f, -kCos30}},
                                         {4, {-0.5f, -kCos30}},
                                         {6, {-1, 0}},
                                         {0, {-0.5f, kCos30}}}};

/// Positive if `b` is clockwise of `a`.
float turn(Bearing a, Bearing b) noexcept { return a.front * b.right - a.right * b.front; }

}  // namespace

SpeakerGains surround_gains(Bearing bearing, int channels) noexcept {
  const auto ring =
      channels == 6 ? std::span<const Speaker>(kFive) : std::span<const Speaker>(kSeven);
  const float length = std::sqrt(bearing.right * bearing.right + bearing.front * bearing.front);
  const float focus = std::min(length * 1.000001f, 1.0f);
  const float even_power = (1 - focus) / static_cast<float>(ring.size());

  SpeakerGains gains{};
  const auto gain_of = [&](const Speaker& speaker) -> float& {
    return gains[speaker.channel / 2][speaker.channel % 2];
  };
  const float even_gain = std::sqrt(even_power);
  for (const Speaker& speaker : ring) gain_of(speaker) = even_gain;
  const Speaker* before = &ring.back();
  for (const Speaker& after : ring) {
    const float first = turn(bearing, after.bearing);
    const float second = turn(before->bearing, bearing);
    const float power = first * first + second * second;
    if (first >= 0 && second >= 0 && power > 1e-12f) {
      gain_of(*before) = std::sqrt(even_power + focus * first * first / power);
      gain_of(after) = std::sqrt(even_power + focus * second * second / power);
      break;
    }
    before = &after;
  }
  return gains;
}

}  // namespace throng::dsp
