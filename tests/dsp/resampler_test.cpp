#include <samplerate.h>

#include <cmath>

#include "tests/dsp/each_simd.hpp"

namespace throng::test {
namespace {

class Resampler : public EachSimd {
 protected:
  /// The steady part of a tone in a clip at `rate`, as heard at 48 kHz.
  Samples tone(double hz, double rate, double pitch) {
    constexpr int kSkipped = 1024;
    constexpr int kFrames = 4096;
    const double speed = pitch * rate / 48'000;
    const auto length = static_cast<std::size_t>((kFrames + 2 * kSkipped) * speed) + 200;
    const Samples heard = play(sine(hz, 0.5, length, rate), speed, kSkipped + kFrames);
    return {heard.begin() + kSkipped, heard.end()};
  }
};
THRONG_ON_EACH_SIMD(Resampler);

TEST_P(Resampler, RunsOnTheInstructionSetThatWasAskedFor) { EXPECT_EQ(kernels.simd, GetParam()); }

TEST_P(Resampler, IsCleanAndFlatNearPitchOne) {
  for (const double rate : {44'100.0, 48'000.0}) {
    for (const double pitch : {0.8, 0.94, 0.999, 1.0, 1.003, 1.06, 1.0884, 1.2}) {
      for (const double hz : {100.0, 1000.0, 5000.0, 8000.0, 10'000.0, 13'000.0, 15'000.0}) {
        SCOPED_TRACE(testing::Message() << hz << " Hz in " << rate << " at pitch " << pitch);
        const ToneFit fit = fit_tone(tone(hz, rate, pitch), hz * pitch);
        EXPECT_GT(fit.sinad_db, hz <= 10'000 ? 80 : 72);
        EXPECT_NEAR(to_db(fit.amplitude / 0.5), 0, 0.1);
      }
    }
  }
}

TEST_P(Resampler, IsCleanAndFlatFromASixteenthToSixteenTimes) {
  for (const double pitch : {0.0625, 0.3, 0.5, 1.25, 1.26, 1.5, 2.0, 2.2, 3.0, 4.0, 7.7, 16.0}) {
    for (const double share : {0.1, 1.0}) {
      const double hz = share * 10'000 / std::max(pitch, 1.0);
      SCOPED_TRACE(testing::Message() << hz << " Hz at pitch " << pitch);
      const ToneFit fit = fit_tone(tone(hz, 48'000, pitch), hz * pitch);
      EXPECT_GT(fit.sinad_db, 80);
      EXPECT_NEAR(to_db(fit.amplitude / 0.5), 0, 0.1);
    }
  }
}

TEST_P(Resampler, RemovesWhatIsPitchedAbove30Kilohertz) {
  for (const double rate : {44'100.0, 48'000.0}) {
    for (const double pitch : {1.51, 1.7, 2.0, 2.1, 2.11, 2.28, 2.5, 3.0, 3.7, 4.0}) {
      for (int hz = 20'000; hz * pitch > 30'000; hz -= 750) {
        EXPECT_LT(to_db(rms(tone(hz, rate, pitch)) / (0.5 / std::sqrt(2))), -72)
            << hz << " Hz in " << rate << " at pitch " << pitch;
      }
    }
  }
}

TEST_P(Resampler, GivesTheSamplesBackAtSpeedOne) {
  for (const int frames : {1, 2, 255, 256, 257, 5000}) {
    Samples expected = noise(1, frames, frames);
    const Samples heard = play(expected, 1, frames + 300);
    expected.resize(heard.size());
    EXPECT_LT(largest_difference(heard, expected), 2e-5) << frames << " frames";
  }
}

TEST_P(Resampler, KeepsStereoChannelsApart) {
  const Samples left = noise(1, 9000, 1);
  const Samples right = noise(1, 9000, 2);
  const dsp::Waveform clip(interleave(left, right), 2);
  for (const double speed : {0.7, 1.0, 1.1, 1.9, 5.0}) {
    EXPECT_EQ(play(dsp::Timeline(clip), speed, 1500, 0), play(left, speed, 1500)) << speed;
    EXPECT_EQ(play(dsp::Timeline(clip), speed, 1500, 1), play(right, speed, 1500)) << speed;
  }
}

TEST_P(Resampler, AgreesWithLibsamplerate) {
  Samples chord(20'000);
  for (const double hz : {220.0, 1234.0, 3777.0, 6100.0}) {
    const Samples part = sine(hz, 0.2, chord.size());
    for (std::size_t i = 0; i < chord.size(); ++i) chord[i] += part[i];
  }
  for (const double speed : {0.5, 0.91875, 1.06, 2.5}) {
    Samples reference(4000);
    SRC_DATA job{chord.data(), reference.data(), 20'000, 4000, 0, 0, 0, 1 / speed};
    ASSERT_EQ(src_simple(&job, SRC_SINC_BEST_QUALITY, 1), 0);
    const Samples heard = play(chord, speed, 4000);
    EXPECT_LT(largest_difference(std::span(heard).subspan(500), std::span(reference).subspan(500)),
              1e-4)
        << speed;
  }
}

TEST_P(Resampler, HandlesTheHighestSpeed) {
  const Samples heard = play(sine(20, 0.5, 300'000), dsp::kMaxSpeed, 1024);
  EXPECT_GT(fit_tone(std::span(heard).subspan(64), 20 * dsp::kMaxSpeed).sinad_db, 80);
}

TEST_P(Resampler, AddsARampedVoiceAndTouchesNoOtherFrame) {
  const dsp::Waveform clip(Samples(2000, 1), 1);
  dsp::Resampler resampler(kernels);
  for (int frames = 1; frames <= 40; ++frames) {
    dsp::StereoBuffer buffer(64);
    const dsp::Stereo out = buffer.view();
    std::fill_n(out.left, 64, 3.0f);
    resampler.mix(dsp::Timeline(clip), {dsp::to_fixed(500)}, dsp::Motion::steady(0.9), frames,
                  dsp::GainRamp::between({0, 1}, {1, 1}, frames), out.from(5));
    for (int i = 0; i < 64; ++i) {
      const bool inside = i >= 5 && i < 5 + frames;
      ASSERT_NEAR(out.left[i], inside ? 3 + (i - 5.0) / frames : 3, 1e-5) << frames << " at " << i;
      ASSERT_NEAR(out.right[i], inside ? 1 : 0, 1e-5) << frames << " at " << i;
    }
  }
}

TEST(Motion, AGlideCoversTheDistanceOfItsMeanSpeed) {
  for (const int frames : {1, 31, 32, 100, 256, 1024}) {
    const dsp::Motion motion = dsp::Motion::glide(1.3, -0.2, frames);
    EXPECT_NEAR(std::ldexp(static_cast<double>(motion.distance(frames)), -32), 1.3 * frames, 1e-6);
  }
}

}  // namespace
}  // namespace throng::test
