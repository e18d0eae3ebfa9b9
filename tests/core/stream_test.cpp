// These tests feed the streams by hand, so a stalled disk is just a stretch without feeding.

#include <cmath>
#include <random>
#include <utility>

#include "tests/core/fake_stream.hpp"
#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

/// Appends the left side of so many ticks.
void listen(Rig& rig, int ticks, bool fed, Samples& heard) {
  for (int tick = 0; tick < ticks; ++tick) {
    if (fed) rig.feed_streams();
    const Samples block = rig.left(kTick);
    heard.insert(heard.end(), block.begin(), block.end());
  }
}

std::shared_ptr<FakeStream> humming(int seconds) {
  const Samples tone = sine(100, 0.5, seconds * kRate);
  return FakeStream::of(interleave(tone, tone), {.channels = 2});
}

Samples random_playback(const Clip& clip, std::uint32_t seed) {
  std::mt19937 random(seed);
  const auto below = [&](std::int64_t bound) { return static_cast<int>(random() % bound); };
  const auto pitch = [&] { return std::exp2(static_cast<float>(below(81) - 40) / 10); };
  const auto time = [&] { return clip.duration() * below(100) / 100; };
  Rig rig({.max_tracked = 256, .tick_frames = 64 << below(5), .queue_capacity = 64});
  rig.waits = true;
  const int loop_start = below(clip.frames());
  const Sound sound = rig.add_sound(clip, {.start = time() * below(2),
                                           .end = time() * below(2),
                                           .loop = below(4) != 0,
                                           .loop_start = loop_start,
                                           .loop_end = loop_start + 1 + below(2 << below(16))});
  Voice voice;
  Samples heard;
  for (int round = 0; round < 20; ++round) {
    if (!rig.is_playing(voice)) {
      voice = rig.play(sound, {.pitch = pitch(), .at_frame = rig.now() + below(300)});
    }
    const int call = below(12);
    if (call < 2) rig.seek(voice, time());
    if (call == 2) rig.release(voice);
    if (call == 3) rig.stop(voice);
    if (call == 4) rig.pause(voice);
    if (call > 4) rig.resume(voice);
    if (call > 8) rig.set_pitch(voice, pitch(), below(30) * 1ms);
    const Samples block = rig.both(1 + below(4000));
    heard.insert(heard.end(), block.begin(), block.end());
  }
  return heard;
}

