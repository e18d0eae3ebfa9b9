#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

TEST(Emitter, RemovingItFadesItsLoopsAndLetsTheRestRingOutInPlace) {
  Rig rig;
  const Emitter ship = rig.add_emitter({{-2}});
  const Sound loop = rig.add_sound(flat(0.2f), {.loop = true, .loop_end = 3000});
  const Voice engine = rig.play(loop, {.emitter = ship});
  const Voice paused = rig.play(loop, {.emitter = ship, .paused = true});
  const Voice scheduled = rig.play(loop, {.emitter = ship, .at_frame = 2000});
  const Voice released = rig.play(loop, {.emitter = ship});
  rig.ticks();
  const Voice impact = rig.play(rig.add_sound(flat(0.4f)), {.emitter = ship});
  rig.release(released);
  rig.remove_emitter(ship);

  // Its place is not given to another while a voice is there.
  rig.set_position(ship, {50});
  for (int i = 0; i < 200; ++i) rig.remove_emitter(rig.add_emitter({{50}}));
  EXPECT_LT(largest_step(rig.left(1500)), 0.001);
  rig.left(kRate / 4);
  EXPECT_NEAR(rig.settled(), 0.3, 1e-4);
  for (const Voice voice : {engine, paused}) EXPECT_EQ(rig.fate(voice), "stopped emitter_removed");
  EXPECT_EQ(rig.fate(scheduled), "refused emitter_removed");
  rig.left(kRate);
  for (const Voice voice : {impact, released}) EXPECT_EQ(rig.fate(voice), "finished end_of_clip");
}

TEST(Emitter, OneThatIsRemovedStandsStill) {
  Rig rig;
  const Emitter missile = rig.add_emitter({.position = {0, 0, -2}});
  rig.set_velocity(missile, {0, 0, 100});

  rig.play(rig.add_sound(mono(sine(1000, 1, kRate)), {.space = {.doppler = 1}}),
           {.emitter = missile});
  rig.remove_emitter(missile);
  EXPECT_GT(fit_tone(rig.left(4800), 1000).sinad_db, 80);
}

TEST(Emitter, APlayOnOneThatIsGoneNeedsAPosition) {
  Rig rig;
  const Sound sound = rig.add_sound(flat(0.4f));
  const Emitter gone = rig.add_emitter();
  rig.remove_emitter(gone);
  rig.remove_emitter(gone);
  const Voice lost = rig.play(sound, {.emitter = gone});
  rig.play(sound, {.emitter = gone, .position = Vec3{-4}});
  EXPECT_NEAR(rig.settled(), 0.1, 1e-4);
  EXPECT_EQ(rig.fate(lost), "refused emitter_removed");
}

TEST(Emitter, OldHandlesChangeNothingAndEntriesAreUsedAgain) {
  Rig rig;
  const Sound blip = rig.add_sound(flat(0.1f, 10));
  const Emitter old = rig.add_emitter();
  rig.remove_emitter(old);
  for (int i = 0; i < 2000; ++i) {
    const Emitter bullet = rig.add_emitter();
    EXPECT_LT(static_cast<std::uint32_t>(bullet.id), 4U);
    rig.play(blip, {.emitter = bullet});
    rig.remove_emitter(bullet);
    rig.ticks();
  }
  rig.play(rig.add_sound(flat(0.4f), {.loop = true}), {.emitter = rig.add_emitter({{-2}})});
  for (const Emitter stale : {old, Emitter{}, Emitter{~0ULL}}) {
    rig.set_position(stale, {50});
    rig.set_occlusion(stale, 1);
    rig.stop(stale);
    rig.remove_emitter(stale, {});
  }
  rig.ticks(4);
  EXPECT_NEAR(rig.settled(), 0.2, 1e-4);
}

