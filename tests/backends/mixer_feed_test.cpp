#include "backends/mixer_feed.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <tuple>

#include "tests/backends/playback.hpp"

namespace throng::test {
namespace {

using backends::MixerFeed;

Samples drawn(Mixer& mixer, DeviceFormat format, std::size_t frames,
              std::size_t block_frames = 333) {
  const auto feed = *MixerFeed::create(mixer, format);
  const auto channels = static_cast<std::size_t>(format.channels);
  Samples out(frames * channels, NAN);
  for (std::span<float> rest = out; !rest.empty();) {
    const auto block = rest.first(std::min(rest.size(), block_frames * channels));
    feed->fill(block);
    rest = rest.subspan(block.size());
  }
  return out;
}

Samples fed(std::span<const float> stereo, DeviceFormat format, std::size_t frames,
            std::size_t block_frames = 333, const MixerConfig& config = {}) {
  Mixer mixer(config);
  mixer.play(add_stereo(mixer, stereo));
  return drawn(mixer, format, frames, block_frames);
}

/// The frame that a device gets while the mixer gives this one again and again.
Samples steady(const Samples& frame, DeviceFormat format) {
  Mixer mixer({.channels = static_cast<int>(frame.size())});
  Samples samples;
  for (int i = 0; i < 4000; ++i) samples.insert(samples.end(), frame.begin(), frame.end());
  inject(mixer, samples);
  const Samples out = drawn(mixer, format, 2000);
  return {out.end() - format.channels, out.end()};
}

TEST(MixerFeed, LeavesTheMixersOwnFormatUntouched) {
  const Samples sound = stereo_noise(2000);
  EXPECT_EQ(fed(sound, {}, 3000), mix_of(sound, 3000));
}

TEST(MixerFeed, GivesMonoTheMeanOfBothSides) {
  const Samples sound = stereo_noise(2000);
  const Samples mix = mix_of(sound, 3000);
  const Samples mono = fed(sound, {48'000, 1}, 3000);
  for (std::size_t i = 0; i < 3000; ++i) ASSERT_EQ(mono[i], (mix[2 * i] + mix[2 * i + 1]) / 2) << i;
}

TEST(MixerFeed, GivesSurroundTheFrontPairAndSilence) {
  const Samples sound = stereo_noise(2000);
  const Samples mix = mix_of(sound, 3000);
  const Samples six = fed(sound, {48'000, 6}, 3000);
  for (std::size_t i = 0; i < six.size(); ++i) {
    ASSERT_EQ(six[i], i % 6 < 2 ? mix[i / 6 * 2 + i % 6] : 0) << i;
  }
}

TEST(MixerFeed, GivesAMonoMixToBothFrontSpeakers) {
  const Samples sound = stereo_noise(2000);
  const Samples mono = fed(sound, {48'000, 1}, 3000, 333, {.channels = 1});
  ASSERT_GT(rms(mono), 0.1);
  for (const int channels : {2, 6}) {
    const Samples out = fed(sound, {48'000, channels}, 3000, 333, {.channels = 1});
    for (std::size_t i = 0; i < out.size(); ++i) {
      ASSERT_EQ(out[i], i % channels < 2 ? mono[i / channels] : 0) << i;
    }
  }
}

TEST(MixerFeed, LosesNoSpeakerOfASurroundMixOnAnyDevice) {
  const Samples six{0.01f, 0.02f, 0.04f, 0.08f, 0.16f, 0.32f};
  const Samples eight{0.01f, 0.02f, 0.04f, 0.08f, 0.16f, 0.32f, 0.003f, 0.005f};
  const float middle = 0.12f * std::sqrt(0.5f);
  const std::pair<Samples, Samples> cases[] = {
      {six, {0.255f + middle}},
      {six, {0.17f + middle, 0.34f + middle}},
      {six, {0.17f + middle, 0.34f + middle, 0, 0}},
      {six, six},
      {six, {0.01f, 0.02f, 0.04f, 0.08f, 0.16f, 0.32f, 0, 0}},
      {eight, {0.259f + middle}},
      {eight, {0.173f + middle, 0.345f + middle}},
      {eight, {0.01f, 0.02f, 0.04f, 0.08f, 0.163f, 0.325f}},
      {eight, {0.01f, 0.02f, 0.04f, 0.08f, 0.163f, 0.325f, 0}},
      {eight, eight},
      {eight, {0.01f, 0.02f, 0.04f, 0.08f, 0.16f, 0.32f, 0.003f, 0.005f, 0, 0}}};
  for (const auto& [mixed, expected] : cases) {
    for (const int rate : {48'000, 44'100}) {
      const Samples heard = steady(mixed, {rate, static_cast<int>(expected.size())});
      EXPECT_LT(largest_difference(heard, expected), 1e-5)
          << mixed.size() << " to " << expected.size() << " at " << rate;
    }
  }
}

TEST(MixerFeed, FoldsAFullScaleMixWithoutClipping) {
  Samples everywhere;
  for (const float sample : sine(200, 0.85, 24'000)) everywhere.insert(everywhere.end(), 8, sample);
  Samples first;
  for (const std::size_t block : {1u, 333u}) {
    Mixer mixer({.channels = 8});
    inject(mixer, everywhere);
    const Samples left = channel(drawn(mixer, {}, 20'000, block), 0);
    EXPECT_NEAR(to_db(peak(left)), -1, 0.01);
    EXPECT_GT(fit_tone(std::span(left).subspan(5000), 200).sinad_db, 40);
    if (first.empty()) first = left;
    EXPECT_TRUE(left == first);
  }
}

TEST(MixerFeed, KeepsPitchLevelAndTimingAtAnotherRate) {
  const Samples sound = interleave(sine(1000, 0.5, 48'000), sine(15'000, 0.25, 48'000));
  for (const int rate : {44'100, 96'000}) {
    SCOPED_TRACE(rate);
    const auto frames = static_cast<std::size_t>(rate);
    const Samples out = fed(sound, {rate, 2}, frames, 333, {.limiter = false});
    for (const auto& [side, hz, amplitude] : {std::tuple{0u, 1000, 0.5}, {1u, 15'000, 0.25}}) {
      // From a tenth of a second in, where both tones are at phase 0 again.
      const Samples tone = channel(out, side);
      const ToneFit fit = fit_tone(std::span(tone).subspan(frames / 10, frames / 2), hz, rate);
      EXPECT_NEAR(to_db(fit.amplitude / amplitude), 0, 0.01);
      EXPECT_NEAR(fit.phase, 0, 0.01);
      EXPECT_GT(fit.sinad_db, 90);
    }
  }
}

TEST(MixerFeed, KeepsTheFirstFrameAtAnotherRate) {
  const Samples click{0.5f, 0.5f};
  const Samples out = fed(click, {96'000, 2}, 100, 333, {.limiter = false});
  EXPECT_GT(out[0], 0.45f);
}

TEST(MixerFeed, ConversionDoesNotTakeALimitedMixOverFullScale) {
  const Samples out = fed(noise(4, 2 * 10'000), {44'100, 2}, 9000);
  EXPECT_GT(peak(out), 0.89);
  EXPECT_LE(peak(out), 1);
}

TEST(MixerFeed, ConvertsTheSameWhateverTheBlockSize) {
  const Samples sound = stereo_noise(4000);
  const Samples expected = fed(sound, {44'100, 1}, 4000, 4000);
  ASSERT_GT(rms(expected), 0.1);
  for (const std::size_t block : {1u, 64u, 1000u}) {
    EXPECT_LT(largest_difference(fed(sound, {44'100, 1}, 4000, block), expected), 1e-6) << block;
  }
}

TEST(MixerFeed, FillsEveryFrameAtTheMostDistantRates) {
  const Samples sound = stereo_noise(100);
  EXPECT_LT(
      peak(fed(sound, {kClipRateRange.min, 2}, 500, 333, {.sample_rate = kMixerRateRange.max})), 1);
  EXPECT_LT(
      peak(fed(sound, {kClipRateRange.max, 2}, 500, 333, {.sample_rate = kMixerRateRange.min})), 1);
}

}  // namespace
}  // namespace throng::test