TEST(Stream, EqualsTheLoadedClipWhateverIsDoneToIt) {
  for (std::uint32_t seed = 0; seed < 120; ++seed) {
    const int rate = std::array{8000, 44'100, 48'000, 192'000, 768'000}[seed % 5];
    const int channels = 1 + static_cast<int>(seed % 2);
    const auto source =
        FakeStream::of(noise(0.5, seed % 7 == 0 ? 600 : 120'000, seed + 1), {rate, channels});
    const Samples loaded = random_playback(source->loaded(), seed);
    EXPECT_LT(largest_difference(random_playback(source->clip(), seed), loaded), 2e-5) << seed;
    EXPECT_GT(peak(loaded), 0.001) << seed;
  }
}

TEST(Stream, StartsAtOnceFromItsHeadSeveralTimesOver) {
  const auto source = FakeStream::of(noise(0.1f, 2 * kRate));
  const auto play = [](const Clip& clip, Seconds start) {
    Rig rig;
    const Sound sound = rig.add_sound(clip, {.start = start});
    for (const int frame : {0, 1000, 3001}) rig.play(sound, {.at_frame = frame});
    return rig.left(8000);
  };
  for (const Seconds start : {0s, 1s}) {
    EXPECT_EQ(play(source->clip(), start), play(source->loaded(), start));
  }
  EXPECT_EQ(source->open_readers, 0);
}

TEST(Stream, FadesWhenStarvedThenRecoversInTimeAndIsCounted) {
  const auto source = humming(3);
  Rig rig;
  rig.play(rig.add_sound(source->clip()));
  Samples heard;
  listen(rig, 100, true, heard);
  listen(rig, 150, false, heard);
  EXPECT_EQ(heard.back(), 0);
  listen(rig, 50, true, heard);
  EXPECT_LT(largest_step(heard), kNoClick);
  const Samples tone = sine(100, 0.5, heard.size());
  EXPECT_LT(largest_difference(std::span(heard).last(48 * kTick), std::span(tone).last(48 * kTick)),
            1e-4);
  EXPECT_EQ(rig.stats().underruns, 1);
}

TEST(Stream, ASeekKeepsTimeWhileItsFramesAreOnTheirWay) {
  const auto source = FakeStream::of(noise(0.5, 4 * kRate), {.channels = 2});
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(source->clip()));
  Samples heard;
  listen(rig, 10, true, heard);
  rig.seek(voice, 1s);
  listen(rig, 3, false, heard);
  listen(rig, 2, true, heard);
  EXPECT_NEAR(heard.back(), source->samples[2 * (kRate + 5 * kTick - 1)], 1e-4);
  EXPECT_EQ(rig.stats().underruns, 0);
}

TEST(Stream, CatchesUpWhenEachSeekTakesLongerThanAChunkLasts) {
  const auto source = humming(8);
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(source->clip()));
  int seeks = source->seeks;
  Samples heard;
  // Time passes while the disk seeks.
  source->on_read = [&](std::int64_t /*end*/) -> Result<void> {
    if (std::exchange(seeks, source->seeks) != seeks) listen(rig, 40, false, heard);
    return {};
  };
  rig.seek(voice, 1s);
  listen(rig, 20, true, heard);
  EXPECT_EQ(rig.state(voice), VoiceState::real);
  EXPECT_EQ(heard.size(), 60 * kTick);
  EXPECT_EQ(rig.stats().underruns, 1);
}

