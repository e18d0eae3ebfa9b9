#include "dsp/effects/ring.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <numbers>

namespace throng::dsp {

Tap damped_tap(int line, int delay, float gain, double nepers, int sample_rate) noexcept {
  Tap tap = plain_tap(line, delay, gain);
  // Wider spacing mirrors the response, but only above hearing.
  tap.spacing = std::clamp(sample_rate / 44'100, 1, kMaxTapSpacing);
  const double angle = 2 * std::numbers::pi * 1000 * tap.spacing / sample_rate;

  // A pass of [side, 1 - 2 side, side] loses side * angle^2, and falls steadily up to a side of
  // 1/4.
  const double sides = nepers / (angle * angle);
  const int room = std::clamp((delay - kChunkFrames) / tap.spacing, 0, kMaxTapRadius);
  tap.radius = std::min(room, static_cast<int>(std::ceil(4 * sides)));
  for (int pass = 0; pass < tap.radius; ++pass) {
    const auto side = static_cast<float>(std::min(0.25, sides / tap.radius));
    const auto before = tap.weights;
    for (std::size_t i = 0; i < before.size(); ++i) {
      const float inner = before[i == 0 ? 1 : i - 1];
      const float outer = i + 1 < before.size() ? before[i + 1] : 0;
      tap.weights[i] += side * (inner + outer - 2 * before[i]);
    }
  }
  return tap;
}

int Ring::add_line(int longest_delay) noexcept {
  const int line = used_;
  used_ += whole_chunks(longest_delay + kMaxTapReach) + 2 * kChunkFrames;
  return line;
}

void Ring::allocate() {
  const unsigned frames = std::bit_ceil(static_cast<unsigned>(used_));
  mask_ = frames - 1;
  memory_.assign(frames / kChunkFrames + kSpareChunks, Chunk{});
}

void Ring::erase(int youngest, int oldest) noexcept {
  for (int age = youngest; age <= oldest; ++age) *at(age) = 0;
  publish();
}

void Ring::clear() noexcept { std::ranges::fill(memory_, Chunk{}); }

}  // namespace throng::dsp