TEST(Emitter, AnyNumberOfMovesFillsNoQueue) {
  Rig rig({.queue_capacity = 64});
  std::vector<Emitter> emitters(20'000);
  for (Emitter& emitter : emitters) emitter = rig.add_emitter();
  const Sound sound = rig.add_sound(flat(0.4f));
  for (int round = 1; round <= 8; ++round) {
    rig.set_positions(emitters, std::vector(emitters.size() + 1, Vec3{static_cast<float>(-round)}));
  }
  EXPECT_TRUE(rig.play(sound, {.emitter = emitters.back()}));
  EXPECT_NEAR(rig.left(1).front(), 0.05, 1e-4);
}

TEST(Emitter, StoppingItStopsOnlyItsVoices) {
  Rig rig;
  const Sound sound = rig.add_sound(hum());
  const Emitter ship = rig.add_emitter();
  const Voice own = rig.play(sound, {.emitter = ship});
  const Voice other = rig.play(sound, {.emitter = rig.add_emitter()});
  rig.stop(ship);
  EXPECT_FALSE(rig.is_playing(own));
  EXPECT_TRUE(rig.is_playing(other));
}

TEST(EmitterLimits, OneStuckEnemyLeavesTheOthersAlone) {
  Rig rig;
  const Sound growl = rig.add_sound(hum(), {.max_per_emitter = 2, .when_full = WhenFull::oldest});
  const Emitter stuck = rig.add_emitter();
  const Voice other = rig.play(growl, {.emitter = rig.add_emitter()});
  const Voice steps = rig.play(rig.add_sound(hum()), {.emitter = stuck});
  const Voice first = rig.play(growl, {.emitter = stuck});
  for (int frame = 0; frame < 60; ++frame) {
    rig.play(growl, {.emitter = stuck});
    rig.ticks();
  }
  EXPECT_EQ(rig.stats().live, 4);
  EXPECT_EQ(rig.fate(first), "stolen emitter_limit");
  EXPECT_TRUE(rig.is_playing(other) && rig.is_playing(steps));
}

TEST(EmitterLimits, AnEmittersOwnLimitCountsAllItsSounds) {
  Rig rig;
  const Emitter ship = rig.add_emitter({.max_instances = 1});
  const Voice engine = rig.play(rig.add_sound(flat(0.1f), {.loop = true}), {.emitter = ship});
  const Voice shot = rig.play(rig.add_sound(flat(0.5f, 2000)), {.emitter = ship});
  const Voice click = rig.play(rig.add_sound(flat(0.2f)), {.emitter = ship});
  rig.ticks();
  EXPECT_EQ(rig.state(engine), VoiceState::virtualized);
  EXPECT_EQ(rig.state(shot), VoiceState::real);
  EXPECT_EQ(rig.fate(click), "refused emitter_limit");
  rig.ticks(15);
  EXPECT_EQ(rig.state(engine), VoiceState::real);
}

TEST(EmitterLimits, TheFarthestGoesAsThingsStandNow) {
  Rig rig;
  const Bus bus = rig.bus({.max_instances = 2, .when_full = WhenFull::farthest});
  const Sound sound = rig.add_sound(hum(), {.bus = bus});
  const Emitter fleeing = rig.add_emitter({{2}});
  const Voice loud = rig.play(sound, {.volume_db = 40, .emitter = fleeing});
  const Voice middle = rig.play(sound, {.position = Vec3{10}});
  const Voice far = rig.play(sound, {.position = Vec3{20}});
  rig.ticks();
  EXPECT_EQ(rig.fate(far), "refused bus_limit");
  EXPECT_EQ(rig.next_victim(bus), middle);
  rig.set_position(fleeing, {0, 30});
  rig.play(sound);
  rig.ticks();
  EXPECT_EQ(rig.fate(loud), "stolen bus_limit");
  EXPECT_EQ(rig.notice(loud).rule, WhenFull::farthest);
}

TEST(Cooldown, PerEmitterHoldsForEachOfAThousand) {
  Rig rig;
  const Sound bark =
      rig.add_sound(flat(0.1f, 10), {.cooldown = 100ms, .cooldown_per_emitter = true});
  std::vector<Emitter> dogs(1000);
  for (Emitter& dog : dogs) dog = rig.add_emitter();
  // Every 32 ms, so one in four is let in.
  for (int round = 0; round < 24; ++round) {
    for (const Emitter dog : dogs) rig.play(bark, {.emitter = dog});
    rig.ticks(6);
  }
  EXPECT_EQ(rig.stats().finished, 6000);
  EXPECT_EQ(rig.stats().refused, 18'000);
}

TEST(Cooldown, AVolleyMayLandOnTheEntryOfAnOldPlay) {
  for (int steps = 0; steps < 20; ++steps) {
    Rig rig({.max_voices = 16, .max_tracked = 16});
    const SoundSettings local{.cooldown = 1ms, .cooldown_radius = 1};
    const Sound boom = rig.add_sound(flat(0.1f, 10), local);
    const Sound step = rig.add_sound(flat(0.1f, 10), local);
    for (int i = 0; i <= steps; ++i) {
      rig.play(i == 0 ? boom : step, {.position = Vec3{}});
      rig.ticks();
    }
    for (const float x : {0.0f, 5.0f, 10.0f, 15.0f, 5.5f}) rig.play(boom, {.position = Vec3{x}});
    rig.ticks();
    EXPECT_EQ(rig.stats().refused, 1) << steps;
  }
}

TEST(Cooldown, WithinARadiusIsInMetres) {
  Rig rig({.units_per_metre = 10});
  const Sound hit = rig.add_sound(hum(), {.cooldown = 100ms, .cooldown_radius = 5});
  const auto accepts = [&](float x) {
    const Voice voice = rig.play(hit, {.position = Vec3{x}});
    rig.ticks();
    return rig.is_playing(voice);
  };
  EXPECT_TRUE(accepts(0));
  EXPECT_TRUE(accepts(51));
  EXPECT_FALSE(accepts(-49));
  EXPECT_FALSE(accepts(100));
  rig.ticks(20);
  EXPECT_TRUE(accepts(1));
}

TEST(Stacking, FarCopiesDoNotTurnDownANearOne) {
  Rig rig;
  const Sound hit = rig.add_sound(flat(0.1f));
  rig.play(hit, {.position = Vec3{-1}});
  for (int i = 0; i < 20; ++i) rig.play(hit, {.position = Vec3{50}});
  EXPECT_NEAR(rig.settled(), 0.1, 1e-4);
}

}  // namespace
}  // namespace throng::test