TEST(Stream, TwoStemsStillCancelAfterOneHasBeenMutedFiftyTimes) {
  const Samples stem = noise(0.3f, kRate);
  Samples inverted = stem;
  for (float& sample : inverted) sample = -sample;
  Rig rig;
  rig.play(rig.add_sound(FakeStream::of(stem, {44'100})->clip(), {.loop = true}));
  const Voice muted =
      rig.play(rig.add_sound(FakeStream::of(inverted, {44'100})->clip(), {.loop = true}));
  Samples heard;
  for (int round = 0; round < 50; ++round) {
    rig.set_volume_db(muted, -144);
    listen(rig, 3 + round * 2, true, heard);
    ASSERT_EQ(rig.state(muted), VoiceState::virtualized);
    rig.set_volume_db(muted, 0);
    listen(rig, 2, true, heard);
    ASSERT_LT(peak(std::span(heard).last(kTick)), 1e-6);
  }
}

TEST(Stream, ALiveReleaseLeavesAtTheFirstSeamThatItCanWithoutAGap) {
  const Samples samples = noise(0.5, 40'000);
  for (const int period : {3, 3000, 20'000}) {
    for (int ticks = 1; ticks < 170; ticks += 7) {
      Rig rig({.max_tracked = 256, .queue_capacity = 64});
      const auto source =
          FakeStream::of(interleave(samples, samples), {kRate, 2, {{500, 500 + period}}});
      const Voice voice = rig.play(rig.add_sound(source->clip(), {.loop = true}));
      Samples heard;
      listen(rig, ticks, true, heard);
      rig.release(voice);
      listen(rig, 9, false, heard);
      listen(rig, 250, true, heard);

      const std::int64_t added = rig.notice(voice).frame - 40'000;
      const std::int64_t wait = 500 + period + added - ticks * kTick;
      ASSERT_EQ(added % period, 0);
      EXPECT_LT(wait, period + 3500);
      Samples expected(samples.begin(), samples.begin() + 500);
      for (int frame = 0; frame < added; ++frame) expected.push_back(samples[500 + frame % period]);
      expected.insert(expected.end(), samples.begin() + 500, samples.end());
      expected.resize(heard.size());
      EXPECT_LT(largest_difference(heard, expected), 1e-4) << period << " after " << ticks;
    }
  }
}

TEST(Stream, AShortLoopIsReadOnce) {
  const auto source = FakeStream::of(noise(0.5, kRate), {kRate, 1, {{20'000, 20'003}}});
  Rig rig;
  rig.waits = true;
  rig.play(rig.add_sound(source->clip(), {.loop = true}));
  EXPECT_GT(peak(std::span<const float>(rig.left(2 * kRate)).last(3)), 0);
  EXPECT_LT(source->seeks, 4);
}

TEST(Stream, ThatFailsFadesOutAndSaysWhy) {
  for (const bool by_nan : {false, true}) {
    const auto source = humming(2);
    if (by_nan) source->samples[2 * 50'000] = NAN;
    source->on_read = [](std::int64_t end) -> Result<void> {
      if (end > 60'000) return Error{"fake: the disc was ejected"};
      return {};
    };
    Rig rig;
    const Voice voice = rig.play(rig.add_sound(source->clip()));
    Samples heard;
    listen(rig, 300, true, heard);
    EXPECT_LT(largest_step(heard), kNoClick);
    EXPECT_EQ(rig.fate(voice), "stopped stream_failed");
    EXPECT_NEAR(rig.notice(voice).frame, by_nan ? 48'500 : 58'500, 1500);
    EXPECT_EQ(rig.error_of(voice).value_or(Error{}).message,
              by_nan ? "fake: frame 50000 is NaN" : "fake: the disc was ejected");
    EXPECT_EQ(source->open_readers, 0);
  }
}

TEST(Stream, TheLimitOnStreamsKeepsWhatMatters) {
  const auto source = humming(1);
  Rig rig({.max_streams = 2});
  rig.waits = true;
  const Sound sound = rig.add_sound(source->clip(), {.loop = true});
  const Voice music = rig.play(sound, {.volume_db = -30, .priority = 200});
  const Voice first = rig.play(sound);
  const Voice second = rig.play(sound);
  const Voice lowly = rig.play(sound, {.priority = 1});
  const Voice loaded = rig.play(rig.add_sound(hum()), {.priority = 1});
  rig.both(kRate / 2);
  EXPECT_EQ(rig.fate(first), "stolen stream_limit");
  EXPECT_EQ(rig.fate(lowly), "refused stream_limit");
  for (const Voice voice : {music, second, loaded}) EXPECT_EQ(rig.state(voice), VoiceState::real);
  EXPECT_EQ(source->open_readers, 2);
}

TEST(Stream, OutlivesItsSoundAndClipAndIsClosedWithTheMixer) {
  std::weak_ptr<FakeStream> source;
  {
    Rig rig;
    const auto owned = humming(1);
    source = owned;
    const Sound sound = rig.add_sound(owned->clip(), {.loop = true});
    rig.play(sound);
    rig.remove_sound(sound);
    Samples heard;
    listen(rig, 400, true, heard);
    EXPECT_LT(largest_difference(heard, sine(100, 0.5, heard.size())), 1e-4);
  }
  EXPECT_TRUE(source.expired());
}

TEST(Stream, ABadShapeOrHeadIsRefusedWithItsName) {
  const auto source = FakeStream::of({0, NAN});
  const auto error = [&](std::int64_t frames) {
    return Clip::from_stream(source, frames, {}).error().message;
  };
  EXPECT_EQ(error(2), "fake: frame 1 is NaN");
  EXPECT_EQ(error(INT64_MAX),
            "fake: there are 9223372036854775807 frames; a clip has 1 to 1070000000");
  EXPECT_FALSE(Clip::from_stream(nullptr, 1, {}));
  EXPECT_FALSE(humming(1)->clip().converted(8000));
}

}  // namespace
}  // namespace throng::test
