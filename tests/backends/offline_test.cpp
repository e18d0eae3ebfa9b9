#include <throng/offline.hpp>

#include <gtest/gtest.h>

#include <limits>

#include "tests/backends/playback.hpp"

namespace throng::test {
namespace {

Samples render_noise(std::int64_t frames, int block_frames, const MixerConfig& config = {}) {
  Mixer mixer(config);
  mixer.play(add_stereo(mixer, stereo_noise(3000)));
  return render_offline(mixer, frames, block_frames);
}

TEST(Offline, FrameZeroIsTimeZero) {
  for (const bool limiter : {true, false}) {
    const Samples out = render_noise(3000, 1024, {.limiter = limiter});
    EXPECT_LT(largest_difference(out, stereo_noise(3000)), 1e-4) << "limiter " << limiter;
  }
}

TEST(Offline, AnyBlockSizeGivesTheSameBytes) {
  const Samples expected = render_noise(5001, 1024);
  ASSERT_EQ(expected.size(), 2 * 5001);
  for (const int block : {-5, 0, 1, 7, 256, 5001, std::numeric_limits<int>::max()}) {
    EXPECT_EQ(render_noise(5001, block), expected) << "block " << block;
  }
}

TEST(Offline, LaterCallsCarryOn) {
  Mixer mixer;
  mixer.play(add_stereo(mixer, stereo_noise(3000)));
  Samples joined;
  for (const int frames : {0, -1, 1, 999, 2000}) {
    const Samples part = render_offline(mixer, frames);
    joined.insert(joined.end(), part.begin(), part.end());
  }
  EXPECT_EQ(joined, render_noise(3000, 1024));
}

TEST(Offline, HandsOverOneBlockAtATime) {
  Mixer mixer;
  std::size_t total = 0;
  const auto count = [&](std::span<const float> block) -> Result<void> {
    EXPECT_FALSE(block.empty());
    EXPECT_LE(block.size(), 2 * 10);
    total += block.size();
    return {};
  };
  EXPECT_TRUE(render_offline(mixer, 1005, count, 10));
  EXPECT_EQ(total, 2 * 1005);
}

TEST(Offline, StopsAtTheSinksFirstError) {
  Mixer mixer;
  int calls = 0;
  const auto fail_third = [&](std::span<const float>) -> Result<void> {
    if (++calls == 3) return Error{"disk full"};
    return {};
  };
  const auto result = render_offline(mixer, std::numeric_limits<std::int64_t>::max(), fail_third);
  ASSERT_FALSE(result);
  EXPECT_EQ(result.error().message, "disk full");
  EXPECT_EQ(calls, 3);
}

TEST(Offline, CollectsAlongTheWay) {
  Mixer mixer;
  const auto garbage = leave_garbage(mixer);
  ASSERT_FALSE(garbage.expired());
  const auto until_collected = [&](std::span<const float>) -> Result<void> {
    if (garbage.expired()) return Error{"collected"};
    return {};
  };
  EXPECT_FALSE(render_offline(mixer, 48'000, until_collected));
  EXPECT_LT(mixer.now(), 24'000);
}

}  // namespace
}  // namespace throng::test
