// What a stream holds, and what 64 of them cost in real time.

#include <throng/audio_file.hpp>
#include <throng/mixer.hpp>

#include "bench/harness/heap.hpp"
#include "bench/harness/measure.hpp"
#include "bench/suites/suites.hpp"
#include "tests/support/signals.hpp"

#include <cmath>
#include <ctime>
#include <thread>

namespace throng::bench {
namespace {

constexpr int kLongSeconds = 120;
constexpr int kVoices = 64;
constexpr MixerConfig kDefaults;
/// For the rows that only give costs.
constexpr Seconds kBriefRun{2};
/// The buffers fill in this time, so it counts for underruns but not for costs.
constexpr Seconds kWarmUp{0.5};
constexpr const char* kLoadedName = "streaming/play/loaded";

std::string memory_name(Encoding encoding, int seconds) {
  return "streaming/memory/" + id_of(encoding) + '/' + std::to_string(seconds);
}
std::string play_name(Encoding encoding) { return "streaming/play/" + id_of(encoding); }

Result<void> check_playing(const Mixer& mixer, int voices, std::span<const float> last_block) {
  if (mixer.stats().real == voices && test::peak(last_block) > 1e-3) return {};
  return Error{"the voices did not play to the end"};
}

/// The clip and one voice together, at the start of the file and again near its end.
Result<void> measure_memory(benchmark::State& state, const std::filesystem::path& file) {
  Mixer mixer;
  std::array<float, 2 * kDefaults.tick_frames> block{};
  const double before = heap_bytes();
  const Result<Clip> clip = load_clip(file, {.stream = true});
  if (!clip) return clip.error();
  const Voice voice = mixer.play(mixer.add_sound(*clip, {.loop = true}));
  double most = heap_bytes() - before;
  for (const Seconds from : {Seconds(0), clip->duration() - Seconds(1)}) {
    mixer.seek(voice, from);
    for (int frame = 0; frame < 2 * kDefaults.sample_rate; frame += kDefaults.tick_frames) {
      mixer.render_waiting(block);
      most = std::max(most, heap_bytes() - before);
    }
  }
  state.counters["bytes"] = most;
  return check_playing(mixer, 1, block);
}

/// This thread stands in for a device: it asks for each tick on time, ready or not.
Result<void> measure_playing(benchmark::State& state, const Result<Clip>& clip, Simd simd,
                             Seconds length) {
  if (!clip) return clip.error();
  Mixer mixer({.max_simd = simd});
  const Sound sound =
      mixer.add_sound(*clip, {.volume_db = -24, .pitch_spread = 0.06f, .loop = true});
  for (int i = 0; i < kVoices; ++i) mixer.play(sound);

  std::array<float, 2 * kDefaults.tick_frames> block{};
  const Seconds tick(static_cast<double>(kDefaults.tick_frames) / kDefaults.sample_rate);
  const auto start = std::chrono::steady_clock::now();
  Seconds played{};
  const auto play_until = [&](Seconds end) {
    double render_ns = 0;
    for (; played < end; played += tick) {
      std::this_thread::sleep_until(start + played);
      render_ns += elapsed_ns([&] { mixer.render(block); });
    }
    return render_ns;
  };
  play_until(kWarmUp);
  const Seconds warm_up = played;
  const std::clock_t cpu_before = std::clock();
  const double render_ns = play_until(length);
  const double cpu_ns = 1e9 * static_cast<double>(std::clock() - cpu_before) / CLOCKS_PER_SEC;

  const double voice_frames = kVoices * (played - warm_up).count() * kDefaults.sample_rate;
  state.counters["audio_ns"] = render_ns / voice_frames;
  state.counters["other_ns"] = (cpu_ns - render_ns) / voice_frames;
  state.counters["underruns"] = static_cast<double>(mixer.stats().underruns);
  return check_playing(mixer, kVoices, block);
}

void add(const std::shared_ptr<const MusicFiles>& files, Simd simd, Seconds vorbis_length) {
  const auto add_play = [&](const std::string& name, Encoding encoding, bool stream,
                            Seconds length) {
    add_exact(name, [=](benchmark::State& state) -> Result<void> {
      const Result<std::filesystem::path> file = files->get(encoding);
      if (!file) return file.error();
      return measure_playing(state, load_clip(*file, {.stream = stream}), simd, length);
    });
  };
  add_play(kLoadedName, Encoding::vorbis, false, kBriefRun);
  for (const Encoding encoding : kCompressed) {
    add_play(play_name(encoding), encoding, true,
             encoding == Encoding::vorbis ? vorbis_length : kBriefRun);
    for (const int seconds : {MusicFiles::kShortSeconds, kLongSeconds}) {
      add_exact(memory_name(encoding, seconds), [=](benchmark::State& state) -> Result<void> {
        const Result<std::filesystem::path> file = files->get(encoding, seconds);
        if (!file) return file.error();
        return measure_memory(state, *file);
      });
    }
  }
}

void report(const Results& results, Seconds vorbis_length, Report& report) {
  Table table{"Streaming",
              {"", "KB, " + std::to_string(MusicFiles::kShortSeconds) + " s file",
               "KB, " + std::to_string(kLongSeconds) + " s file", "audio thread, ns",
               "stream thread, ns", "64 voices, of one core", "underruns"}};
  table.rows.push_back({"loaded", kNoFigure, kNoFigure,
                        fixed(results.counter(kLoadedName, "audio_ns"), 2), kNoFigure, kNoFigure,
                        kNoFigure});
  for (const Encoding encoding : kCompressed) {
    const auto kilobytes = [&](int seconds) {
      return results.counter(memory_name(encoding, seconds), "bytes") / 1000;
    };
    const std::string name = play_name(encoding);
    const double audio_ns = results.counter(name, "audio_ns");
    // What the loaded run spends outside `render` is the cost of pacing.
    const double stream_ns =
        results.counter(name, "other_ns") - results.counter(kLoadedName, "other_ns");
    const double core_percent =
        100 * (audio_ns + stream_ns) * kVoices * kDefaults.sample_rate / 1e9;
    const double short_kb = kilobytes(MusicFiles::kShortSeconds);
    const double long_kb = kilobytes(kLongSeconds);
    table.rows.push_back({name_of(encoding), fixed(short_kb, 0), fixed(long_kb, 0),
                          fixed(audio_ns, 2), fixed(stream_ns, 1), fixed(core_percent, 1, "%"),
                          fixed(results.counter(name, "underruns"), 0)});
    report.targets.push_back({"memory of one " + name_of(encoding) + " stream", Bound::at_most, 512,
                              std::fmax(short_kb, long_kb), " KB", 0, kHeapObstacle});
  }
  report.tables.push_back(table);
  report.targets.push_back(
      {"underruns of 64 Vorbis streams in " + fixed(vorbis_length.count(), 0, " s"), Bound::at_most,
       0, results.counter(play_name(Encoding::vorbis), "underruns"), "", 0});
}

}  // namespace

Suite streaming_suite(const std::shared_ptr<const MusicFiles>& files, Seconds vorbis_length) {
  return {[=](const Contenders& contenders) { add(files, contenders.simd, vorbis_length); },
          [=](const Contenders&, const Results& results, Report& out) {
            report(results, vorbis_length, out);
          }};
}

}  // namespace throng::bench
