#include <gtest/gtest.h>
#include <throng/device_output.hpp>
#include <throng/paced_backend.hpp>

#include <map>
#include <thread>

#include "tests/backends/playback.hpp"
#include "tests/support/eventually.hpp"

namespace throng::test {
namespace {

/// A mixer thread that never rests, so that the game's calls meet it at every point.
std::unique_ptr<Backend> make_busy_backend() {
  const auto sink = [](std::span<const float>) {
    std::this_thread::yield();
    return Result<void>{};
  };
  return make_paced_backend(sink, {.sink_blocks = true});
}

TEST(Shutdown, AFinishHandlerMayPlayStopAndUnload) {
  Mixer mixer;
  const DeviceOutput output{mixer, make_busy_backend()};
  const Sound hum = add_stereo(mixer, stereo_noise(100), true);
  std::map<std::uint64_t, int> expected;
  std::map<std::uint64_t, int> reported;
  Voice loop;
  const auto play_next = [&] {
    loop = mixer.play(hum);
    expected[loop.id] = 1;
    expected[mixer.play(add_stereo(mixer, stereo_noise(300))).id] = 1;
  };

  play_next();
  EXPECT_TRUE(eventually([&] {
    while (const auto notice = mixer.poll()) {
      ++reported[notice->voice.id];
      if (notice->outcome != Outcome::finished) continue;
      mixer.remove_sound(notice->sound);
      mixer.stop(loop);
      if (expected.size() < 60) play_next();
    }
    return reported.size() == 60;
  }));
  EXPECT_EQ(reported, expected);
}

TEST(Shutdown, VoicesOutliveTheOutputAndEachReportsOnceThroughTheNext) {
  Mixer mixer;
  const Sound hum = add_stereo(mixer, stereo_noise(100), true);
  {
    const DeviceOutput output{mixer, make_busy_backend()};
    for (int i = 0; i < 20; ++i) mixer.play(hum);
    ASSERT_TRUE(eventually([&] { return mixer.stats().live == 20; }));
  }
  const std::int64_t closed_at = mixer.now();
  mixer.stop(hum);
  mixer.remove_sound(hum);
  EXPECT_FALSE(mixer.poll());
  EXPECT_EQ(mixer.now(), closed_at);

  const DeviceOutput output{mixer, make_busy_backend()};
  ASSERT_TRUE(eventually([&] { return mixer.stats().live == 0; }));
  std::map<std::uint64_t, int> reported;
  EXPECT_TRUE(eventually([&] {
    while (const auto notice = mixer.poll()) EXPECT_EQ(++reported[notice->voice.id], 1);
    return reported.size() == 20;
  }));
}

TEST(Shutdown, DoesNotWaitForADeviceThatNeverAsksForSamples) {
  struct Mute final : Backend {
    Result<DeviceFormat> open(DeviceFormat wanted) override { return wanted; }
    Result<void> start(Feed& /*feed*/) override { return {}; }
  };
  std::weak_ptr<int> garbage;
  {
    Mixer mixer;
    garbage = leave_garbage(mixer);
    DeviceOutput output{mixer, std::make_unique<Mute>()};
    const Sound shot = add_stereo(mixer, stereo_noise(100));
    for (int i = 0; i < 20; ++i) mixer.play(shot);
    mixer.remove_sound(shot);
    ASSERT_TRUE(output.open_and_wait());
    ASSERT_FALSE(garbage.expired());
  }
  EXPECT_TRUE(garbage.expired());
}

}  // namespace
}  // namespace throng::test
