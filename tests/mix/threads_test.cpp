#include "tests/core/threads.hpp"

#include <cmath>
#include <random>

#include "tests/mix/desk.hpp"

namespace throng::test {
namespace {

/// Builds a part of a mix, plays through it while it changes, and takes it down again.
void play_a_level(Desk& desk, const std::shared_ptr<Effect>& own, std::mt19937& random) {
  const auto let_it_sound = [&] {
    const std::int64_t until = desk.now() + static_cast<std::int64_t>(random() % 3 * 64);
    while (desk.now() < until) std::this_thread::yield();
  };
  const Bus echo = desk.bus({.effects = {{EqSettings{{{}}}}}});
  const Bus bus = desk.bus({.parent = Bus::sfx, .effects = {{own}}, .sends = {{echo}}});
  const Parameter gain = *desk.find_parameter(bus, "effect", "gain");
  const Snapshot dip = *desk.add_snapshot({.name = "dip",
                                           .buses = {{bus, -6, 0.5}, {Bus::music, -3}},
                                           .parameters = {{gain, 0.5}},
                                           .fade_out = 5ms});
  const Sound sound = desk.add_sound(flat(0.1f, 500), {.bus = bus, .loop = true});
  desk.play(sound);
  desk.start(dip, 2ms);
  let_it_sound();

  desk.edit(bus, [&](BusSettings& settings) {
    settings.parent = echo;
    settings.effects = {{EqSettings{{{EqShape::low_pass}}}}, {own}};
    settings.compressor = CompressorSettings{};
    settings.side_chain = Bus::music;
    settings.ducks = {{Bus::music}};
  });
  desk.set_parameter(gain, 0.3f, 3ms);
  desk.set_send_db(bus, echo, -10);
  desk.set_amount(desk.find_snapshot("dip"), 0.5);
  desk.set_mono(random() % 2 == 0);
  let_it_sound();

  EXPECT_TRUE(std::isfinite(desk.meter(bus).rms[0]));
  EXPECT_EQ(desk.parameter(gain), 0.3f);
  desk.clear(bus);
  desk.remove_sound(sound);
  desk.remove_snapshot(dip);
  desk.remove_bus(echo);
  desk.remove_bus(bus);
}

TEST(Threads, EditBusesSnapshotsAndEffectsDuringPlayback) {
  Desk desk({.tick_frames = 64, .max_buses = 1024}, false);
  desk.probe(Bus::music);
  {
    const AudioThread audio(desk);
    on_threads(3, [&](int me) {
      std::mt19937 random(me);
      // It moves on to the next bus while it may still be fading out of the last.
      const auto own = std::make_shared<Gain>();
      for (int level = 0; level < 100; ++level) play_a_level(desk, own, random);
    });
  }
  desk.set_mono(false);
  EXPECT_NEAR(desk.db_after(1500), 0, 1e-3);
  EXPECT_EQ(desk.stats().live, 1);
}

}  // namespace
}  // namespace throng::test
