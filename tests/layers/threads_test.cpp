#include <throng/stream_thread.hpp>

#include "tests/core/fake_stream.hpp"
#include "tests/core/threads.hpp"
#include "tests/layers/parts.hpp"
#include "tests/support/eventually.hpp"

namespace throng::test {
namespace {

TEST(LayerThreads, SoundsAreReplacedAndSteeredWhileOthersPlayThem) {
  constexpr GameParameter kRpm{"rpm"};
  const auto source = FakeStream::of(noise(0.1f, 30'000));
  source->feeder = start_stream_thread;
  const Clip clips[] = {flat(0.01f, 300), hum(), source->clip()};
  Rig rig({.max_voices = 8, .max_tracked = 40, .max_streams = 6});
  const auto edition = [&](int number, Bus bus) {
    LayeredSound sound{{.bus = bus, .max_instances = 5 + number % 7}};
    for (int index = 0; index < 2 + number / 10 % 2; ++index) {
      const SoundSettings settings{.bus = bus,
                                   .loop = (number + index) % 4 == 0,
                                   .curves = {{kRpm, 0, CurveTarget::pitch, {{0, 1}, {9, 2}}}}};
      sound.layers.push_back({{{clips[(number + index) % 3], settings}, {clips[0], settings}}});
    }
    return sound;
  };
  const Sound sound = rig.add_sound(edition(0, Bus::sfx));
  const Emitter emitter = rig.add_emitter();
  std::atomic<std::uint64_t> plays = 0;

  const AudioThread audio(rig);
  on_threads(3, [&](int thread) {
    for (int round = 0; round < 400; ++round) {
      if (thread == 0) {
        const Bus bus = rig.bus({});
        EXPECT_TRUE(rig.replace_sound(sound, edition(round, bus)));
        rig.remove_bus(bus);
        rig.collect();
      } else if (const Voice voice = rig.play(sound, {.emitter = emitter})) {
        ++plays;
        rig.set_parameter(emitter, kRpm, static_cast<float>(round % 10), 20ms);
        rig.seek(voice, 1ms);
        EXPECT_LE(rig.clip_of(voice).frames(), kRate);
        EXPECT_LE(rig.info(voice).frame, kRate);
      }
      std::this_thread::yield();
    }
  });
  rig.stop(sound);
  EXPECT_TRUE(eventually([&] { return rig.stats().plays == plays && rig.stats().live == 0; }));
}

}  // namespace
}  // namespace throng::test
