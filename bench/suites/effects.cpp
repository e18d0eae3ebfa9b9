// Each effect alone, the reverb beside OpenAL Soft's, and buses whose effects are at rest.

#include <throng/effect_settings.hpp>
#include <throng/mixer.hpp>

#include "bench/harness/measure.hpp"
#include "bench/suites/crowd_timing.hpp"
#include "bench/suites/suites.hpp"
#include "tests/support/signals.hpp"

#include <algorithm>
#include <cmath>

namespace throng::bench {
namespace {

constexpr int kBlockFrames = 256;
constexpr int kBuses = 16;

struct Case {
  std::string id;
  std::string title;
  EffectSettings settings;
  /// The parameter that is set before every block, as by a snapshot that fades.
  std::string moving{};
};

EqSettings eq_of(std::size_t bands) { return {std::vector<EqBand>(bands, {.gain_db = 1})}; }

std::vector<Case> cases() {
  return {{"eq_1", "EQ, 1 band", eq_of(1)},
          {"eq_1_moving", "EQ, 1 moving band", eq_of(1), "frequency_hz"},
          {"eq_8", "EQ, 8 bands", eq_of(8)},
          {"delay", "delay", DelaySettings{.time = Seconds{0.05}}},
          {"reverb", "reverb", ReverbSettings{}},
          {"reverb_moving", "reverb, size moving", ReverbSettings{}, "size"}};
}

std::vector<Simd> widest_first(const Contenders& contenders) {
  std::vector<Simd> all = supported_simd();
  std::erase_if(all, [&](Simd simd) { return simd > contenders.simd; });
  std::ranges::reverse(all);
  return all;
}

std::string alone_name(const Case& work, Simd simd) {
  return "effects/" + work.id + "/" + std::string(to_string(simd));
}

Result<void> measure_alone(benchmark::State& state, const Case& work, Simd simd) {
  const std::shared_ptr<Effect> effect = make_effect(work.settings);
  effect->prepare({.sample_rate = kOutputRate, .max_frames = kBlockFrames, .simd = simd});
  const std::optional<int> moving = find_parameter(work.settings, work.moving);
  const test::Samples input = test::noise(0.25f, 2 * kBlockFrames);
  test::Samples block = input;
  int blocks = 0;
  const auto next_block = [&] {
    if (moving) {
      const EffectParameter& parameter = effect->parameters()[static_cast<std::size_t>(*moving)];
      const float share = 0.5f + 0.3f * std::sin(0.02f * static_cast<float>(blocks));
      effect->set_parameter(*moving, parameter.between(parameter.min, parameter.max, share));
    }
    block = input;
    effect->process({block.data(), kBlockFrames, 2, kBlockFrames});
    ++blocks;
  };

  while (blocks < 20) next_block();
  while (state.KeepRunning()) next_block();
  state.counters["frames"] = kBlockFrames;
  const double change = test::largest_difference(block, input);
  if (effect->ringing() && change > 1e-4 && std::isfinite(change)) return {};
  return Error{"the effect did nothing"};
}

std::string send_name(bool reverb, const Contender& contender) {
  return std::string(reverb ? "effects/send/reverb/" : "effects/send/none/") + contender.id;
}

enum class Buses : std::uint8_t { none, idle, sounding };

std::string buses_name(Buses buses) {
  constexpr std::array kIds{"none", "idle", "sounding"};
  return std::string("effects/buses/") + kIds[static_cast<std::size_t>(buses)];
}

/// One voice plays on `sfx` throughout, so that the mixer itself is never idle.
Result<void> measure_buses(benchmark::State& state, Buses kind, Simd simd) {
  Mixer mixer({.sample_rate = kOutputRate, .max_simd = simd});
  const Result<Clip> clip = Clip::from_samples(test::noise(0.01f, 4800), {kOutputRate, 1});
  if (!clip) return clip.error();
  mixer.play(mixer.add_sound(*clip, {.loop = true}));

  std::vector<Bus> buses;
  while (kind != Buses::none && buses.size() < kBuses) {
    const Result<Bus> bus = mixer.add_bus({.effects = {{eq_of(4)},
                                                       {DelaySettings{.time = Seconds{0.01}}},
                                                       {ReverbSettings{.decay = Seconds{0.2}}}}});
    if (!bus) return bus.error();
    mixer.play(mixer.add_sound(*clip, {.bus = *bus, .loop = kind == Buses::sounding}));
    buses.push_back(*bus);
  }
  const auto all_sound = [&](bool wanted) {
    return std::ranges::all_of(buses,
                               [&](Bus bus) { return (mixer.meter(bus).peak[0] > 0) == wanted; });
  };

  std::vector<float> block(2 * kBlockFrames);
  const auto render = [&](int frames) {
    for (int done = 0; done < frames; done += kBlockFrames) mixer.render(block);
  };
  render(kOutputRate / 20);
  if (!all_sound(true)) return Error{"a bus did not sound"};
  if (kind == Buses::idle) render(3 * kOutputRate / 2);

  while (state.KeepRunning()) mixer.render(block);
  state.counters["frames"] = kBlockFrames;
  if (test::peak(block) > 0 && (kind == Buses::idle || all_sound(true))) return {};
  return Error{"the mix fell silent"};
}

void add(const Contenders& contenders) {
  for (const Case& work : cases()) {
    for (const Simd simd : widest_first(contenders)) {
      add_timing(alone_name(work, simd), [=](benchmark::State& state) {
        return measure_alone(state, work, simd);
      })->Unit(benchmark::kMicrosecond);
    }
  }
  for (const Contender& contender : {contenders.throng.front(), contenders.openal_default}) {
    if (!contender.make) continue;
    for (const bool reverb : {false, true}) {
      add_crowd_timing(send_name(reverb, contender), contender,
                       {.voices = kPanPositions, .treatment = {.reverb = reverb}});
    }
  }
  for (const Buses kind : {Buses::none, Buses::idle, Buses::sounding}) {
    add_timing(buses_name(kind), [kind, simd = contenders.simd](benchmark::State& state) {
      return measure_buses(state, kind, simd);
    })->Unit(benchmark::kMicrosecond);
  }
}

void report_alone(const Contenders& contenders, const Results& results, Report& report) {
  Table table{"Effects alone: ns per stereo frame", {""}};
  for (const Simd simd : widest_first(contenders)) table.header.emplace_back(to_string(simd));
  for (const Case& work : cases()) {
    auto& row = table.rows.emplace_back(1, work.title);
    for (const Simd simd : widest_first(contenders)) {
      row.push_back(fixed(frame_ns(results, alone_name(work, simd)), 1));
    }
  }
  report.tables.push_back(table);
}

void report(const Contenders& contenders, const Results& results, Report& report) {
  report_alone(contenders, results, report);

  const Contender& throng = contenders.throng.front();
  const Contender& openal = contenders.openal_default;
  const auto reverb_ns = [&](const Contender& contender) {
    return frame_ns(results, send_name(true, contender)) -
           frame_ns(results, send_name(false, contender));
  };
  const auto bus_ns = [&](Buses kind) {
    return (frame_ns(results, buses_name(kind)) - frame_ns(results, buses_name(Buses::none))) /
           kBuses;
  };
  report.tables.push_back(
      {"Effects in the mix: ns per frame",
       {"", throng.name, openal.name},
       1,
       {{"a reverb, with sends from 8 voices", fixed(reverb_ns(throng), 1),
         fixed(reverb_ns(openal), 1)},
        {"a bus with a voice, an EQ, a delay and a reverb", fixed(bus_ns(Buses::sounding), 1),
         kNoFigure},
        {"the same once its tails have ended", fixed(bus_ns(Buses::idle), 2), kNoFigure}}});

  report.targets.push_back({"the reverb's cost, against OpenAL's", Bound::at_most, 1,
                            reverb_ns(throng) / reverb_ns(openal), "x", 2,
                            openal.make ? "" : openal.name});
  report.targets.push_back({"an idle bus with effects, against a sounding one", Bound::at_most, 1,
                            100 * bus_ns(Buses::idle) / bus_ns(Buses::sounding), "%", 2});
}

}  // namespace

Suite effects_suite() { return {add, report}; }

}  // namespace throng::bench
