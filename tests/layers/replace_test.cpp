#include "tests/core/fake_stream.hpp"
#include "tests/layers/parts.hpp"

namespace throng::test {
namespace {

Samples joined(Samples first, const Samples& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

TEST(Replacing, ReachesVoicesAndKeepsWhatTheGameSet) {
  Rig rig;
  const Sound sound = rig.add_sound(flat(0.1f), {.name = "old", .loop = true});
  const Voice voice = rig.play(sound, {.volume_db = -20});
  rig.ticks(10);
  ASSERT_TRUE(
      rig.replace_sound(sound, flat(0.5f), {.name = "new", .volume_db = -20, .loop = true}));
  EXPECT_NEAR(rig.settled(), 0.005, 1e-6);
  EXPECT_EQ(rig.info(voice).frame, 12 * kTick);
  EXPECT_EQ(rig.info(voice).sound, sound);
  EXPECT_EQ(rig.find_sound("new"), sound);
  EXPECT_FALSE(rig.find_sound("old"));
  EXPECT_TRUE(rig.notices().empty());
}

TEST(Replacing, RefusesAnEmptyClipOrAnUnknownSound) {
  Rig rig;
  const Sound sound = probe(rig, {});
  EXPECT_FALSE(rig.replace_sound(sound, Clip{}));
  rig.play(sound);
  EXPECT_NEAR(rig.settled(), 1, 1e-5);
  rig.remove_sound(sound);
  EXPECT_FALSE(rig.replace_sound(sound, hum()));
}

TEST(Replacing, DoesNotClick) {
  const Clip opposite = stereo(sine(100, -0.5, 44'100, 44'100), 44'100);
  for (const bool placed : {false, true}) {
    Rig rig;
    const Sound sound = rig.add_sound(hum(), {.loop = true});
    rig.play(sound, {.emitter = placed ? rig.add_emitter() : Emitter{}});
    Samples heard;
    for (int round = 0; round < 32; ++round) {
      heard = joined(heard, rig.left(7 * kTick));
      rig.replace_sound(sound, round % 3 == 0 ? opposite : hum(),
                        {.bus = round % 2 == 0 ? Bus::ui : Bus::sfx,
                         .volume_db = round % 5 == 0 ? -30.0f : 0,
                         .loop = true,
                         .lowpass_hz = round % 4 == 0 ? 1000 : kNoLowpass});
    }
    EXPECT_LT(largest_step(heard), kNoClick) << placed;
  }
}

TEST(Replacing, WithTheSameIsNotHeard) {
  const auto source = FakeStream::of(noise(0.5f, 20'000));
  for (const Clip& clip : {source->loaded(), source->clip()}) {
    const auto render = [&](bool replaces) {
      Rig rig;
      rig.waits = true;
      const SoundSettings settings{.pitch = 1.1f, .loop = true};
      const Sound sound = rig.add_sound(clip, settings);
      rig.play(sound);
      Samples heard;
      for (int round = 0; round < 20; ++round) {
        heard = joined(heard, rig.left(9 * kTick));
        if (replaces) rig.replace_sound(sound, clip, settings);
      }
      return heard;
    };
    EXPECT_LT(largest_difference(render(true), render(false)), 1e-4);
  }
}

TEST(Replacing, KeepsTheTimeBetweenRatesAndBetweenLoadedAndStreamed) {
  Rig rig;
  rig.waits = true;
  const Sound sound = rig.add_sound(mono(sine(100, 0.5, kRate)));
  rig.play(sound);
  const Samples expected = sine(100, 0.5 * kCentre, kRate);
  for (const int rate : {22'050, 44'100, 96'000, 8000}) {
    rig.ticks(10);
    const auto source = FakeStream::of(sine(100, 0.5, rate, rate), {rate});
    rig.replace_sound(sound, rate == 8000 ? source->loaded() : source->clip());
    rig.ticks(2);
    const auto from = static_cast<std::size_t>(rig.now());
    EXPECT_LT(largest_difference(rig.left(kTick), std::span(expected).subspan(from, kTick)), 0.03)
        << rate;
  }
}

TEST(Replacing, AShorterClipEndsAOneShotAndWrapsALoop) {
  Rig rig;
  const Sound shot = rig.add_sound(flat(0.1f));
  const Sound loop = probe(rig, {});
  const Voice voice = rig.play(shot);
  rig.play(loop);
  rig.ticks(20);
  rig.replace_sound(shot, flat(0.1f, 100));
  rig.replace_sound(loop, flat(0.25f, 100), {.loop = true});
  rig.ticks();
  EXPECT_NEAR(rig.settled(), 0.25, 1e-4);
  EXPECT_EQ(rig.fate(voice), "finished end_of_clip");
}

TEST(Replacing, ALoopThatIsNoLongerOneEnds) {
  Rig rig;
  const Sound sound = rig.add_sound(flat(0.1f, 1000), {.loop = true});
  const Voice voice = rig.play(sound);
  rig.ticks(20);
  rig.replace_sound(sound, flat(0.1f, 1000));
  rig.ticks(6);
  EXPECT_EQ(rig.fate(voice), "finished end_of_clip");
}

TEST(Replacing, AppliesTheNewLimitAndBus) {
  Rig rig;
  const Sound sound = probe(rig, {});
  for (int i = 0; i < 5; ++i) rig.play(sound);
  rig.pause(Bus::ui);
  rig.ticks();
  rig.replace_sound(
      sound, flat(0.1f),
      {.bus = Bus::ui, .max_instances = 2, .when_full = WhenFull::oldest, .loop = true});
  EXPECT_EQ(rig.settled(), 0);
  EXPECT_EQ(rig.stats().stolen, 3);
  rig.resume(Bus::ui);
  EXPECT_NEAR(rig.settled(), 0.2, 1e-5);
  rig.stop(Bus::ui);
  EXPECT_FALSE(rig.is_playing(sound));
}

TEST(Replacing, KeepsACooldownWhoseTermsAreTheSame) {
  Rig rig;
  const Sound sound = rig.add_sound(flat(0.1f), {.cooldown = 1s});
  rig.play(sound);
  rig.ticks();
  rig.replace_sound(sound, flat(0.2f), {.cooldown = 1s});
  const Voice second = rig.play(sound);
  rig.ticks(2);
  EXPECT_EQ(rig.fate(second), "refused cooldown");
}

TEST(Replacing, ReachesAScheduledPlay) {
  Rig rig;
  const Sound sound = rig.add_sound(flat(0.1f));
  rig.play(sound, {.at_frame = 1000});
  rig.ticks();
  rig.replace_sound(sound, flat(0.3f));
  const Samples heard = rig.left(1000);
  EXPECT_NEAR(heard[999 - kTick], 0, 1e-6);
  EXPECT_NEAR(heard[1000 - kTick], 0.3, 1e-5);
}

TEST(Replacing, AVoiceFollowsItsLayersAndVariations) {
  const SoundSettings loop{.loop = true};
  const SoundSettings louder{.volume_db = 20, .loop = true};
  const Clip a = flat(0.01f);
  const Clip b = flat(0.02f);
  const Clip c = flat(0.04f);
  const std::vector tagged{Tag("x")};
  const struct {
    const char* edit;
    std::vector<Layer> layers;
    double level;
  } cases[] = {
      {"swapped", {layer(b, loop), layer(a, louder)}, 0.12},
      {"one put in front", {layer(c, loop, tagged), layer(a, louder), layer(b, loop)}, 0.12},
      {"another clip", {layer(a, loop), layer(c, loop), layer(b, loop, tagged)}, 0.05},
      {"a variation put in front", {{{{c, loop}, {a, louder}}}, layer(b, loop)}, 0.12},
      {"the second gone", {layer(a, louder)}, 0.1},
      {"the first gone", {layer(b, louder)}, 0.03},
  };
  for (const auto& [edit, layers, level] : cases) {
    Rig rig;
    const Sound sound = rig.add_sound({{}, {layer(a, loop), layer(b, loop)}});
    rig.play(sound);
    rig.ticks();
    rig.replace_sound(sound, {{}, layers});
    rig.collect();
    EXPECT_NEAR(rig.settled(), level, 1e-5) << edit;
    rig.stop(sound);
    EXPECT_EQ(rig.settled(), 0) << edit;
  }
}

TEST(Replacing, AnAddedLayerSoundsFromTheNextPlay) {
  Rig rig;
  const Sound sound = probe(rig, {.volume_db = -20});
  rig.play(sound);
  rig.ticks();
  rig.replace_sound(sound, {{}, {layer(flat(0.2f)), layer(flat(0.3f))}});
  EXPECT_NEAR(rig.settled(), 0.2, 1e-5);
  rig.play(sound);
  EXPECT_NEAR(rig.settled(), 0.7, 1e-5);
}

TEST(Replacing, LetsGoOfTheOldClip) {
  Rig rig;
  rig.waits = true;
  auto source = FakeStream::of(noise(0.5f, 20'000));
  const std::weak_ptr<FakeStream> watched = source;
  const Sound sound = rig.add_sound(std::exchange(source, nullptr)->clip(), {.loop = true});
  rig.play(sound);
  rig.ticks(4);
  rig.replace_sound(sound, hum(), {.loop = true});
  rig.ticks(4);
  rig.collect();
  EXPECT_TRUE(watched.expired());
  EXPECT_TRUE(rig.is_playing(sound));
}

}  // namespace
}  // namespace throng::test
