// What a mixer and a clip hold, and that playing adds nothing.

#include <throng/mixer.hpp>

#include "bench/harness/heap.hpp"
#include "bench/harness/measure.hpp"
#include "bench/suites/suites.hpp"
#include "tests/support/signals.hpp"

#include <array>

namespace throng::bench {
namespace {

constexpr const char* kName = "memory";

// 100,000 plays, through limits, stealing, stops and a notice ring that nobody reads.
void play_hard(Mixer& mixer, Sound sound) {
  std::array<float, 2 * MixerConfig{}.tick_frames> block{};
  for (int tick = 0; tick < 2000; ++tick) {
    Voice voice;
    for (int i = 0; i < 50; ++i) voice = mixer.play(sound, {.volume_db = -static_cast<float>(i)});
    mixer.stop(voice);
    mixer.render(block);
  }
}

Result<void> measure(benchmark::State& state, Simd simd) {
  const test::Samples samples = test::noise(0.1f, 44'100);

  double before = heap_bytes();
  const Result<Clip> clip = Clip::from_samples(samples, {.sample_rate = 44'100});
  const double clip_bytes = heap_bytes() - before;
  if (!clip) return clip.error();

  before = heap_bytes();
  Mixer mixer({.max_simd = simd});
  const double mixer_bytes = heap_bytes() - before;

  const Sound sound = mixer.add_sound(*clip, {.pitch_spread = 0.06f});
  before = heap_bytes();
  play_hard(mixer, sound);
  const double growth_bytes = heap_bytes() - before;
  if (mixer.stats().stolen == 0) return Error{"the plays never filled the mixer"};

  state.counters["mixer_bytes"] = mixer_bytes;
  state.counters["bytes_per_sample"] = clip_bytes / static_cast<double>(samples.size());
  state.counters["growth_bytes"] = growth_bytes;
  return {};
}

void add(const Contenders& contenders) {
  add_exact(kName,
            [simd = contenders.simd](benchmark::State& state) { return measure(state, simd); });
}

void report(const Contenders&, const Results& results, Report& report) {
  const auto measured = [&](const char* counter) { return results.counter(kName, counter); };
  report.targets.insert(report.targets.end(),
                        {{"a default mixer", Bound::at_most, 8, measured("mixer_bytes") / 1e6,
                          " MB", 2, kHeapObstacle},
                         {"a sample of a clip (about 4 bytes)", Bound::at_most, 4.2,
                          measured("bytes_per_sample"), " B", 2, kHeapObstacle},
                         {"growth over 100,000 plays", Bound::at_most, 0, measured("growth_bytes"),
                          " B", 0, kHeapObstacle}});
}

}  // namespace

Suite memory_suite() { return {add, report}; }

}  // namespace throng::bench
