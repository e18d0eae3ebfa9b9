#include "tests/tools/command.hpp"

#include <limits>

namespace throng::test {
namespace {

class Diff : public Command {
 protected:
  /// Against flat.wav.
  Exit diff(const Samples& samples, const std::string& options = "") const {
    write_clip("other.wav", samples, 48'000, 2);
    return throng("diff flat.wav other.wav " + options);
  }

  Samples flat = Samples(2 * 4800, 0.25f);
};

TEST_F(Diff, EqualFilesMatchEvenWithNoTolerance) {
  const Exit exit = diff(flat, "--tolerance 0");
  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(exit.out, "the 4800 frames are identical\n");
}

TEST_F(Diff, SaysWhereAndByHowMuch) {
  flat[2 * 100] += 0.00005f;
  flat[2 * 480 + 1] = 0.251f;
  flat[2 * 2400] = 0.15f;
  const Exit exit = diff(flat);
  EXPECT_EQ(exit.status, 2);
  EXPECT_EQ(exit.out,
            "2 of 9600 samples differ by more than 0.0001\n"
            "  first at frame 480 (0.010000 s), channel 2 (right): 0.25 against 0.251, off by "
            "0.001 (-60.0 dBFS)\n"
            "  worst at frame 2400 (0.050000 s), channel 1 (left): 0.25 against 0.15, off by 0.1 "
            "(-20.0 dBFS)\n");
}

TEST_F(Diff, TheToleranceIsTheLargestDifferenceThatMatches) {
  flat.back() = 0.375f;
  const Exit exit = diff(flat, "--tolerance 0.125");
  EXPECT_EQ(exit.status, 0);
  EXPECT_TRUE(contains(exit.out, "worst at frame 4799"));
  EXPECT_EQ(diff(flat, "--tolerance 0.124").status, 2);
}

TEST_F(Diff, NaNMatchesNothingNotEvenItself) {
  flat[2 * 7] = std::numeric_limits<float>::quiet_NaN();
  const Exit exit = diff(flat, "--tolerance 100");
  EXPECT_EQ(exit.status, 2);
  EXPECT_TRUE(exit.out.starts_with("NaN or infinity in 1 of 9600 samples\n  first at frame 7 "));
  EXPECT_EQ(throng("diff other.wav other.wav").status, 2);
}

TEST_F(Diff, FilesOfTwoLengthsAreComparedAsFarAsTheyGo) {
  flat.resize(2 * 4000);
  const Exit exit = diff(flat);
  EXPECT_EQ(exit.status, 2);
  EXPECT_EQ(exit.out,
            "lengths differ: 4800 against 4000 frames\nthe first 4000 frames are identical\n");
}

TEST_F(Diff, CountsFramesAcrossBlocks) {
  flat[2 * 4500] = 0;
  EXPECT_TRUE(contains(diff(flat).out, "first at frame 4500 "));
}

TEST_F(Diff, RateAndChannelsMustAgree) {
  write_clip("other.wav", flat, 44'100, 1);
  const Exit exit = throng("diff flat.wav other.wav");
  EXPECT_EQ(exit.status, 2);
  EXPECT_EQ(exit.out,
            "sample rates differ: 48000 against 44100 Hz\nchannels differ: 2 against 1\n");
}

}  // namespace
}  // namespace throng::test
