// What each engine does to a pure tone, and the worst that Throng does over a sweep.

#include <throng/mixer.hpp>
#include <throng/offline.hpp>

#include "bench/harness/measure.hpp"
#include "bench/suites/suites.hpp"
#include "tests/support/signals.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <numbers>

namespace throng::bench {
namespace {

constexpr std::array kToneKhz{1, 5, 10, 15};
constexpr std::array kClipRates{44'100, 48'000};
constexpr std::size_t kToneFrames = 8192;

struct Tone {
  /// In the clip, before pitching.
  int hz;
  float pitch;
  int clip_rate = 44'100;
};

// Plays tones through one engine. After a failure it gives silence, and `outcome` has the error.
class ToneProbe {
 public:
  explicit ToneProbe(const Contender& contender) : contender_(contender) {}

  // OpenAL rounds its pitch to 16 bits. That detunes the tone without distorting it, so the fit
  // first finds the frequency that came out, from the phases of the two halves.
  test::ToneFit fit(const Tone& tone) {
    const test::Samples output = play(tone);
    const double hz = tone.hz * static_cast<double>(tone.pitch);
    constexpr std::size_t kHalf = kToneFrames / 2;
    constexpr double kTurn = 2 * std::numbers::pi;
    constexpr double kRadiansPerHz = kTurn * kHalf / kOutputRate;
    const double advance = test::fit_tone(std::span(output).last(kHalf), hz).phase -
                           test::fit_tone(std::span(output).first(kHalf), hz).phase;
    const double error = std::remainder(advance - hz * kRadiansPerHz, kTurn) / kRadiansPerHz;
    return test::fit_tone(output, hz + error);
  }

  double rms_db(const Tone& tone) { return test::to_db(test::rms(play(tone))); }
  const Result<void>& outcome() const { return outcome_; }

 private:
  test::Samples play(const Tone& tone) {
    // A whole second, so that no loop seam falls in what is measured.
    const auto frames = static_cast<std::size_t>(tone.clip_rate);
    const Work work{.clips = {test::sine(tone.hz, 0.25, frames, tone.clip_rate)},
                    .clip_rate = tone.clip_rate,
                    .voices = {{.pitch = tone.pitch}}};
    const MadeEngine engine = contender_.play(work);
    if (!engine) return fail(engine.error());
    record(**engine, 2048);
    test::Samples left = test::channel(record(**engine, kToneFrames), 0);
    left.resize(kToneFrames);
    if (!std::isfinite(test::peak(left))) return fail({"the output is not finite"});
    return left;
  }

  test::Samples fail(const Error& error) {
    outcome_ = error;
    return test::Samples(kToneFrames);
  }

