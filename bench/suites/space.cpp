// Moving positional voices, beside plain ones and beside OpenAL Soft.

#include "bench/suites/crowd_timing.hpp"
#include "bench/suites/suites.hpp"

#include <array>

namespace throng::bench {
namespace {

struct Case {
  const char* id;
  const char* title;
  Crowd crowd;
  bool with_openal = true;
};

constexpr Treatment kMoves{.positional = true};
constexpr Case kPlain{"plain", "512 plain voices", {.voices = 512}};
constexpr Case kMoving{"moving", "512 moving", {.voices = 512, .treatment = kMoves}};
constexpr Case kFiltered{"lowpass",
                         "512 moving, each with a low-pass",
                         {.voices = 512, .treatment = {.positional = true, .lowpass = true}}};
constexpr Case kAlone{"256", "256 moving", {.voices = 256, .treatment = kMoves}, false};
constexpr Case kHorde{"256_of_4096",
                      "4096 moving, 256 of them real",
                      {.voices = 4096, .real_voices = 256, .treatment = kMoves},
                      false};
constexpr std::array kCases{kPlain,
                            kMoving,
                            kFiltered,
                            Case{"5.1",
                                 "512 moving, in 5.1",
                                 {.voices = 512, .treatment = {.positional = true, .speakers = 6}}},
                            Case{"7.1",
                                 "512 moving, in 7.1",
                                 {.voices = 512, .treatment = {.positional = true, .speakers = 8}}},
                            kAlone,
                            kHorde};

std::string name_of(const Case& work, const Contender& contender) {
  return "space/" + std::string(work.id) + "/" + contender.id;
}

void add(const Contenders& contenders) {
  const Contender& ours = contenders.throng.front();
  const Contender& openal = contenders.openal_default;
  for (const Case& work : kCases) {
    add_crowd_timing(name_of(work, ours), ours, work.crowd);
    if (work.with_openal && openal.make)
      add_crowd_timing(name_of(work, openal), openal, work.crowd);
  }
}

void report(const Contenders& contenders, const Results& results, Report& report) {
  const Contender& throng = contenders.throng.front();
  const Contender& openal = contenders.openal_default;
  const auto ours = [&](const Case& work) { return frame_ns(results, name_of(work, throng)); };
  const auto theirs = [&](const Case& work) { return frame_ns(results, name_of(work, openal)); };

  Table table{"Space: ns per frame of a real voice", {"", throng.name, openal.name}};
  for (const Case& work : kCases) {
    const int real = work.crowd.real_voices > 0 ? work.crowd.real_voices : work.crowd.voices;
    table.rows.push_back({work.title, fixed(ours(work) / real, 2), fixed(theirs(work) / real, 2)});
  }
  report.tables.push_back(table);

  const std::string obstacle = openal.make ? "" : openal.name;
  report.targets.insert(report.targets.end(),
                        {{"512 moving voices: cost against plain ones", Bound::at_most, 1.25,
                          ours(kMoving) / ours(kPlain), "x", 2},
                         {"512 moving voices: speed over OpenAL's", Bound::at_least, 4,
                          theirs(kMoving) / ours(kMoving), "x", 2, obstacle},
                         {"the same with a low-pass on each", Bound::at_least, 3,
                          theirs(kFiltered) / ours(kFiltered), "x", 2, obstacle},
                         {"4096 moving emitters: cost against their 256 real voices",
                          Bound::at_most, 2, ours(kHorde) / ours(kAlone), "x", 2}});
}

}  // namespace

Suite space_suite() { return {add, report}; }

}  // namespace throng::bench
