#include <throng/pcm_queue.hpp>

#include <cmath>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

TEST(PcmQueue, SoundsLikeAClipOfTheSameSamples) {
  for (const int channels : {1, 2}) {
    for (const float pitch : {0.3f, 1.0f, 7.0f}) {
      const Samples samples = noise(0.5, 60'000);
      Rig loaded;
      loaded.play(loaded.add_sound(*Clip::from_samples(samples, {44'100, channels})),
                  {.pitch = pitch});

      Rig rig;
      PcmQueue queue = *PcmQueue::create({44'100, channels, 100ms});
      std::span<const float> rest = samples;
      rig.set_tick_hook([&](std::int64_t /*frame*/) {
        rest = rest.subspan(queue.write(rest) * channels);
        if (rest.empty()) queue.finish();
      });
      const Voice voice = rig.play(rig.add_sound(queue.clip()), {.pitch = pitch});
      const auto frames = static_cast<int>(60'000.0 / channels / pitch * kRate / 44'100);
      EXPECT_EQ(rig.both(frames), loaded.both(frames));
      rig.ticks(2);
      EXPECT_EQ(rig.fate(voice), "finished end_of_clip");
      EXPECT_EQ(queue.frames_played(), 60'000 / channels);
      EXPECT_EQ(rig.stats().underruns, 0);
    }
  }
}

TEST(PcmQueue, WaitsWithoutAClickWhenItRunsDry) {
  const Samples tone = sine(100, 0.5, kRate);
  Rig rig;
  PcmQueue queue = *PcmQueue::create({});
  const Voice voice = rig.play(rig.add_sound(queue.clip()));
  Samples heard;
  for (int burst = 0; burst < 10; ++burst) {
    queue.write(std::span(tone).subspan(burst * 3333, 3333));
    const Samples block = rig.left(6000);
    heard.insert(heard.end(), block.begin(), block.end());
    EXPECT_EQ(block.back(), 0);
    EXPECT_NEAR(queue.frames_queued(), 430, 130);
  }
  EXPECT_LT(largest_step(heard), kNoClick);
  EXPECT_TRUE(rig.is_playing(voice));
  EXPECT_EQ(rig.stats().underruns, 10);
}

TEST(PcmQueue, RunsDryWithoutAClickWhenItsPitchJumps) {
  Rig rig;
  PcmQueue queue = *PcmQueue::create({});
  const Voice voice = rig.play(rig.add_sound(queue.clip()));
  queue.write(Samples(600, 0.5f));
  rig.ticks();
  rig.set_pitch(voice, 4);
  EXPECT_LT(largest_step(rig.left(2 * kTick)), 0.002);
}

TEST(PcmQueue, StartsOnceItsPrebufferIsFull) {
  Rig rig;
  PcmQueue queue = *PcmQueue::create({.prebuffer = 100ms});
  rig.play(rig.add_sound(queue.clip()));
  queue.write(Samples(4799, 0.5f));
  EXPECT_EQ(rig.settled(), 0);
  queue.write(Samples(1, 0.5f));
  EXPECT_LT(largest_difference(rig.left(4000), Samples(4000, 0.5f * kCentre)), 1e-4);
}

TEST(PcmQueue, TakesOnlyWhatFitsAndNothingHarmful) {
  PcmQueue queue = *PcmQueue::create({.channels = 2, .capacity = 100ms});
  EXPECT_EQ(queue.write(Samples{NAN, INFINITY, 1}), 1);
  EXPECT_EQ(queue.write(Samples(20'000, NAN)), 4799);
  EXPECT_EQ(queue.frames_free(), 0);
  Rig rig;
  rig.play(rig.add_sound(queue.clip()));
  EXPECT_TRUE(std::isfinite(rms(rig.both(kTick))));
  EXPECT_EQ(queue.frames_free(), kTick);
  queue.finish();
  EXPECT_EQ(queue.write(Samples(2)), 0);
  EXPECT_FALSE(PcmQueue::create({.channels = 3}));
}

TEST(PcmQueue, HasOneVoiceAtATimeAndTheNextGoesOnFromThere) {
  PcmQueue queue = *PcmQueue::create({});
  queue.write(Samples(10'000, 0.5f));
  for (int mixer = 1; mixer <= 2; ++mixer) {
    Rig rig;
    const Sound sound = rig.add_sound(queue.clip());
    const Voice first = rig.play(sound);
    const Voice second = rig.play(sound);
    rig.seek(first, 1s);
    rig.release(first);
    EXPECT_NEAR(rig.left(2 * kTick).front(), mixer == 1 ? 0.5 * kCentre : 0, 1e-4);
    EXPECT_EQ(rig.fate(second), "refused stream_limit");
    rig.stop(first);
    rig.play(sound);
    EXPECT_NEAR(rig.settled(), 0.5 * kCentre, 1e-4);
    EXPECT_EQ(queue.frames_played(), mixer * 4 * kTick);
  }
}

}  // namespace
}  // namespace throng::test
