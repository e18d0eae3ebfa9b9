#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

constexpr MixerConfig kSmall{.max_voices = 8, .max_tracked = 64, .queue_capacity = 64};

TEST(Overflow, LosesNoStopAndNoLastValue) {
  Rig rig;
  const Voice loop = rig.play(rig.add_sound(flat(0.3f), {.loop = true}));
  const Voice tune = rig.play(rig.add_sound(flat(0.5), {.bus = Bus::music, .loop = true}));
  const Sound blip = rig.add_sound(flat(0.001f, 10));
  rig.ticks();

  std::uint64_t refused = 0;
  for (int i = 0; i < 10 * rig.config().queue_capacity; ++i) {
    refused += static_cast<int>(!rig.play(blip));
    rig.set_volume_db(tune, static_cast<float>(-i % 50));
    rig.set_level(Bus::music, 0.9f);
  }
  rig.stop(loop);
  rig.set_volume_db(tune, -20);
  rig.set_level(Bus::music, 0.5);

  EXPECT_NEAR(rig.settled(), 0.025, 1e-5);
  EXPECT_GT(refused, 0);
  const Stats stats = rig.stats();
  EXPECT_EQ(stats.not_queued, refused);
  EXPECT_EQ(stats.plays + refused, 2 + 10 * rig.config().queue_capacity);
  EXPECT_EQ(stats.stopped, 1);
  EXPECT_EQ(stats.live, 1);
  EXPECT_FALSE(rig.is_playing(blip));
}

TEST(Overflow, KeepsPlacesForHighPriorities) {
  Rig rig(kSmall);
  const Sound shot = rig.add_sound(hum());
  while (const Voice voice = rig.play(shot)) {
    for (int i = 0; i < 100; ++i) rig.set_pan(voice, 0.5);
  }
  const Voice warning = rig.play(rig.add_sound(hum(), {.bus = Bus::dialogue}));
  rig.ticks();
  EXPECT_EQ(rig.state(warning), VoiceState::real);
}

TEST(Overflow, KeepsTheOrderOfStopAndPlay) {
  Rig rig(kSmall);
  const Sound once = rig.add_sound(hum(), {.max_instances = 1, .when_full = WhenFull::refuse});
  Voice voice = rig.play(once);
  for (int i = 0; i < 1000; ++i) rig.set_level(Bus::ui, 1);
  for (int i = 0; i < 20; ++i) {
    rig.stop(voice);
    voice = rig.play(once);
  }
  rig.ticks();
  EXPECT_EQ(rig.state(voice), VoiceState::real);
  EXPECT_EQ(rig.stats().stopped, 20);
}

TEST(Overflow, KeepsTheOrderWithMailForThousandsOfVoices) {
  Rig rig;
  const Sound hummed = rig.add_sound(hum());
  std::vector<Voice> crowd(3000);
  for (Voice& voice : crowd) voice = rig.play(hummed);
  rig.ticks();
  const Sound once = rig.add_sound(hum(), {.max_instances = 1, .when_full = WhenFull::refuse});
  Voice last = rig.play(once);
  for (int i = 0; i < 5000; ++i) rig.set_level(Bus::ui, 1);
  for (std::size_t i = crowd.size(); i-- > 0;) {
    rig.set_pan(crowd[i], 1);
    rig.stop(crowd[i]);
    if (i % 10 != 0) continue;
    rig.stop(last);
    last = rig.play(once);
  }
  rig.ticks();
  EXPECT_EQ(rig.stats().stopped, 3300);
  EXPECT_EQ(rig.state(last), VoiceState::real);
}

TEST(Overflow, ASecondStopNeitherLengthensTheFirstNorMovesIt) {
  Rig rig(kSmall);
  const Sound once = rig.add_sound(flat(0.3f), {.max_instances = 1, .when_full = WhenFull::refuse});
  const Voice first = rig.play(once);
  rig.ticks();
  for (int i = 0; i < 1000; ++i) rig.set_level(Bus::ui, 1);
  rig.stop(first, 20s);
  rig.stop(first);
  const Voice second = rig.play(once, {.volume_db = -20});
  rig.stop(first, 10s);
  EXPECT_NEAR(rig.settled(), 0.03, 1e-5);
  EXPECT_TRUE(rig.is_playing(second));
}

