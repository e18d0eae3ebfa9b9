#include <cmath>

#include "dsp/compressor.hpp"
#include "dsp/limiter.hpp"
#include "tests/dsp/each_simd.hpp"

namespace throng::test {
namespace {

class Dynamics : public EachSimd {
 protected:
  template <class Effect>
  Samples through(Effect& effect, Samples samples) {
    samples.resize(samples.size() / kBlock * kBlock);
    dsp::BlockBuffer buffer(kBlock, 1);
    for (auto block = samples.begin(); block != samples.end(); block += kBlock) {
      std::copy_n(block, kBlock, buffer.view().channel(0));
      std::copy_n(block, kBlock, buffer.view().channel(1));
      effect.process(kernels, buffer.view(), kBlock);
      std::copy_n(buffer.view().channel(1), kBlock, block);
    }
    return samples;
  }

  static std::span<const float> settled(const Samples& samples) {
    return std::span(samples).last(samples.size() / 2);
  }
};
THRONG_ON_EACH_SIMD(Dynamics);

TEST_P(Dynamics, TheLimiterOnlyDelaysWhatIsUnderItsCeiling) {
  dsp::Limiter limiter(48'000, 1);
  Samples expected = sine(1000, 0.5, 5120);
  const Samples heard = through(limiter, expected);
  expected.insert(expected.begin(), limiter.latency_frames(), 0);
  expected.resize(heard.size());
  EXPECT_EQ(heard, expected);
}

TEST_P(Dynamics, TheLimiterHoldsALoudToneAtItsCeilingWithoutDistortion) {
  for (const double hz : {30.0, 100.0, 997.0, 12'000.0}) {
    dsp::Limiter limiter(48'000, 1);
    const Samples heard = through(limiter, sine(hz, 4, 48'000, 48'000, 0.3));
    EXPECT_LE(to_db(peak(heard)), -1) << hz;
    EXPECT_GT(to_db(peak(settled(heard))), -1.1) << hz;
    EXPECT_GT(fit_tone(settled(heard), hz).sinad_db, 40) << hz;
  }
}

TEST_P(Dynamics, TheLimiterTurnsASpikeDownInsteadOfClippingIt) {
  for (std::size_t at = 1000; at < 1040; ++at) {
    dsp::Limiter limiter(48'000, 1);
    Samples samples(2048);
    samples[at] = 100;
    samples[at + 1] = 50;
    const Samples heard = through(limiter, samples);
    const std::size_t out = at + limiter.latency_frames();
    EXPECT_NEAR(heard[out], dsp::Limiter::kCeiling, 1e-3);
    EXPECT_NEAR(heard[out + 1], dsp::Limiter::kCeiling / 2, 1e-3);
  }
}

TEST_P(Dynamics, TheLimiterLetsGoCompletely) {
  dsp::Limiter limiter(48'000, 1);
  through(limiter, noise(10, 5000));
  EXPECT_LT(limiter.gain(), 0.1);
  through(limiter, Samples(48'000));
  EXPECT_TRUE(limiter.at_rest());
}

TEST_P(Dynamics, TheCompressorSettlesOnItsCurve) {
  struct Case {
    float knee_db;
    double in_db, out_db;
  };
  for (const auto [knee_db, in_db, out_db] : {Case{0, -30, -30},
                                              {0, -8, -17},
                                              {0, 0, -15},
                                              {8, -25, -25},
                                              {8, -20, -20.75},
                                              {8, -8, -17}}) {
    dsp::Compressor compressor;
    compressor.configure({.threshold_db = -20, .ratio = 4, .knee_db = knee_db}, 48'000);
    const Samples heard = through(compressor, sine(997, std::pow(10, in_db / 20), 24'000));
    const ToneFit fit = fit_tone(settled(heard), 997);
    EXPECT_NEAR(to_db(fit.amplitude), out_db, 0.1) << in_db;
    EXPECT_GT(fit.sinad_db, 60) << in_db;
  }
}

TEST_P(Dynamics, TheCompressorKeepsItsTimeConstants) {
  dsp::Compressor compressor;
  const Seconds ten_blocks(10.0 * kBlock / 48'000);
  compressor.configure({-20, 2, 0, ten_blocks, 20 * ten_blocks}, 48'000);
  through(compressor, Samples(10 * kBlock, 1));
  EXPECT_NEAR(compressor.reduction_db(), 10 * (1 - std::exp(-1)), 0.01);
  through(compressor, Samples(100 * kBlock, 1));
  for (int block = 0; block < 200; ++block) compressor.rest(kernels, kBlock, {});
  EXPECT_NEAR(compressor.reduction_db(), 10 * std::exp(-1), 0.25);
}

}  // namespace
}  // namespace throng::test
