// The whole mixer beside its peers, and a virtual voice beside a real one.

#include "bench/harness/measure.hpp"
#include "bench/suites/suites.hpp"

#include <array>
#include <cmath>
#include <memory>
#include <numbers>
#include <optional>

namespace throng::bench {
namespace {

struct Case {
  const char* id;
  const char* title;
  Crowd crowd;
};

constexpr Case kStandard{"128", "128 voices", {.voices = 128}};
constexpr Case kLarge{"512", "512 voices", {.voices = 512}};
constexpr std::array kCases{
    Case{"32", "32 voices", {.voices = 32}},
    kStandard,
    kLarge,
    Case{"stereo", "128 stereo", {.channels = 2}},
    Case{"pitch_1", "128 at pitch 1", {.clip_rate = kOutputRate, .pitch_spread = 0}},
    Case{"pitch_2", "128 at pitch 2", {.pitch = 2}}};

// The differences between these give the cost of one more real voice, and of one more virtual.
constexpr Case kFewReal{"32_real", "", {.voices = 32}};
constexpr Case kAllReal{"256_real", "", {.voices = 256}};
constexpr Case kMostlyVirtual{"256_real_of_4096", "", {.voices = 4096, .real_voices = 256}};

constexpr std::size_t kSettleFrames = 1024;

std::string mixing_name(const Case& work, const std::string& contender_id) {
  return "mixing/" + std::string(work.id) + "/" + contender_id;
}

std::string virtual_name(const Case& work) { return "virtual/" + std::string(work.id); }

// The window keeps the tones out of the mean.
double mean_output(Engine& engine) {
  const std::vector<float> output = record(engine, 2048);
  double sum = 0, weights = 0;
  for (std::size_t i = 0; i < output.size(); i += 2) {
    const double phase = static_cast<double>(i) / static_cast<double>(output.size());
    const double weight = std::pow(std::sin(std::numbers::pi * phase), 4);
    sum += weight * (output[i] + output[i + 1]);
    weights += weight;
  }
  return sum / weights;
}

// Each engine has its own pan law, so its own output for a few voices is the yardstick.
Result<double> mean_output_per_voice(const Contender& contender, Work work) {
  work.voices.resize(kPanPositions);
  const MadeEngine engine = contender.play(work);
  if (!engine) return engine.error();
  record(**engine, kSettleFrames);
  return mean_output(**engine) / kPanPositions;
}

class MixingTimer {
 public:
  MixingTimer(Contender contender, const Crowd& crowd)
      : contender_(std::move(contender)), crowd_(crowd) {}

  Result<void> run(benchmark::State& state) {
    const Work work = make_work(crowd_);
    if (!mean_per_voice_) {
      const Result<double> mean = mean_output_per_voice(contender_, work);
      if (!mean) return mean.error();
      mean_per_voice_ = *mean;
    }
    const MadeEngine made = contender_.play(work);
    if (!made) return made.error();
    Engine& engine = **made;

    record(engine, kSettleFrames);
    std::vector<float> block(2 * engine.block_frames());
    while (state.KeepRunning()) engine.render(block);
    state.counters["frames"] = static_cast<double>(engine.block_frames());

    const double heard = mean_output(engine) / *mean_per_voice_;
    const int expected = crowd_.real_voices > 0 ? crowd_.real_voices : crowd_.voices;
    state.counters["voices_heard"] = heard;
    // Which voices go virtual is the mixer's choice, and their pans shift the mean a little.
    const double tolerance = crowd_.real_voices > 0 ? 0.1 * expected : 0.5;
    if (std::abs(heard - expected) < tolerance) return {};
    return Error{"the output holds " + fixed(heard, 1) + " voices of " + std::to_string(expected)};
  }

