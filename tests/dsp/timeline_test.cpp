#include "tests/dsp/each_simd.hpp"

namespace throng::test {
namespace {

class Loop : public EachSimd {};
THRONG_ON_EACH_SIMD(Loop);

TEST_P(Loop, EqualsOnePlayOfPastedCopies) {
  struct Region {
    int start, end, frames;
  };
  constexpr int kHeard = 12'000;
  for (const auto [start, end, frames] : {Region{0, 4410, 4410},
                                          {1000, 5410, 7000},
                                          {0, 3, 3},
                                          {700, 703, 900},
                                          {5, 6, 9},
                                          {10, 2058, 2060}}) {
    const Samples samples = noise(0.5, frames);
    const dsp::Waveform clip(samples, 1);
    const dsp::Timeline loop(clip, dsp::Course::looping(start, end));
    for (const double speed : {0.5, 0.94, 1.0, 1.06, 2.0, 16.0}) {
      Samples pasted(samples.begin(), samples.begin() + start);
      while (static_cast<double>(pasted.size()) < (kHeard + 400) * speed) {
        pasted.insert(pasted.end(), samples.begin() + start, samples.begin() + end);
      }
      EXPECT_LT(largest_difference(play(loop, speed, kHeard), play(pasted, speed, kHeard)), 2e-5)
          << start << " to " << end << " at " << speed;
    }
  }
}

TEST(Course, MapsItsFramesBackIntoTheLoop) {
  const auto loop = dsp::Course::looping(10, 13);
  EXPECT_EQ(loop.clip_frame(12), 12);
  EXPECT_EQ(loop.clip_frame(13), 10);
  EXPECT_EQ(loop.clip_frame(3'000'011), 11);
  EXPECT_EQ(dsp::Course::straight(100).clip_frame(500), 100);
}

}  // namespace
}  // namespace throng::test
