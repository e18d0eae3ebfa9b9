// The whole mixer beside its peers, and a virtual voice beside a real one.

#include "bench/suites/crowd_timing.hpp"
#include "bench/suites/suites.hpp"

#include <array>

namespace throng::bench {
namespace {

struct Case {
  const char* id;
  const char* title;
  Crowd crowd;
};

constexpr Case kSmall{"32", "32 voices", {.voices = 32}};
constexpr Case kStandard{"128", "128 voices", {.voices = 128}};
constexpr Case kLarge{"512", "512 voices", {.voices = 512}};
constexpr std::array kCases{
    kSmall,
    kStandard,
    kLarge,
    Case{"stereo", "128 stereo", {.channels = 2}},
    Case{"pitch_1", "128 at pitch 1", {.clip_rate = kOutputRate, .pitch_spread = 0}},
    Case{"pitch_2", "128 at pitch 2", {.pitch = 2}}};

// The differences between these give the cost of one more real voice, and of one more virtual.
constexpr Case kFewReal{"32_real", "", {.voices = 32}};
constexpr Case kAllReal{"256_real", "", {.voices = 256}};
constexpr Case kMostlyVirtual{"256_real_of_4096", "", {.voices = 4096, .real_voices = 256}};

std::string mixing_name(const Case& work, const std::string& contender_id) {
  return "mixing/" + std::string(work.id) + "/" + contender_id;
}

std::string virtual_name(const Case& work) { return "mixing/virtual/" + std::string(work.id); }

void add(const Contenders& contenders) {
  for (const Case& work : kCases) {
    for (const Contender& contender : contenders.present()) {
      add_crowd_timing(mixing_name(work, contender.id), contender, work.crowd);
    }
  }
  for (const Case& work : {kFewReal, kAllReal, kMostlyVirtual}) {
    add_crowd_timing(virtual_name(work), contenders.throng.front(), work.crowd);
  }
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

  const auto obstacle = [&](Simd simd, const Contender& peer) {
    if (contenders.simd < simd) return "no " + std::string(to_string(simd));
    return peer.make ? "" : peer.name;
  };
  const auto add_target = [&](Simd simd, const Contender& peer, const char* peer_name,
                              double times) {
    for (const Case& work : {kStandard, kLarge}) {
      const double measured =
          voice_frame_ns(results, work, peer.id) / voice_frame_ns(results, work, throng_id(simd));
      report.targets.push_back({std::string(work.title) + ", " + std::string(to_string(simd)) +
                                    ": speed over " + peer_name,
                                Bound::at_least, times, measured, "x", 2, obstacle(simd, peer)});
    }
  };
  const Contender& openal = contenders.openal_default;
  add_target(Simd::avx512, openal, "OpenAL's default", 4);
  add_target(Simd::avx512, contenders.faudio, "FAudio", 2);
  add_target(Simd::avx512, contenders.openal_sinc_fast, "OpenAL's fast sinc", 8);
  add_target(Simd::avx2, openal, "OpenAL's default", 2.5);
  report.targets.push_back({"avx512: cost of 128 voices against OpenAL's 32", Bound::at_most, 1,
                            frame_ns(results, mixing_name(kStandard, throng_id(Simd::avx512))) /
                                frame_ns(results, mixing_name(kSmall, openal.id)),
                            "x", 2, obstacle(Simd::avx512, openal)});
}

void report_virtual(const Results& results, Report& report) {
  const auto extra_voice_ns = [&](const Case& more, const Case& fewer) {
    return (frame_ns(results, virtual_name(more)) - frame_ns(results, virtual_name(fewer))) /
           (more.crowd.voices - fewer.crowd.voices);
  };
  const double real_ns = extra_voice_ns(kAllReal, kFewReal);
  const double loop_ns = extra_voice_ns(kMostlyVirtual, kAllReal);
  const double one_shot_ns = virtual_one_shot_ns(results);

  report.targets.push_back({"a virtual loop's cost, against a real voice's", Bound::at_most, 10,
                            100 * loop_ns / real_ns, "%"});
  report.targets.push_back({"a virtual one-shot's cost, against a real voice's", Bound::at_most, 10,
                            100 * one_shot_ns / real_ns, "%"});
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
