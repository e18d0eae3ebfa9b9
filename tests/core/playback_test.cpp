#include <cmath>
#include <set>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

TEST(Playback, ADefaultMixerGivesTheSamplesBackFromFirstToLast) {
  Rig rig({}, false);
  const Samples samples = interleave(noise(0.5, 3000, 1), noise(0.5, 3000, 2));
  rig.play(rig.add_sound(*Clip::from_samples(samples, {.channels = 2})));
  EXPECT_EQ(peak(rig.both(rig.latency_frames())), 0);
  EXPECT_LT(largest_difference(rig.both(3000), samples), 1e-4);
  EXPECT_EQ(peak(rig.both(1000)), 0);
}

TEST(Playback, BothEndsComeOutWholeBeforeTheVoiceIsFinished) {
  for (const int block : {1, 100, 256}) {
    for (const int frames : {1, 160, 161, 255, 256, 257}) {
      SCOPED_TRACE(testing::Message() << frames << " frames in blocks of " << block);
      Rig rig({}, false);
      Samples samples(frames);
      samples.front() = samples.back() = 0.5;
      const Voice voice = rig.play(rig.add_sound(stereo(samples)));
      Samples heard;
      while (rig.is_playing(voice) && heard.size() < 1000) {
        const Samples more = rig.left(block);
        heard.insert(heard.end(), more.begin(), more.end());
      }
      ASSERT_GE(heard.size(), rig.latency_frames() + frames);
      EXPECT_LT(largest_difference(std::span(heard).subspan(rig.latency_frames(), frames), samples),
                1e-4);
      EXPECT_EQ(rig.fate(voice), "finished end_of_clip");
      EXPECT_EQ(rig.notice(voice).frame, frames);
    }
  }
}

TEST(Playback, IsPlayingFollowsTheCallsAtOnce) {
  Rig rig;
  const Sound sound = rig.add_sound(hum());
  EXPECT_FALSE(rig.is_playing(sound) || rig.has_played());
  const Voice first = rig.play(sound, {.tag = 77});
  const Voice second = rig.play(sound);
  EXPECT_TRUE(rig.is_playing(first) && rig.is_playing(sound) && rig.has_played());
  EXPECT_EQ(rig.state(first), VoiceState::pending);
  rig.ticks();
  rig.stop(first, 500ms);
  EXPECT_FALSE(rig.is_playing(first));
  EXPECT_TRUE(rig.is_playing(sound));
  rig.stop(second);
  EXPECT_FALSE(rig.is_playing(sound));

  rig.ticks(100);
  EXPECT_EQ(rig.fate(first), "stopped requested");
  EXPECT_EQ(rig.notice(first).frame, kTick + kRate / 2);
  EXPECT_EQ(rig.notice(first).tag, 77);
  EXPECT_EQ(rig.notice(first).sound, sound);
}

TEST(Playback, TellsWhatAVoicePlaysAndWhere) {
  Rig rig;
  const Clip clip = mono(noise(0.1f, 24'000), 24'000);
  const Sound sound = rig.add_sound(clip, {.pitch = 2});
  const Voice voice = rig.play(sound, {.pitch = 1.5, .from = 250ms});
  EXPECT_EQ(rig.clip_of(voice), clip);
  EXPECT_EQ(rig.info(voice).frame, 6000);
  rig.ticks(10);
  EXPECT_EQ(rig.info(voice).sound, sound);
  EXPECT_EQ(rig.info(voice).frame, 6000 + 3840);
  EXPECT_DOUBLE_EQ(rig.info(voice).position.count(), 0.41);
  rig.stop(voice);
  rig.ticks();
  EXPECT_EQ(rig.state(voice), VoiceState::ended);
  EXPECT_FALSE(rig.clip_of(voice));
}

TEST(Playback, PansWithConstantPower) {
  for (const float pan : {-1.0f, -0.5f, 0.0f, 0.3f, 1.0f}) {
    Rig rig;
    rig.play(rig.add_sound(mono(Samples(1000, 0.5))), {.pan = pan});
    const Samples frame = rig.both(1);
    EXPECT_NEAR(std::hypot(frame[0], frame[1]), 0.5, 1e-5);
    EXPECT_NEAR(std::atan2(frame[1], frame[0]), (1 + pan) * std::atan(1), 1e-5);
  }
}

TEST(Playback, SettersReplaceThePlaysOwnValues) {
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(flat(0.5), {.volume_db = -6, .pitch = 2}),
                               {.volume_db = -6, .pitch = 2, .pan = 1});
  rig.set_pan(voice, 0);
  EXPECT_NEAR(to_db(rig.left(kTick)[100] / 0.5), -12, 0.01);
  rig.set_volume_db(voice, 3);
  rig.set_pitch(voice, 0.5);
  EXPECT_NEAR(to_db(rig.settled() / 0.5), -3, 1e-3);
  EXPECT_EQ(rig.info(voice).frame, 6 * kTick);
}

TEST(Playback, SetToSilenceThenFadeUpFades) {
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(flat(0.5)));
  rig.set_volume_db(voice, -144);
  rig.set_volume_db(voice, 0, 500ms);
  const Samples heard = rig.left(kRate * 3 / 4);
  EXPECT_EQ(heard[0], 0);
  EXPECT_NEAR(heard[kRate / 4], 0.5 * kCentre, 1e-3);
  EXPECT_NEAR(heard[kRate / 2 + kTick], 0.5, 1e-5);
  EXPECT_LT(largest_step(heard), 1e-4);
}

