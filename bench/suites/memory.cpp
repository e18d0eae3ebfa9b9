// Memory as the allocator sees it, rather than as the mixer reports it.

#include <throng/mixer.hpp>

#include "bench/harness/measure.hpp"
#include "bench/suites/suites.hpp"
#include "tests/support/signals.hpp"

#include <array>
#include <limits>

#if defined(__GLIBC__) && (__GLIBC__ > 2 || __GLIBC_MINOR__ >= 33)
#define THRONG_HAVE_MALLINFO2
#include <malloc.h>
#endif

namespace throng::bench {
namespace {

constexpr const char* kName = "memory";

#ifdef THRONG_HAVE_MALLINFO2
constexpr const char* kObstacle = "";
double heap_bytes() {
  const struct mallinfo2 info = mallinfo2();
  return static_cast<double>(info.uordblks + info.hblkhd);
}
#else
constexpr const char* kObstacle = "needs glibc";
double heap_bytes() { return std::numeric_limits<double>::quiet_NaN(); }
#endif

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
  report.targets.insert(
      report.targets.end(),
      {{"a default mixer", Bound::at_most, 8, measured("mixer_bytes") / 1e6, " MB", 2, kObstacle},
       {"a sample of a clip (about 4 bytes)", Bound::at_most, 4.2, measured("bytes_per_sample"),
        " B", 2, kObstacle},
       {"growth over 100,000 plays", Bound::at_most, 0, measured("growth_bytes"), " B", 0,
        kObstacle}});
}

}  // namespace

Suite memory_suite() { return {add, report}; }

}  // namespace throng::bench
