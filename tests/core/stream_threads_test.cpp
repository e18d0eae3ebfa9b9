#include <throng/pcm_queue.hpp>
#include <throng/stream_thread.hpp>

#include <atomic>
#include <future>
#include <thread>

#include "tests/core/fake_stream.hpp"
#include "tests/core/rig.hpp"
#include "tests/support/eventually.hpp"

namespace throng::test {
namespace {

std::shared_ptr<FakeStream> threaded(Samples samples) {
  auto source = FakeStream::of(std::move(samples));
  source->feeder = start_stream_thread;
  return source;
}

TEST(StreamThreads, OfflineRendersAreTheSameBytesBesideABusyFeeder) {
  const auto source = FakeStream::of(noise(0.1f, 3 * kRate));
  const auto render = [&](bool helped) {
    Rig rig({.max_streams = 6});
    rig.waits = true;
    std::atomic<bool> done = !helped;
    std::thread helper([&] {
      while (!done) rig.feed_streams();
    });
    Samples heard;
    for (int round = 0; round < 60; ++round) {
      const Sound sound =
          rig.add_sound(source->clip(), {.loop = true, .loop_end = 5000 + round * 999});
      const Voice voice = rig.play(sound, {.pitch = 3});
      rig.remove_sound(sound);
      for (int step = 0; step < 3; ++step) {
        const Samples block = rig.left(700);
        heard.insert(heard.end(), block.begin(), block.end());
        (round + step) % 2 == 0 ? rig.seek(voice, round * 20ms) : rig.release(voice);
      }
    }
    done = true;
    helper.join();
    return heard;
  };
  EXPECT_EQ(render(true), render(false));
}

TEST(StreamThreads, ALiveMixerNeverPlaysAWrongFrame) {
  const auto source = FakeStream::of(Samples(kRate, 0.5f));
  Rig rig({.max_streams = 1});
  std::atomic<bool> done = false;
  std::thread feeder([&] {
    while (!done) rig.feed_streams();
  });
  const Sound sound = rig.add_sound(
      source->clip(), {.start = 100ms, .loop = true, .loop_start = 9000, .loop_end = 20'000});
  for (int round = 0; round < 100; ++round) {
    const Voice voice = rig.play(sound, {.from = round * 3ms});
    Samples heard = rig.left(round * 100 + 1);
    round % 2 == 0 ? rig.release(voice) : rig.seek(voice, 400ms);
    const Samples rest = rig.left(10'000);
    heard.insert(heard.end(), rest.begin(), rest.end());
    // Fades of a constant are all that may be heard, however late the feeder is.
    ASSERT_LT(largest_step(heard), 0.002) << round;
  }
  done = true;
  feeder.join();
}

TEST(StreamThreads, HungReadsHoldUpNoOtherStream) {
  std::promise<void> disk_returns;
  const auto hung = threaded(noise(0.1f, kRate));
  const Clip hung_clip = hung->clip();
  std::atomic<int> hung_reads = 0;
  hung->on_read = [&, returned = disk_returns.get_future().share()](std::int64_t) -> Result<void> {
    ++hung_reads;
    returned.wait();
    return {};
  };
  const auto healthy = threaded(Samples(kRate, 0.5f));

  Rig rig;
  for (int i = 0; i < 2; ++i) rig.play(rig.add_sound(hung_clip, {.loop = true}), {.pan = 1});
  rig.ticks();
  EXPECT_TRUE(eventually([&] { return hung_reads == 2; }));
  rig.play(rig.add_sound(healthy->clip(), {.loop = true}), {.pan = -1, .from = 500ms});
  EXPECT_TRUE(eventually([&] { return rig.settled() > 0.49; }));
  disk_returns.set_value();
  EXPECT_TRUE(eventually([&] { return rig.both(kTick), rig.stats().real == 3; }));
}

TEST(StreamThreads, AQueueCarriesEveryFrameFromAnotherThread) {
  constexpr int kFrames = 100'000;
  PcmQueue queue = *PcmQueue::create({.capacity = 50ms});
  std::thread writer([&] {
    const Samples packet(333, 0.5f);
    for (std::int64_t left = kFrames; left > 0; std::this_thread::yield()) {
      left -= queue.write(std::span(packet).first(std::min<std::int64_t>(left, 333)));
    }
    queue.finish();
  });
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(queue.clip()), {.pan = -1});
  double loudest = 0;
  while (rig.is_playing(voice)) {
    loudest = std::max(loudest, peak(rig.left(kTick)));
    std::this_thread::yield();
  }
  writer.join();
  EXPECT_NEAR(loudest, 0.5, 1e-4);
  EXPECT_EQ(queue.frames_played(), kFrames);
}

}  // namespace
}  // namespace throng::test