TEST(Playback, SeeksToTheExactFrame) {
  Rig rig;
  const Samples samples = noise(0.5, kRate);
  const Voice shot = rig.play(rig.add_sound(stereo(samples)));
  rig.ticks(3);
  rig.seek(shot, 500ms);
  rig.ticks();
  EXPECT_LT(
      largest_difference(rig.left(kTick), std::span(samples).subspan(kRate / 2 + kTick, kTick)),
      1e-4);

  const Voice loop =
      rig.play(rig.add_sound(hum(), {.loop = true, .loop_start = 4800, .loop_end = 9600}));
  rig.seek(shot, 10s);
  rig.seek(loop, 10s);
  rig.ticks();
  EXPECT_EQ(rig.fate(shot), "finished end_of_clip");
  EXPECT_EQ(rig.info(loop).frame, 4800 + kTick);
}

TEST(Playback, LoopsBetweenTheClipsOwnPoints) {
  Rig rig;
  const Samples samples = noise(0.5, 1000);
  rig.play(
      rig.add_sound(*Clip::from_samples(samples, {.loop = LoopRegion{100, 400}}), {.loop = true}),
      {.pan = -1});
  const Samples heard = rig.left(10'000);
  for (int i = 0; i < 10'000; ++i)
    ASSERT_NEAR(heard[i], samples[i < 100 ? i : 100 + (i - 100) % 300], 1e-4) << i;
}

TEST(Playback, ASecondStopCanOnlyShortenTheFade) {
  Rig rig;
  const Voice voice = rig.play(rig.add_sound(hum(), {.loop = true}));
  rig.stop(voice, 10s);
  rig.stop(voice, 100ms);
  rig.stop(voice, 5s);
  EXPECT_GT(peak(rig.left(4800)), 0.4);
  rig.ticks();
  EXPECT_EQ(rig.notice(voice).frame, 4800);
  EXPECT_EQ(peak(rig.left(kTick)), 0);
}

TEST(Playback, StopsAllOfASoundOrABus) {
  Rig rig;
  const Sound shot = rig.add_sound(hum(), {.bus = rig.bus({.parent = Bus::sfx})});
  const Sound step = rig.add_sound(hum());
  const Voice tune = rig.play(rig.add_sound(hum(), {.bus = Bus::music}));
  const Voice later = rig.play(shot, {.at_frame = kRate});
  rig.play(shot);
  rig.play(step);
  rig.stop(shot);
  EXPECT_TRUE(!rig.is_playing(shot) && rig.is_playing(step));
  rig.play(shot);
  rig.stop(Bus::sfx);
  EXPECT_TRUE(!rig.is_playing(shot) && !rig.is_playing(step) && rig.is_playing(tune));
  rig.ticks();
  EXPECT_EQ(rig.fate(later), "stopped requested");
  EXPECT_EQ(rig.stats().live, 1);
}

std::vector<std::int64_t> spread_positions(const MixerConfig& config) {
  Rig rig(config);
  const Sound sound = rig.add_sound(hum(), {.pitch_spread = 0.06f});
  std::vector<Voice> voices(500);
  for (Voice& voice : voices) voice = rig.play(sound);
  rig.ticks(100);
  std::vector<std::int64_t> positions;
  positions.reserve(voices.size());
  for (const Voice voice : voices) positions.push_back(rig.info(voice).frame);
  return positions;
}

TEST(Playback, SpreadsPitchByTheSeedAlone) {
  const auto positions = spread_positions({.max_voices = 4});
  const std::set<std::int64_t> distinct(positions.begin(), positions.end());
  EXPECT_GT(distinct.size(), 400);
  EXPECT_NEAR(static_cast<double>(*distinct.begin()) / (100 * kTick), 0.941, 0.001);
  EXPECT_NEAR(static_cast<double>(*distinct.rbegin()) / (100 * kTick), 1.059, 0.001);
  EXPECT_EQ(spread_positions({.max_voices = 64}), positions);
  EXPECT_NE(spread_positions({.max_voices = 4, .seed = 2}), positions);
}

TEST(Names, FindAnyNumberOfSounds) {
  Rig rig;
  const Clip clip = flat(0.5, 10);
  std::vector<Sound> sounds(70'000);
  for (std::size_t i = 0; i < sounds.size(); ++i)
    sounds[i] = rig.add_sound(clip, {.name = std::to_string(i)});
  for (std::size_t i = 0; i < sounds.size(); ++i)
    ASSERT_EQ(rig.find_sound(std::to_string(i)), sounds[i]);
  rig.play(sounds.back());
  EXPECT_NEAR(rig.left(1)[0], 0.5, 1e-5);
  EXPECT_FALSE(rig.find_sound("") || rig.find_sound("none"));
}

TEST(Names, GoToTheNewestAndEndWithTheirOwner) {
  Rig rig;
  const Sound old = rig.add_sound(hum(), {.name = "shot"});
  const Sound newer = rig.add_sound(hum(), {.name = "shot"});
  rig.remove_sound(old);
  EXPECT_EQ(rig.find_sound("shot"), newer);
  rig.remove_sound(newer);
  EXPECT_FALSE(rig.find_sound("shot"));

  const Group group = rig.add_group({.name = "guns"});
  EXPECT_EQ(rig.find_group("guns"), group);
  rig.remove_group(group);
  EXPECT_FALSE(rig.find_group("guns"));
  EXPECT_NE(rig.add_group({}), group);
  EXPECT_EQ(rig.find_bus("dialogue"), Bus::dialogue);
}

}  // namespace
}  // namespace throng::test
