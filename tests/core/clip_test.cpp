#include <limits>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

std::string problem(const Samples& samples, const ClipFormat& format = {}) {
  return Clip::from_samples(samples, format).error().message;
}

TEST(Clips, SayWhatIsWrongWithTheirSamples) {
  EXPECT_EQ(problem({0, 0, 0, std::numeric_limits<float>::quiet_NaN()}, {.channels = 2}),
            "frame 1 is NaN");
  EXPECT_EQ(problem({-std::numeric_limits<float>::infinity()}), "frame 0 is infinite");
  EXPECT_EQ(problem({}), "there are 0 frames; a clip has 1 to 268435456");
  EXPECT_EQ(problem({0, 0, 0}, {.channels = 2}), "the last stereo frame has only one sample");
  EXPECT_EQ(problem({0, 0, 0}, {.channels = 3}), "there are 3 channels; a clip has 1 or 2");
  EXPECT_EQ(problem({0}, {.sample_rate = 0}),
            "the sample rate is 0 Hz; a clip's is 1000 to 768000");
  EXPECT_NE(problem({0, 0}, {.loop = LoopRegion{1, 1}}), "");
  EXPECT_FALSE(Mixer().add_sound(Clip{}));
  EXPECT_FALSE(Clip{}.converted(24'000));
}

TEST(Clips, KeepTheirSamplesInAboutFourBytesEach) {
  const Samples samples = noise(1, 2 * kRate);
  const Clip clip = *Clip::from_samples(samples, {.sample_rate = 24'000, .channels = 2});
  EXPECT_LT(largest_difference(clip.samples(), samples), 1e-5);
  EXPECT_EQ(clip.duration(), 2s);
  EXPECT_EQ(clip.peak(), peak(samples));
  EXPECT_LT(clip.memory_bytes(), 4.1 * static_cast<double>(samples.size()));
}

TEST(Clips, ConvertToALowerRate) {
  const Clip clip = mono(sine(1000, 0.5, kRate));
  const Clip small = *clip.converted(16'000);
  EXPECT_EQ(small.frames(), 16'000);
  EXPECT_LT(small.memory_bytes(), clip.memory_bytes() * 35 / 100);
  const Samples samples = small.samples();
  const Samples expected = sine(1000, 0.5, 16'000, 16'000);
  EXPECT_LT(largest_difference(std::span(samples).subspan(200, 15'000),
                               std::span(expected).subspan(200, 15'000)),
            1e-4);
}

TEST(Clips, KeepALoopSeamlessAndInTuneWhenConverted) {
  // Seven periods in 1001 frames, which is no whole number of frames at the new rate.
  const double hz = 7.0 * kRate / 1001;
  const Clip clip = *mono(sine(hz, 0.5, 1500)).converted(22'050, LoopRegion{300, 1301});
  Rig rig;
  rig.play(rig.add_sound(clip, {.loop = true}));
  rig.both(5000);
  EXPECT_GT(fit_tone(rig.left(kRate), hz).sinad_db, 80);
}

}  // namespace
}  // namespace throng::test
