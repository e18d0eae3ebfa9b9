#include <functional>
#include <random>

#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

struct Scene {
  Rig rig;
  Bus bus = rig.bus({.parent = Bus::sfx, .max_instances = 1, .when_full = WhenFull::oldest});
  /// Audible, but far too quiet to measure.
  Clip faint = flat(1e-4f);
  Voice voice{};
};

struct Change {
  std::string name;
  std::function<void(Scene&)> make;
  /// If there is one, the change must silence the voice, and this brings it back.
  std::function<void(Scene&)> undo{};
};

void nothing(Scene& /*scene*/) {}

const std::vector<Change> changes{
    {"Stop", [](Scene& s) { s.rig.stop(s.voice); }, nothing},
    {"StopWithAShortFade", [](Scene& s) { s.rig.stop(s.voice, 6ms); }, nothing},
    {"Pause", [](Scene& s) { s.rig.pause(s.voice); }, [](Scene& s) { s.rig.resume(s.voice); }},
    {"PauseWithAShortFade", [](Scene& s) { s.rig.pause(s.voice, 6ms); },
     [](Scene& s) { s.rig.resume(s.voice, 6ms); }},
    {"PauseTheBus", [](Scene& s) { s.rig.pause(Bus::sfx); },
     [](Scene& s) { s.rig.resume(Bus::sfx); }},
    {"Seek", [](Scene& s) { s.rig.seek(s.voice, 502.5ms); }},
    {"Pan", [](Scene& s) { s.rig.set_pan(s.voice, 1); },
     [](Scene& s) { s.rig.set_pan(s.voice, 0); }},
    {"Mute", [](Scene& s) { s.rig.set_volume_db(s.voice, -144); },
     [](Scene& s) { s.rig.set_volume_db(s.voice, 0); }},
    {"MuteTheBus", [](Scene& s) { s.rig.set_level(s.bus, 0); },
     [](Scene& s) { s.rig.set_level(s.bus, 1); }},
    {"GoVirtual", [](Scene& s) { s.rig.play(s.rig.add_sound(s.faint, {.bus = Bus::ui})); },
     [](Scene& s) { s.rig.stop(Bus::ui); }},
    {"BeStolen", [](Scene& s) { s.rig.play(s.rig.add_sound(s.faint, {.bus = s.bus})); }, nothing},
    {"MoveTheBus",
     [](Scene& s) {
       s.rig.set_volume_db(Bus::ui, -80);
       s.rig.edit(s.bus, [](BusSettings& settings) { settings.parent = Bus::ui; });
     },
     [](Scene& s) {
       s.rig.edit(s.bus, [](BusSettings& settings) { settings.parent = Bus::sfx; });
     }},
};

class NoClick : public testing::TestWithParam<std::size_t> {};
INSTANTIATE_TEST_SUITE_P(, NoClick, testing::Range<std::size_t>(0, changes.size()),
                         [](const auto& info) { return changes[info.param].name; });

TEST_P(NoClick, At32PhasesWithEverySlotFull) {
  const Change& change = changes[GetParam()];
  for (const int tick : {64, 256}) {
    for (int phase = 0; phase < 32; ++phase) {
      SCOPED_TRACE(testing::Message() << "tick " << tick << ", phase " << phase);
      Scene scene{
          Rig({.max_voices = 1, .max_tracked = 2, .tick_frames = tick, .queue_capacity = 64})};
      Rig& rig = scene.rig;
      scene.voice = rig.play(rig.add_sound(hum(), {.bus = scene.bus}), {.at_frame = 15 * phase});
      Samples heard;
      const auto listen = [&] {
        const Samples more = rig.left(6 * kTick);
        heard.insert(heard.end(), more.begin(), more.end());
        return peak(std::span(more).subspan(kRate / 50));
      };
      EXPECT_GT(listen(), 0.49);
      change.make(scene);
      const double after = listen();
      if (change.undo) {
        EXPECT_LT(after, 2e-4);
        change.undo(scene);
      }
      EXPECT_EQ(listen() > 0.49, rig.is_playing(scene.voice));
      EXPECT_LT(largest_step(heard), kNoClick);
    }
  }
}

TEST(Clicks, AStartInMidClipIsFadedIn) {
  for (int delay = 0; delay < kTick; delay += 15) {
    Rig rig;
    rig.play(rig.add_sound(hum()), {.from = 2.5ms, .at_frame = 1 + delay});
    const Samples heard = rig.left(4 * kTick);
    EXPECT_LT(largest_step(heard), kNoClick) << delay;
    EXPECT_GT(peak(heard), 0.49);
  }
}

TEST(Clicks, NestedLevelsSetAtRandomSixtyTimesASecond) {
  for (const int tick : {64, 256}) {
    Rig rig({.tick_frames = tick});
    const Bus middle = rig.bus({.parent = Bus::sfx});
    const Bus inner = rig.bus({.parent = middle});
    rig.play(rig.add_sound(hum(), {.bus = inner, .loop = true}));
    std::mt19937 random(1);
    Samples heard;
    for (int frame = 0; frame < 600; ++frame) {
      for (const Bus bus : {Bus::sfx, middle, inner})
        rig.set_level(bus, static_cast<float>(random() % 5) / 4);
      const Samples more = rig.left(kRate / 60);
      heard.insert(heard.end(), more.begin(), more.end());
    }
    EXPECT_LT(largest_step(heard), kNoClick);
    EXPECT_GT(peak(heard), 0.49);
  }
}

TEST(Clicks, StealingDoesNotDelayOrSoftenTheNewcomer) {
  Rig rig({.max_voices = 1, .max_tracked = 1});
  rig.play(rig.add_sound(mono(Samples(kRate, 0.25))), {.pan = 1});
  rig.ticks(2);
  const Samples attack = noise(0.5, 1000);
  rig.play(rig.add_sound(mono(attack)), {.pan = -1});
  const Samples heard = rig.both(1000);
  EXPECT_LT(largest_difference(channel(heard, 0), attack), 1e-4);
  EXPECT_NEAR(channel(heard, 1)[kTick / 2], 0.125, 1e-4);
}

TEST(Clicks, AStopIsOverInTenMillisecondsAtALowRate) {
  Rig rig({.sample_rate = 8000});
  const Voice voice = rig.play(rig.add_sound(flat(0.5)));
  rig.ticks();
  rig.stop(voice);
  EXPECT_LT(largest_step(rig.left(80)), 0.01);
  EXPECT_EQ(peak(rig.left(kTick)), 0);
}

}  // namespace
}  // namespace throng::test
