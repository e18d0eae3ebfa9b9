// Counts what goes through operator new. RealtimeSanitizer checks the rest of the audio thread's
// rules, and malloc too.

#include <throng/pcm_queue.hpp>

#include "tests/core/fake_stream.hpp"
#include "tests/core/rig.hpp"
#include "tests/support/counted_heap.hpp"

namespace throng::test {
namespace {

TEST(Memory, PlayingAndRenderingNeverTouchTheHeap) {
  Rig rig({.max_voices = 16, .max_tracked = 200, .queue_capacity = 64}, false);
  const Bus bus = rig.bus({.max_instances = 50, .when_full = WhenFull::virtualize});
  const std::array sounds{rig.add_sound(decaying(), {.pitch_spread = 0.9f}),
                          rig.add_sound(flat(0.1f, 20), {.max_instances = 3}),
                          rig.add_sound(hum(), {.bus = bus, .loop = true})};
  const Emitter emitter = rig.add_emitter({.max_instances = 20});
  Samples block(2 * 300);
  const std::size_t before = heap_calls;
  for (int round = 0; round < 200; ++round) {
    for (int i = 0; i < 300; ++i) {
      const Voice voice = rig.play(sounds[i % 3], {.emitter = i % 5 == 0 ? emitter : Emitter{},
                                                   .at_frame = rig.now() + i % 2 * i});
      rig.set_lowpass(voice, 500);
      rig.set_position(emitter, {static_cast<float>(i)});
      rig.set_pitch(voice, 2, 20ms);
      if (i % 7 == 0) rig.stop(voice, 50ms);
    }
    if (round % 9 == 0) rig.pause(bus);
    if (round % 9 == 3) rig.resume(bus);
    rig.render(block);
  }
  EXPECT_EQ(heap_calls, before);
  EXPECT_GT(rig.stats().stolen, 0);
  EXPECT_GT(rig.stats().not_queued, 0);
}

TEST(Memory, ChangingTheMixNeverTouchesTheHeapInRender) {
  Rig rig({.channels = 6, .tick_frames = 64}, false);
  const Bus bus = rig.bus({});
  rig.play(rig.add_sound(hum(), {.bus = bus, .loop = true}));
  Samples block(6 * 64);
  for (int round = 0; round < 100; ++round) {
    BusSettings settings{.parent = round % 2 == 0 ? Bus::sfx : Bus::ui, .ducks = {{Bus::music}}};
    for (int send = 0; send < kMaxSends; ++send) settings.sends.push_back({rig.bus({})});
    if (round % 3 == 0) settings.effects = {{DelaySettings{}}};
    ASSERT_TRUE(rig.configure_bus(bus, settings));
    for (const Send& send : settings.sends) rig.remove_bus(send.bus);
    rig.remove_snapshot(rig.find_snapshot("dip"));
    const Snapshot dip = *rig.add_snapshot({.name = "dip", .buses = {{bus, -1}}});

    const std::size_t before = heap_calls;
    rig.start(dip);
    rig.set_mono(round % 2 == 0);
    rig.render(block);
    ASSERT_EQ(heap_calls, before) << round;
  }
}

TEST(Memory, LayersCurvesAndReplacementsNeverTouchTheHeapInRender) {
  constexpr GameParameter kRpm{"rpm"};
  Rig rig({.max_voices = 8, .max_tracked = 30});
  const Variation steered{hum(), {.curves = {{kRpm, 0, CurveTarget::pitch, {{0, 1}, {9, 2}}}}}};
  const LayeredSound layered{{}, {{{steered, {decaying()}}}, {{{flat(0.1f, 20)}}}, {{steered}}}};
  const Sound sound = rig.add_sound(layered);
  const Emitter emitter = rig.add_emitter();
  Samples block(2 * 300);
  for (int round = 0; round < 50; ++round) {
    rig.replace_sound(sound, layered);
    const std::size_t before = heap_calls;
    for (int i = 0; i < 5; ++i) rig.play(sound, {.emitter = emitter});
    rig.set_parameter(emitter, kRpm, static_cast<float>(round % 10), 20ms);
    rig.render(block);
    ASSERT_EQ(heap_calls, before);
  }
  EXPECT_GT(rig.stats().stolen, 0);
}

TEST(Memory, StreamsAndQueuesNeverTouchTheHeapInRender) {
  Rig rig({.max_streams = 4});
  PcmQueue queue = *PcmQueue::create({});
  const Samples packet = noise(0.1f, 200);
  rig.set_tick_hook([&](std::int64_t /*frame*/) { queue.write(packet); });
  const std::array sounds{
      rig.add_sound(queue.clip()),
      rig.add_sound(FakeStream::of(noise(0.1f, kRate))->clip(), {.loop = true})};
  Samples block(2 * 3000);
  for (int round = 0; round < 50; ++round) {
    const std::size_t before = heap_calls;
    const Voice voice = rig.play(sounds[round % 2]);
    rig.render(block);
    rig.seek(voice, 0.9s);
    if (round % 3 == 0) rig.release(voice);
    rig.render(block);
    EXPECT_EQ(heap_calls, before);
    rig.feed_streams();
  }
  EXPECT_GT(rig.stats().stolen, 0);
}

TEST(Memory, AStreamHoldsLittleAndGivesItBack) {
  Rig rig;
  rig.waits = true;
  const auto source = FakeStream::of(noise(0.1f, 20 * kRate), {192'000, 2});
  Samples block(2 * kRate);
  rig.remove_sound(rig.add_sound(hum()));
  const std::size_t before = bytes_in_use;
  const Sound sound = rig.add_sound(source->clip(), {.loop = true});
  const Voice voice = rig.play(sound);
  rig.render_waiting(block);
  EXPECT_LT(bytes_in_use - before, 240'000);
  rig.stop(voice);
  rig.remove_sound(sound);
  rig.render_waiting(block);
  rig.collect();
  EXPECT_EQ(bytes_in_use, before);
}

TEST(Memory, AClipComesBackInCollectOnceItsLastVoiceHasEnded) {
  constexpr std::size_t kClipBytes = 2 * kRate * sizeof(float);
  Rig rig;
  const Sound sound = rig.add_sound(flat(0.1f));
  for (int i = 0; i < 20; ++i) rig.play(sound);
  const std::size_t loaded = bytes_in_use;
  rig.remove_sound(sound);
  rig.both(2 * kRate);
  EXPECT_GE(bytes_in_use, loaded);
  rig.collect();
  EXPECT_LT(bytes_in_use, loaded - kClipBytes);
}

TEST(Memory, AllComesBackAtShutdownEvenIfNothingRenders) {
  const std::size_t before = bytes_in_use;
  for (const int ticks : {0, 3}) {
    Rig rig;
    const Sound sound =
        rig.add_sound(flat(0.1f), {.bus = rig.bus({.max_instances = 9}), .loop = true});
    for (int i = 0; i < 20; ++i) rig.play(sound);
    rig.set_tick_hook([held = flat(0.1f)](std::int64_t /*frame*/) {});
    rig.ticks(ticks);
    rig.remove_sound(sound);
  }
  EXPECT_EQ(bytes_in_use, before);
}

TEST(Memory, LoadingAndUnloadingLevelsDoesNotGrow) {
  Rig rig;
  std::size_t after_warm_up = 0;
  for (int level = 0; level < 500; ++level) {
    const Bus bus = rig.bus({.name = "level", .max_instances = 4});
    const Group group = rig.add_group({.name = "level", .max_instances = 4});
    const Sound sound =
        rig.add_sound(flat(0.1f, 100), {.name = "level", .bus = bus, .group = group});
    rig.play(sound);
    rig.remove_sound(sound);
    rig.remove_group(group);
    rig.remove_bus(bus);
    rig.ticks();
    rig.collect();
    if (level == 10) after_warm_up = bytes_in_use;
  }
  EXPECT_EQ(bytes_in_use, after_warm_up);
}

#if defined(__has_feature)
#if __has_feature(realtime_sanitizer)
TEST(RealtimeSanitizer, CatchesAnAllocationInRender) {
  Rig rig;
  Clip clip;
  rig.set_tick_hook([&](std::int64_t /*frame*/) { clip = flat(0); });
  EXPECT_DEATH(rig.ticks(), "RealtimeSanitizer: unsafe-library-call");
}
#endif
#endif

TEST(Memory, ADefaultMixerAsksForLessThanSevenMegabytes) {
  // The command queue takes under 1 MB more, straight from malloc.
  const std::size_t before = bytes_in_use;
  const Mixer mixer;
  EXPECT_LT(bytes_in_use - before, 7'000'000);
}

}  // namespace
}  // namespace throng::test
