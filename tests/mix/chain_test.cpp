// What a bus does with its effects. The effects themselves are tested in tests/effects.

#include <cmath>
#include <random>

#include "tests/mix/desk.hpp"

namespace throng::test {
namespace {

const DelaySettings kEcho{.time = 103ms, .feedback = 0.9f, .damping = 0, .wet = 0.3f};
const EqSettings kCut{{{.frequency_hz = 100, .gain_db = -20}}};

TEST(EffectChains, ChangeWhilePlayingWithoutAClick) {
  const std::vector<BusEffect> all{{kCut},
                                   {DelaySettings{.time = 33ms, .wet = 0.2f, .dry = 0.6f}},
                                   {ReverbSettings{.wet = 0.1f, .dry = 0.5f}},
                                   {EqSettings{{{EqShape::high_pass, 400}}}, "thin"},
                                   {std::make_shared<Gain>()}};
  for (const int tick : {64, 256, 1024}) {
    Desk desk({.tick_frames = tick});
    desk.play_hum(Bus::music);
    std::mt19937 random(1);
    for (int round = 0; round < 150; ++round) {
      std::vector<BusEffect> effects = all;
      for (BusEffect& effect : effects) std::swap(effect, effects[random() % all.size()]);
      effects.resize(random() % (all.size() + 1));
      for (BusEffect& effect : effects) effect.bypass = random() % 4 == 0;
      desk.set_effects(Bus::music, effects);
      desk.listen(static_cast<int>(random() % 60));
    }
    desk.set_effects(Bus::music, {});
    desk.listen(100);
    EXPECT_NEAR(fit_tone(desk.listen(100), 100).amplitude, 0.5, 1e-4);
    EXPECT_LT(largest_step(desk.tape), kNoClick) << tick;
  }
}

TEST(EffectChains, AnEffectThatStaysKeepsItsTail) {
  Desk edited;
  Desk untouched;
  for (Desk* const desk : {&edited, &untouched}) {
    desk->set_effects(Bus::sfx, {{kEcho}});
    desk->play(desk->add_sound(flat(0.5, 100)));
    desk->listen(150);
  }
  edited.set_effects(Bus::sfx, {{std::make_shared<Gain>()}, {kEcho}});
  EXPECT_GT(peak(untouched.listen(500)), 0.1);
  edited.listen(500);
  EXPECT_EQ(largest_difference(edited.tape, untouched.tape), 0);
}

TEST(EffectChains, ParametersFadeReadBackAndSurviveAnEdit) {
  Desk desk;
  desk.set_effects(Bus::music, {{EqSettings{{{}, {EqShape::low_shelf}}}}});
  const Parameter bass = *desk.find_parameter(Bus::music, "eq", "gain_db", 1);
  desk.probe(Bus::music);
  desk.set_parameter(bass, -20, 2s);
  desk.listen(500);
  desk.edit(Bus::music, [](BusSettings& settings) { settings.max_instances = 3; });
  EXPECT_NEAR(desk.db_after(500), -10, 0.5);
  EXPECT_NEAR(desk.db_after(1200), -20, 0.01);
  EXPECT_EQ(
      std::get<EqSettings>(desk.bus_settings(Bus::music)->effects[0].settings).bands[1].gain_db,
      -20);
  desk.set_parameter(*desk.find_parameter(Bus::music, "eq", "bypass"), 1);
  EXPECT_NEAR(desk.db_after(30), 0, 0.01);
  EXPECT_EQ(desk.find_parameter(Bus::music, "eq", "wet").error().message,
            "bus \"music\": its effect \"eq\" has no parameter \"wet\"");
}

TEST(EffectChains, ACompressorHasParametersToo) {
  Desk desk;
  const Bus bus = desk.bus({.compressor = CompressorSettings{}});
  desk.probe(bus);
  desk.set_parameter(*desk.find_parameter(bus, "compressor", "threshold_db"), -21.02f);
  desk.set_parameter(*desk.find_parameter(bus, "compressor", "makeup_db"), 4);
  EXPECT_NEAR(desk.db_after(100), -6, 0.01);
}

TEST(EffectChains, ASilentBusRunsNoEffectOnceTheTailsHaveEnded) {
  Desk desk;
  const auto counter = std::make_shared<Gain>();
  desk.set_effects(Bus::sfx, {{ReverbSettings{.decay = 300ms}}, {counter}});
  desk.set_effects(Bus::master, {{kCut}});
  desk.listen(100);
  EXPECT_EQ(counter->calls, 0);

  const Sound click = desk.add_sound(flat(0.5, 100));
  for (int round = 0; round < 2; ++round) {
    desk.play(click);
    desk.listen(100);
    EXPECT_GT(peak(desk.listen(100)), 1e-4);
    desk.listen(1500);
    const int calls = counter->calls;
    desk.set_parameter(*desk.find_parameter(Bus::sfx, "reverb", "wet"), 0.5, 50ms);
    EXPECT_EQ(peak(desk.listen(200)), 0);
    EXPECT_EQ(counter->calls, calls);
  }
}

TEST(EffectChains, ARemovedBusRingsOutAndThenLetsGoOfItsEffects) {
  Desk desk;
  auto own = std::make_shared<Gain>();
  const std::weak_ptr<Gain> watched = own;
  const Bus bus = desk.bus({.effects = {{DelaySettings{.time = 200ms}}, {std::move(own)}}});
  const Sound click = desk.add_sound(flat(0.5, 100), {.bus = bus});
  desk.play(click);
  desk.remove_sound(click);
  desk.remove_bus(bus);
  desk.listen(100);
  desk.collect();
  EXPECT_NEAR(peak(desk.listen(200)), 0.5 * 0.35, 1e-3);
  for (int second = 0; second < 6; ++second) {
    desk.listen(1000);
    desk.collect();
  }
  EXPECT_TRUE(watched.expired());
}

TEST(EffectChains, YourOwnEffectServesOneBusAtATime) {
  Desk desk;
  const auto own = std::make_shared<Gain>();
  desk.set_effects(Bus::music, {{own}});
  EXPECT_FALSE(desk.add_bus({.effects = {{own}}}));
  EXPECT_FALSE(desk.add_bus({.effects = {{std::shared_ptr<Effect>()}}}));

  desk.speak(Bus::music);
  desk.probe(Bus::ui);
  desk.ticks(4);
  desk.set_effects(Bus::music, {});
  desk.set_effects(Bus::ui, {{own}});
  desk.set_parameter(*desk.find_parameter(Bus::ui, "effect", "gain"), 0.1f);
  desk.ticks(8);
  EXPECT_LE(own->calls, 12 + 1);
  EXPECT_NEAR(desk.db_after(1), -20, 0.01);
}

TEST(EffectChains, YourOwnEffectStartsAfreshWhenItIsAddedAgain) {
  for (const int ticks_away : {0, 10}) {
    Desk desk;
    const auto own = std::make_shared<Gain>();
    desk.set_effects(Bus::music, {{own}});
    const Parameter gain = *desk.find_parameter(Bus::music, "effect", "gain");
    desk.set_parameter(gain, 0.1f);
    desk.probe(Bus::music);
    desk.ticks();
    desk.set_effects(Bus::music, {});
    for (int tick = 0; tick < ticks_away; ++tick) {
      desk.ticks();
      desk.collect();
    }
    desk.set_effects(Bus::music, {{own}});
    EXPECT_EQ(desk.parameter(gain), 1);
    EXPECT_NEAR(desk.db_after(50), 0, 0.01) << ticks_away;
  }
}

TEST(BadEffects, TheGameRecoversWithoutAClick) {
  for (const float poison : {NAN, INFINITY, -1e30f}) {
    Desk desk({}, false);
    const auto own = std::make_shared<Gain>();
    desk.set_effects(Bus::sfx, {{own}, {kCut}});
    desk.set_parameter(*desk.find_parameter(Bus::sfx, "effect", "gain"), 0.5);
    desk.play_hum(Bus::sfx);
    desk.listen(103);
    own->poison = poison;
    desk.listen(100);
    EXPECT_NEAR(peak(desk.listen(10)), 0.05, 1e-3);
    desk.listen(400);
    EXPECT_NEAR(peak(desk.listen(10)), 0.025, 1e-3);
    EXPECT_EQ(desk.meter(Bus::sfx).effect_faults, 1);
    EXPECT_TRUE(std::isfinite(rms(desk.tape)));
    EXPECT_LT(largest_step(desk.tape), kNoClick);
  }
}

TEST(BadEffects, OneThatAlwaysFailsIsHeardAsBypassed) {
  Desk desk;
  const auto own = std::make_shared<Gain>();
  own->poison = NAN;
  own->reset_cures = false;
  desk.set_effects(Bus::master, {{own}});
  desk.play_hum(Bus::music);
  desk.listen(100);
  EXPECT_GT(fit_tone(desk.listen(1000), 100).sinad_db, 80);
  EXPECT_EQ(desk.meter(Bus::master).effect_faults, 5);
}

TEST(Clear, EndsTheVoicesAndTailsBelowABusWithoutAClick) {
  for (const int tick : {64, 256, 1024}) {
    for (int phase = 0; phase < 4; ++phase) {
      Desk desk({.tick_frames = tick});
      desk.set_effects(Bus::sfx, {{ReverbSettings{.decay = 10s, .wet = 0.1f, .dry = 0.7f}}});
      const Voice voice = desk.play_hum(desk.bus({.parent = Bus::sfx, .effects = {{kEcho}}}));
      desk.both(phase * tick + 64 * 256);
      desk.listen(64);
      desk.clear(Bus::sfx);
      EXPECT_FALSE(desk.is_playing(voice));
      desk.listen(22);
      EXPECT_EQ(peak(desk.listen(500)), 0) << tick;
      EXPECT_LT(largest_step(desk.tape), kNoClick) << tick;
    }
  }
}

TEST(Clear, LetsNothingPastAFilter) {
  Desk desk;
  desk.set_effects(Bus::sfx, {{EqSettings{{{.shape = EqShape::low_pass, .frequency_hz = 300}}}}});
  const Sound whine = desk.add_sound(stereo(sine(4000, 0.5, kRate)));
  desk.play(whine);
  desk.listen(160);
  const double muffled = peak(desk.listen(16));
  desk.clear(Bus::sfx);
  desk.play(whine, {.fade_in = 10ms});
  EXPECT_LT(peak(desk.listen(100)), 1.5 * muffled);
}

TEST(Clear, LeavesTheEffectsAsNewAndOtherBusesAlone) {
  Desk used;
  Desk fresh;
  for (Desk* const desk : {&used, &fresh}) {
    desk->set_effects(Bus::sfx, {{kEcho}});
    desk->set_effects(Bus::music, {{kEcho}});
    desk->play(desk->add_sound(flat(0.1f, 100), {.bus = Bus::music}));
  }
  used.play_hum(Bus::sfx);
  for (Desk* const desk : {&used, &fresh}) desk->listen(160);
  used.clear(Bus::sfx);
  for (Desk* const desk : {&used, &fresh}) {
    desk->listen(32);
    desk->play(desk->add_sound(decaying()));
  }
  EXPECT_EQ(largest_difference(used.listen(500), fresh.listen(500)), 0);
}

}  // namespace
}  // namespace throng::test
