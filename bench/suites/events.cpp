// What a post costs over a play, and what loading a bank costs over parsing it.

#include <throng/director.hpp>
#include <throng/wav_writer.hpp>

#include "bench/files/bare_toml.hpp"
#include "bench/harness/measure.hpp"
#include "bench/suites/suites.hpp"
#include "tests/support/signals.hpp"

#include <array>

namespace throng::bench {
namespace {

constexpr int kEvents = 10'000;
constexpr int kEventsPerSound = 5;
constexpr int kEventsPerAssignment = 50;
constexpr int kLoopEvery = 20;
constexpr int kPostsPerBatch = 32;
constexpr int kBatches = 200;
constexpr const char* kPosting = "events/posting";
constexpr const char* kLoading = "events/loading";

std::string event_name(int index) { return "world.thing_" + std::to_string(index) + ".happens"; }
std::string sound_name(int index) { return "sound_" + std::to_string(index); }
std::string quoted(const std::string& stem, int index) {
  return '"' + stem + std::to_string(index) + '"';
}

/// A quarter of the events name their sound, and the others have an assignment.
std::string bank_text(int events) {
  const int sounds = events / kEventsPerSound;
  const int assignments = events / kEventsPerAssignment;
  std::string text;
  for (int i = 0; i < sounds; ++i) {
    text += "[sound." + sound_name(i) + "]\nvolume_db = -3\nmax_instances = 8\n";
    text += i % 10 != 9
                ? "file = \"blip.wav\"\npitch_spread = 0.05\n"
                : "layers = [{ sound = " + quoted("sound_", i - 1) +
                      " }, { sound = " + quoted("sound_", i - 2) + ", when = [\"plasma\"] }]\n";
  }
  for (int i = 0; i < assignments; ++i) {
    text += "[[assign]]\ntags = [" + quoted("kind_", i) + "]\nsound = " + quoted("sound_", i * 7) +
            '\n';
  }
  for (int i = 0; i < events; ++i) {
    text += "[event.\"" + event_name(i) + "\"]\n";
    text += i % 4 == 0 ? "sound = " + quoted("sound_", i % sounds) + '\n'
                       : "tags = [\"world\", " + quoted("kind_", i % assignments) + "]\n";
    if (i % 3 == 0) text += "volume_db = -" + std::to_string(i % 11) + '\n';
    if (i % kLoopEvery == 1) text += "loop = true\n";
  }
  return text;
}

/// All sounds share one file of 64 frames, which leaves the audio out of the figures.
Result<std::filesystem::path> write_bank(const test::ScratchDir& folder, int events) {
  const Result<void> written = write_wav(folder / "blip.wav", test::noise(0.1f, 64), 48'000, 1);
  if (!written) return written.error();
  return folder.write(std::to_string(events) + ".toml", bank_text(events));
}

struct Shot {
  std::string name;
  EventId id;
  Sound sound;
};

/// The ways to start a sound take turns, each on one-shots from all over the bank.
Result<void> measure_posting(benchmark::State& state) {
  const test::ScratchDir folder;
  const Result<std::filesystem::path> file = write_bank(folder, kEvents);
  if (!file) return file.error();
  Mixer mixer;
  Director director(mixer);
  const Result<BankId> bank = director.load(*file);
  if (!bank) return bank.error();
  std::vector<Shot> shots;
  for (const EventInfo& event : director.bank(*bank)->events()) {
    if (!event.starts_loop)
      shots.push_back({event.name, EventId(event.name), mixer.find_sound(event.sound)});
  }

  std::size_t next = 0;
  std::uint64_t started = 0;
  std::vector<float> block(2 * 1024);
  const auto batch_ns = [&](auto start) {
    std::array<Shot, kPostsPerBatch> batch;
    for (Shot& shot : batch) shot = shots[(next += 7919) % shots.size()];
    const double ns = elapsed_ns([&] {
      for (const Shot& shot : batch) start(shot);
    });
    started += batch.size();
    mixer.render(block);
    return ns;
  };
  std::array<std::vector<double>, 3> ns;
  while (state.KeepRunning()) {
    ns[0].push_back(batch_ns([&](const Shot& shot) { mixer.play(shot.sound); }));
    ns[1].push_back(batch_ns([&](const Shot& shot) { director.post(shot.id); }));
    ns[2].push_back(batch_ns([&](const Shot& shot) { director.post(shot.name); }));
  }
  if (mixer.stats().plays != started) return Error{"a post made no play"};
  const auto each = [](const std::vector<double>& times) {
    return (median(times) - clock_overhead_ns()) / kPostsPerBatch;
  };
  state.counters["play_ns"] = each(ns[0]);
  state.counters["id_ns"] = each(ns[1]);
  state.counters["name_ns"] = each(ns[2]);
  state.counters["over_play"] = each(ns[1]) / each(ns[0]);
  return {};
}

struct LoadTimes {
  double parse_ms;
  double load_ms;
  /// With `Director::add`.
  double ready_ms;
};

Result<LoadTimes> time_loading(const std::filesystem::path& file, int events) {
  std::size_t parsed = 0;
  const double parse_ns = elapsed_ns([&] { parsed = count_parsed_events(file); });
  Mixer mixer;
  Director director(mixer);
  Result<Bank> bank = Error{};
  const double load_ns = elapsed_ns([&] { bank = load_bank(file); });
  if (!bank) return bank.error();
  const double add_ns = elapsed_ns([&] { static_cast<void>(director.add(*bank)); });
  if (parsed != static_cast<std::size_t>(events) || !director.post(event_name(events - 1))) {
    return Error{"the bank was not loaded to its end"};
  }
  return LoadTimes{parse_ns / 1e6, load_ns / 1e6, (load_ns + add_ns) / 1e6};
}

Result<void> measure_loading(benchmark::State& state) {
  const test::ScratchDir folder;
  std::vector<LoadTimes> times;
  while (state.KeepRunning()) {
    for (const int events : {kEvents, 10 * kEvents}) {
      const Result<std::filesystem::path> file = write_bank(folder, events);
      const Result<LoadTimes> measured = file ? time_loading(*file, events) : file.error();
      if (!measured) return measured.error();
      times.push_back(*measured);
      const std::string size = std::to_string(events);
      state.counters["parse_ms/" + size] = measured->parse_ms;
      state.counters["load_ms/" + size] = measured->load_ms;
      state.counters["ready_ms/" + size] = measured->ready_ms;
      state.counters["over_parse/" + size] = measured->ready_ms / measured->parse_ms;
    }
  }
  state.counters["growth"] = times[1].ready_ms / times[0].ready_ms;
  return {};
}

void add(const Contenders&) {
  add_timing(kPosting, measure_posting)->Iterations(kBatches)->Unit(benchmark::kMicrosecond);
  add_timing(kLoading, measure_loading)->Iterations(1)->Unit(benchmark::kMillisecond);
}

void report(const Contenders&, const Results& results, Report& report) {
  const auto posting = [&](const char* counter) {
    return fixed(results.counter(kPosting, counter), 0);
  };
  report.tables.push_back({"Posting an event",
                           {"", "ns on the game's thread"},
                           1,
                           {{"`play`", posting("play_ns")},
                            {"`post` by id", posting("id_ns")},
                            {"`post` by name", posting("name_ns")}}});
  Table table{"Loading a bank: ms",
              {"events", "bare parse", "`load_bank`", "with `Director::add`", "over the parse"}};
  for (const int events : {kEvents, 10 * kEvents}) {
    const std::string size = std::to_string(events);
    const auto figure = [&](const std::string& name) {
      return results.counter(kLoading, name + size);
    };
    table.rows.push_back({size, fixed(figure("parse_ms/"), 1), fixed(figure("load_ms/"), 1),
                          fixed(figure("ready_ms/"), 1), fixed(figure("over_parse/"), 2, "x")});
  }
  report.tables.push_back(table);

  report.targets.push_back({"`post` by id: cost over `play`", Bound::at_most, 2,
                            results.counter(kPosting, "over_play"), "x", 2});
  report.targets.push_back({"loading 10,000 events: cost over the bare parse", Bound::at_most, 3,
                            results.counter(kLoading, "over_parse/" + std::to_string(kEvents)), "x",
                            2});
  report.targets.push_back({"loading ten times as many: growth in time", Bound::at_most, 13,
                            results.counter(kLoading, "growth"), "x", 1});
}

}  // namespace

Suite events_suite() { return {add, report}; }

}  // namespace throng::bench
