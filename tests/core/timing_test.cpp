#include <cmath>
#include <random>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

/// Appends the frames, counted from `first`, at which the signal has a peak over 0.1.
void find_onsets(const Samples& heard, std::int64_t first, std::vector<std::int64_t>& onsets) {
  for (std::size_t i = 1; i + 1 < heard.size(); ++i) {
    if (heard[i] > 0.1 && heard[i] > heard[i - 1] && heard[i] >= heard[i + 1]) {
      onsets.push_back(first + static_cast<std::int64_t>(i));
    }
  }
}

TEST(Timing, ScheduledShotsFromAJitteryLoopAreEvenlySpaced) {
  Rig rig;
  const Sound shot = rig.add_sound(flat(0.5, 1));
  std::mt19937 random(1);
  std::int64_t next = 2400;
  Samples heard;
  for (int frame = 0; frame < 300; ++frame) {
    for (; next < rig.now() + 2000; next += 2400) rig.play(shot, {.at_frame = next});
    const Samples more = rig.left(400 + static_cast<int>(random() % 800));
    heard.insert(heard.end(), more.begin(), more.end());
  }
  std::vector<std::int64_t> onsets;
  find_onsets(heard, 0, onsets);
  ASSERT_GT(onsets.size(), 90);
  for (std::size_t i = 0; i < onsets.size(); ++i) EXPECT_EQ(onsets[i], 2400 * (i + 1));
}

TEST(Timing, AFrameThatHasPassedMeansTheNextTick) {
  Rig rig;
  rig.ticks(4);
  rig.play(rig.add_sound(flat(0.5)), {.at_frame = 10});
  EXPECT_NEAR(rig.left(1)[0], 0.5, 1e-5);
}

TEST(Timing, ClipsScheduledEndToEndJoinEvenUnderPlayOnce) {
  for (const int frames : {7, 100, 1000}) {
    Rig rig;
    const Sound sound = rig.add_sound(
        flat(0.5, frames),
        {.max_instances = 1, .when_full = WhenFull::refuse, .stack_db = std::nullopt});
    for (int i = 0; i < 20; ++i) rig.play(sound, {.at_frame = i * frames});
    EXPECT_LT(largest_difference(rig.left(20 * frames), Samples(20 * frames, 0.5)), 1e-4) << frames;
    rig.ticks(2);
    EXPECT_EQ(rig.stats().finished, 20);
  }
}

TEST(Timing, DoesNotDriftInTenMinutes) {
  for (const float pitch : {1.0f, 1.5f}) {
    Rig rig;
    Samples second(44'100);
    second[1000] = 0.5;
    const Voice voice =
        rig.play(rig.add_sound(stereo(second, 44'100), {.pitch = pitch, .loop = true}));
    const int period = static_cast<int>(kRate / pitch);
    std::vector<std::int64_t> onsets;
    std::int64_t rendered = 0;
    Samples rest(2 * static_cast<std::size_t>(period - 2000));
    for (; rendered < 600 * kRate; rendered += period) {
      find_onsets(rig.left(2000), rendered, onsets);
      rig.render(rest);
    }
    ASSERT_EQ(onsets.size(), 600 * pitch);
    for (std::size_t i = 0; i < onsets.size(); ++i) {
      ASSERT_NEAR(onsets[i], (static_cast<double>(i) + 1000 / 44'100.0) * period, 1) << i;
    }
    rig.ticks();
    EXPECT_NEAR(rig.info(voice).frame, kTick * pitch * 44'100 / kRate, 1);
  }
}

TEST(Timing, TheHookRunsBeforeEachTickWhateverTheBlockSize) {
  Rig rig;
  const Sound shot = rig.add_sound(flat(0.5, 1));
  std::int64_t expected = 0;
  bool in_step = true;
  rig.set_tick_hook([&](std::int64_t frame) {
    in_step = in_step && frame == expected && rig.now() == frame;
    expected += kTick;
    if (frame == 3 * kTick) rig.play(shot);
  });
  std::vector<std::int64_t> onsets;
  find_onsets(channel(rig.both(10 * kTick, 37), 0), 0, onsets);
  EXPECT_TRUE(in_step);
  EXPECT_EQ(onsets, std::vector<std::int64_t>{3 * kTick});

  rig.set_tick_hook(nullptr);
  rig.ticks();
  EXPECT_EQ(expected, 10 * kTick);
}

TEST(Timing, AGlideKeepsThePhaseOfTheIntegratedPitch) {
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(hum(), {.loop = true}));
  std::mt19937 random(2);
  double pitch = 1;
  double position = 0;
  for (int round = 0; round < 60; ++round) {
    const float target = round % 2 == 1 ? 1 : 0.5f + static_cast<float>(random() % 1000) / 500;
    const int fade = round % 3 == 0 ? 0 : static_cast<int>(random() % (8 * kTick));
    rig.set_pitch(voice, target, Seconds(1.0 * fade / kRate));
    const Samples heard = rig.left(8 * kTick);
    for (int i = 0; i < 8 * kTick; ++i) {
      // One frame of this sine is 0.0065 at most.
      if (i % kTick == 0)
        ASSERT_NEAR(heard[i], 0.5 * std::sin(position * std::atan(1) / 60), 0.0065);
      position += i < fade ? pitch * std::pow(target / pitch, (i + 0.5) / fade) : target;
    }
    EXPECT_LT(largest_step(heard), kNoClick);
    pitch = target;
  }
  EXPECT_NEAR(rig.info(voice).frame, std::fmod(position, kRate), 1);
}

TEST(Scheduling, ClipsBackToBackOnOneVoiceLeaveNoDip) {
  for (const int tracked : {1, 8}) {
    Rig rig({.max_voices = 1, .max_tracked = tracked});
    const Sound part = rig.add_sound(flat(0.25f, 4800));
    for (int i = 0; i < 3; ++i) rig.play(part, {.at_frame = std::int64_t{4800} * i});
    EXPECT_LT(largest_difference(rig.left(3 * 4800), Samples(3 * 4800, 0.25f)), 1e-4) << tracked;
    rig.ticks(2);
    EXPECT_EQ(rig.stats().finished, 3);
  }
}

}  // namespace
}  // namespace throng::test