  const Contender& contender_;
  Result<void> outcome_;
};

std::string sinad_counter(int khz) { return "sinad_" + std::to_string(khz) + "k"; }

Result<void> measure_tones(benchmark::State& state, const Contender& contender) {
  ToneProbe probe(contender);
  std::vector<double> amplitudes;
  for (const int khz : kToneKhz) {
    const test::ToneFit fit = probe.fit({1000 * khz, 1.06f});
    state.counters[sinad_counter(khz)] = fit.sinad_db;
    amplitudes.push_back(fit.amplitude);
  }
  state.counters["level_15k"] = test::to_db(amplitudes.back() / amplitudes.front());
  state.counters["alias"] = probe.rms_db({18'000, 2}) - probe.rms_db({1000, 2});
  return probe.outcome();
}

void sweep_near_pitch_1(benchmark::State& state, ToneProbe& probe) {
  double sinad_to_10k = std::numeric_limits<double>::infinity(), sinad_15k = sinad_to_10k;
  double ripple = 0;
  for (const int rate : kClipRates) {
    for (const float pitch : {0.9f, 0.94f, 0.99f, 1.0f, 1.01f, 1.06f, 1.1f}) {
      double reference = 0;
      for (int khz = 1; khz <= 15; ++khz) {
        const test::ToneFit fit = probe.fit({1000 * khz, pitch, rate});
        if (khz == 1) reference = fit.amplitude;
        double& worst = khz <= 10 ? sinad_to_10k : sinad_15k;
        worst = std::min(worst, fit.sinad_db);
        ripple = std::max(ripple, std::abs(test::to_db(fit.amplitude / reference)));
      }
    }
  }
  state.counters["sinad_to_10k"] = sinad_to_10k;
  state.counters["sinad_15k"] = sinad_15k;
  state.counters["ripple"] = ripple;
}

void sweep_above_30_khz(benchmark::State& state, ToneProbe& probe) {
  double worst = -std::numeric_limits<double>::infinity();
  for (const int rate : kClipRates) {
    for (const float pitch : {1.6f, 2.0f, 2.3f, 2.6f, 3.0f, 3.5f, 4.0f}) {
      const double reference_db = probe.rms_db({1000, pitch, rate});
      const int lowest_hz = 10 * static_cast<int>(3000 / pitch) + 10;
      for (int hz = lowest_hz; hz <= 20'000; hz += 1500) {
        const double alias = probe.rms_db({hz, pitch, rate}) - reference_db;
        if (alias <= worst) continue;
        worst = alias;
        state.SetLabel("worst alias: " + std::to_string(hz) + " Hz of a " + std::to_string(rate) +
                       " Hz clip at pitch " + fixed(pitch, 1));
      }
    }
  }
  state.counters["alias"] = worst;
}

// White noise is the hardest case, and starts and ends abruptly.
Result<double> error_at_pitch_1(Simd simd) {
  constexpr std::size_t kFrames = 10'000;
  const test::Samples samples = test::noise(0.45f, 2 * kFrames);
  const Result<Clip> clip = Clip::from_samples(samples, {kOutputRate, 2});
  if (!clip) return clip.error();
  Mixer mixer({.sample_rate = kOutputRate, .max_simd = simd});
  mixer.play(mixer.add_sound(*clip));
  return test::largest_difference(render_offline(mixer, kFrames), samples);
}

Result<void> measure_sweep(benchmark::State& state, const Contender& throng, Simd simd) {
  const Result<double> error = error_at_pitch_1(simd);
  if (!error) return error.error();
  state.counters["error_at_pitch_1"] = *error;
  ToneProbe probe(throng);
  sweep_near_pitch_1(state, probe);
  sweep_above_30_khz(state, probe);
  return probe.outcome();
}

std::string tones_name(const Contender& contender) { return "quality/tones/" + contender.id; }
constexpr const char* kSweepName = "quality/sweep";

void add(const Contenders& contenders) {
  for (const Contender& contender : contenders.present()) {
    add_exact(tones_name(contender),
              [=](benchmark::State& state) { return measure_tones(state, contender); });
  }
  add_exact(kSweepName, [=](benchmark::State& state) {
    return measure_sweep(state, contenders.throng.front(), contenders.simd);
  });
}

void report(const Contenders& contenders, const Results& results, Report& report) {
  Table table{"Quality beside speed: dB",
              {"", "ns per voice-frame", "SINAD, 1 kHz", "5 kHz", "10 kHz", "15 kHz",
               "level at 15 kHz", "alias"}};
  for (const Contender& contender : contenders.present()) {
    const std::string name = tones_name(contender);
    auto& row = table.rows.emplace_back(1, contender.name);
    row.push_back(fixed(standard_mixing_ns(results, contender.id), 2));
    for (const int khz : kToneKhz) {
      row.push_back(fixed(results.counter(name, sinad_counter(khz)), 0));
    }
    row.push_back(fixed(results.counter(name, "level_15k"), 2));
    row.push_back(fixed(results.counter(name, "alias"), 0));
  }
  report.headline = table;

  const auto worst = [&](const char* counter) { return results.counter(kSweepName, counter); };
  report.targets.insert(
      report.targets.end(),
      {{"SINAD near pitch 1, to 10 kHz", Bound::at_least, 80, worst("sinad_to_10k"), " dB"},
       {"SINAD near pitch 1, to 15 kHz", Bound::at_least, 72, worst("sinad_15k"), " dB"},
       {"departure from flat, to 15 kHz", Bound::at_most, 0.1, worst("ripple"), " dB", 3},
       {"what remains of a tone pitched above 30 kHz", Bound::at_most, -72, worst("alias"), " dB"},
       {"error at pitch 1 and the mixer's rate", Bound::at_most, 1e-4, worst("error_at_pitch_1"),
        "", 7}});
}

}  // namespace

Suite quality_suite() { return {add, report}; }

}  // namespace throng::bench