TEST(Notices, AGameThatNeverPollsLosesOnlyNotices) {
  Rig rig({.notice_capacity = 10});
  const Sound blip =
      rig.add_sound(flat(0.1f, 10), {.max_instances = 5, .when_full = WhenFull::refuse});
  for (int i = 0; i < 100; ++i) rig.play(blip);
  rig.ticks();
  EXPECT_EQ(rig.stats().finished, 5);
  EXPECT_EQ(rig.stats().refused, 95);
  EXPECT_EQ(rig.stats().notices_lost, 90);
  EXPECT_EQ(rig.notices().size(), 10);
}

void call_everything(Rig& rig, Voice voice) {
  rig.pause(voice);
  rig.seek(voice, 1s);
  rig.set_volume_db(voice, -20);
  rig.set_pitch(voice, 2);
  rig.set_pan(voice, 1);
  rig.resume(voice);
  rig.stop(voice);
}

TEST(Handles, OldOnesDoNothingAfterAMillionReuses) {
  Rig rig({.max_voices = 1, .max_tracked = 1, .tick_frames = 64, .queue_capacity = 64});
  const Sound silence = rig.add_sound(flat(0, 1));
  const Voice old = rig.play(silence);
  std::array<float, 128> block;
  rig.render(block);
  for (int i = 1; i < 1 << 20; ++i) {
    const Voice voice = rig.play(silence);
    ASSERT_TRUE(static_cast<std::uint32_t>(voice.id) == static_cast<std::uint32_t>(old.id) &&
                voice != old);
    call_everything(rig, old);
    rig.render(block);
  }
  EXPECT_EQ(rig.stats().finished, 1 << 20);

  const Voice current = rig.play(rig.add_sound(flat(0.5)));
  for (const Voice stale : {old, Voice{}, Voice{~std::uint64_t{0}}}) {
    call_everything(rig, stale);
    EXPECT_FALSE(rig.is_playing(stale) || rig.clip_of(stale));
    EXPECT_EQ(rig.state(stale), VoiceState::ended);
  }
  EXPECT_NEAR(rig.settled(), 0.5, 1e-5);
  EXPECT_EQ(rig.info(current).frame, 2 * kTick);
}

TEST(Handles, UnknownSoundsAndBusesDoNothing) {
  Rig rig;
  for (const std::uint64_t id :
       {std::uint64_t{0}, std::uint64_t{0x7'0000'0002}, ~std::uint64_t{0}}) {
    EXPECT_FALSE(rig.play(Sound{id}) || rig.is_playing(Sound{id}) || rig.bus_settings(Bus{id}));
    rig.play(rig.add_sound(flat(0.1f), {.bus = Bus{id}, .group = Group{id}}));
    rig.stop(Sound{id});
    rig.remove_sound(Sound{id});
    rig.remove_group(Group{id});
    rig.stop(Bus{id});
    rig.pause(Bus{id});
    rig.set_level(Bus{id}, 0);
    rig.remove_bus(Bus{id});
  }
  EXPECT_NEAR(rig.settled(), 0.3, 1e-5);
}

TEST(Handles, ASlotCarriesNothingOverToItsNextVoice) {
  Rig rig;
  const Voice old = rig.play(rig.add_sound(flat(0.5, 300)), {.pan = 1, .fade_in = 5s});
  rig.set_pitch(old, 3, 5s);
  rig.stop(old, 5s);
  rig.ticks(3);
  EXPECT_EQ(rig.fate(old), "stopped requested");

  Rig fresh;
  for (Rig* const each : {&rig, &fresh}) each->play(each->add_sound(decaying()));
  EXPECT_EQ(rig.both(5000), fresh.both(5000));
}

}  // namespace
}  // namespace throng::test
