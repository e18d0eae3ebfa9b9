#include <memory>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

TEST(Lifetime, VoicesOutliveTheirClipSoundGroupAndBus) {
  const auto heard = [](bool drop) {
    Rig rig;
    const Bus outer = rig.bus({.volume_db = -3});
    const Bus inner = rig.bus({.parent = outer, .max_instances = 19});
    const Group group = rig.add_group({.max_instances = 30});
    const Sound sound =
        rig.add_sound(decaying(), {.bus = inner, .group = group, .pitch_spread = 0.1f});
    for (int i = 0; i < 20; ++i) rig.play(sound, {.at_frame = i * 300});
    if (drop) {
      rig.remove_sound(sound);
      rig.remove_group(group);
      rig.remove_bus(outer);
      rig.remove_bus(inner);
      EXPECT_FALSE(rig.play(sound));
    }
    Samples all;
    while (rig.now() < 2 * kRate) {
      const Samples more = rig.both(kTick);
      all.insert(all.end(), more.begin(), more.end());
      rig.collect();
    }
    return all;
  };
  EXPECT_GT(peak(heard(false)), 0.1);
  EXPECT_EQ(heard(true), heard(false));
}

TEST(Lifetime, ATailOutlivesItsVoiceAndSound) {
  Rig rig({.tick_frames = 64});
  const Sound sound = rig.add_sound(flat(0.5), {.bus = rig.bus({.name = "doomed"})});
  rig.play(sound);
  rig.ticks();
  rig.stop(sound);
  rig.remove_sound(sound);
  rig.remove_bus(rig.find_bus("doomed"));
  for (const double expected : {0.5, 0.375, 0.25, 0.125, 0.0}) {
    EXPECT_NEAR(rig.left(64)[0], expected, 1e-5);
    rig.collect();
  }
}

TEST(Lifetime, AFinishHandlerMayPlayStopAndUnload) {
  Rig rig;
  const Clip clip = flat(0.1f, 100);
  rig.play(rig.add_sound(clip));
  int handled = 0;
  for (int tick = 0; tick < 50; ++tick) {
    rig.ticks();
    while (const auto notice = rig.poll()) {
      ++handled;
      EXPECT_FALSE(rig.is_playing(notice->voice));
      rig.stop(notice->voice);
      rig.remove_sound(notice->sound);
      rig.play(rig.add_sound(clip));
    }
  }
  EXPECT_EQ(handled, 50);
}

TEST(Lifetime, AnOldHookIsDestroyedByCollectAndNotByRender) {
  Rig rig;
  auto captured = std::make_shared<int>();
  rig.set_tick_hook([captured](std::int64_t /*frame*/) { ++*captured; });
  rig.ticks();
  rig.set_tick_hook(nullptr);
  rig.ticks();
  EXPECT_EQ(captured.use_count(), 2);
  rig.collect();
  EXPECT_EQ(captured.use_count(), 1);
  EXPECT_EQ(*captured, 1);
}

TEST(Lifetime, TwoMixersShareAClipAndNothingElse) {
  const Clip clip = flat(0.5);
  Rig kept;
  kept.play(kept.add_sound(clip, {.name = "shared"}));
  {
    Rig gone({.max_simd = Simd::scalar});
    gone.play(gone.add_sound(clip));
    gone.set_level(Bus::sfx, 0);
    EXPECT_FALSE(gone.find_sound("shared"));
  }
  EXPECT_NEAR(kept.settled(), 0.5, 1e-5);
  EXPECT_EQ(kept.config().max_simd, supported_simd().back());
}

}  // namespace
}  // namespace throng::test