 private:
  Contender contender_;
  Crowd crowd_;
  std::optional<double> mean_per_voice_;
};

void add_mixing(const std::string& name, const Contender& contender, const Crowd& crowd) {
  add_timing(name, [timer = MixingTimer(contender, crowd)](benchmark::State& state) mutable {
    return timer.run(state);
  })->Unit(benchmark::kMicrosecond);
}

void add(const Contenders& contenders) {
  for (const Case& work : kCases) {
    for (const Contender& contender : contenders.present()) {
      add_mixing(mixing_name(work, contender.id), contender, work.crowd);
    }
  }
  for (const Case& work : {kFewReal, kAllReal, kMostlyVirtual}) {
    add_mixing(virtual_name(work), contenders.throng.front(), work.crowd);
  }
}

double frame_ns(const Results& results, const std::string& name) {
  return results.cpu_ns(name) / results.counter(name, "frames");
}

double voice_frame_ns(const Results& results, const Case& work, const std::string& contender_id) {
  return frame_ns(results, mixing_name(work, contender_id)) / work.crowd.voices;
}

void report_speed(const Contenders& contenders, const Results& results, Report& report) {
  Table table{"Mixing: ns per voice-frame", {""}};
  for (const Case& work : kCases) table.header.emplace_back(work.title);
  for (const Contender& contender : contenders.present()) {
    auto& row = table.rows.emplace_back(1, contender.name);
    for (const Case& work : kCases) {
      row.push_back(fixed(voice_frame_ns(results, work, contender.id), 2));
    }
  }
  report.tables.push_back(table);

  const auto add_target = [&](Simd simd, const Contender& peer, const char* peer_name,
                              double times) {
    std::string obstacle = peer.make ? "" : peer.name;
    if (contenders.simd < simd) obstacle = "no " + std::string(to_string(simd));
    for (const Case& work : {kStandard, kLarge}) {
      const double measured =
          voice_frame_ns(results, work, peer.id) / voice_frame_ns(results, work, throng_id(simd));
      report.targets.push_back({std::string(work.title) + ", " + std::string(to_string(simd)) +
                                    ": speed over " + peer_name,
                                Bound::at_least, times, measured, "x", 2, obstacle});
    }
  };
  add_target(Simd::avx512, contenders.openal_default, "OpenAL's default", 4);
  add_target(Simd::avx512, contenders.faudio, "FAudio", 2);
  add_target(Simd::avx512, contenders.openal_sinc_fast, "OpenAL's fast sinc", 8);
  add_target(Simd::avx2, contenders.openal_default, "OpenAL's default", 2.5);
}

void report_virtual(const Results& results, Report& report) {
  const auto extra_voice_ns = [&](const Case& more, const Case& fewer) {
    return (frame_ns(results, virtual_name(more)) - frame_ns(results, virtual_name(fewer))) /
           (more.crowd.voices - fewer.crowd.voices);
  };
  const double real_ns = extra_voice_ns(kAllReal, kFewReal);
  const double loop_ns = extra_voice_ns(kMostlyVirtual, kAllReal);
  const double one_shot_ns = virtual_one_shot_ns(results);

  Table table{"One more voice", {"", "ns per frame", "share of a real voice"}};
  for (const auto& [what, ns] : {std::pair{"real", real_ns},
                                 {"virtual loop", loop_ns},
                                 {"virtual decaying one-shot", one_shot_ns}}) {
    table.rows.push_back({what, fixed(ns, 3), fixed(100 * ns / real_ns, 1, "%")});
  }
  report.tables.push_back(table);
  report.targets.push_back({"a virtual voice's cost, against a real one's", Bound::at_most, 10,
                            100 * std::fmax(loop_ns, one_shot_ns) / real_ns, "%"});
}

void report(const Contenders& contenders, const Results& results, Report& report) {
  report_speed(contenders, results, report);
  report_virtual(results, report);
}

}  // namespace

Suite mixing_suite() { return {add, report}; }

double standard_mixing_ns(const Results& results, const std::string& contender_id) {
  return voice_frame_ns(results, kStandard, contender_id);
}

}  // namespace throng::bench
