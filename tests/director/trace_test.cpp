#include "tests/director/directed.hpp"

namespace throng::test {
namespace {

using Lines = std::vector<std::string>;

class Tracer : public Directed {
 protected:
  Tracer() {
    bank = load(kSounds + R"(
      sound.one = { file = "a.wav", max_instances = 1, when_full = "oldest" }
      sound.cool = { file = "a.wav", cooldown_ms = 100 }
      sound.tight = { file = "a.wav", bus = "tight" }
      sound.accent.layers = [{ sound = "a", when = ["x"] }]
      bus.tight = { max_instances = 1, when_full = "refuse" }
      assign = [{ tags = ["gui"], sound = "one" }]
      [event]
      ok.tags = ["gui"]
      late = { sound = "one", start = 0.5 }
      cool.sound = "cool"
      accent.sound = "accent"
      mute = {}
      off.silent = true
      start = { sound = "a", loop = true }
      stop.stop = "start")");
  }

  Lines lines(const TraceFilter& filter = {}) const {
    Lines all;
    for (const TraceEntry& entry : director.trace().entries(filter)) all.push_back(describe(entry));
    return all;
  }

  BankId bank;
};

TEST_F(Tracer, SaysWhatBecameOfEachPlayAndWhoStoleIt) {
  director.post("ok");
  director.post("cool");
  director.post("cool");
  for (int i = 0; i < 2; ++i) mixer.play(mixer.find_sound("tight"), {.origin = 7});
  director.post("late", {.at_frame = kRate / 4});
  mixer.both(kRate * 9 / 10);
  EXPECT_EQ(
      lines(),
      (Lines{
          R"(0.000 s: event "ok" -> [gui] -> sound "one": stolen after 0.250 s by event "late" -> sound "one": the sound was at its max_instances (when_full = "oldest"))",
          R"(0.000 s: event "cool" -> sound "cool": playing)",
          R"(0.000 s: event "cool" -> sound "cool": refused: it came within the sound's cooldown)",
          R"(0.000 s: sound "tight": playing)",
          R"(0.000 s: sound "tight": refused: bus "tight" was at its max_instances (when_full = "refuse"))",
          R"(0.250 s: event "late" -> sound "one": finished after 0.500 s)"}));
}

TEST_F(Tracer, SaysWhyAPostMadeNoPlay) {
  for (const char* event : {"mute", "off", "accent", "typo", "stop"}) director.post(event);
  director.post(EventId("a"));
  director.post("start");
  mixer.ticks();
  director.post("start");
  director.post("stop");
  EXPECT_EQ(
      lines(),
      (Lines{
          R"(0.000 s: event "mute": silent: it names no sound, and no assignment fits its tags)",
          R"(0.000 s: event "off": silent: it is switched off)",
          R"(0.000 s: event "accent" -> sound "accent": silent: each layer needs a tag or a position that the post lacks)",
          R"(0.000 s: event "typo": silent: no loaded bank has this event)",
          R"(0.000 s: event "stop": its loop was not playing)",
          R"(0.000 s: event "#af63dc4c8601ec8c": silent: no loaded bank has this event)",
          R"(0.000 s: event "start" -> sound "a": playing)",
          R"(0.005 s: event "start" -> sound "a": its loop is playing already)",
          R"(0.005 s: event "stop": it ended its loop)"}));
  while (director.post("ok")) {
  }
  EXPECT_EQ(last_fate(), Fate::not_queued);
}

TEST_F(Tracer, Filters) {
  const Emitter ship = mixer.add_emitter();
  for (const char* event : {"mute", "off", "typo", "ok"}) director.post(event);
  director.post("cool", {.emitter = ship});
  mixer.play(mixer.find_sound("b"));
  mixer.ticks();
  Lines missing;
  const auto entries = director.trace().entries(throng::TraceFilter::without_sound());
  for (const throng::TraceEntry& entry : entries) missing.push_back(entry.name);
  EXPECT_EQ(missing, (Lines{"mute", "typo"}));
  EXPECT_EQ(lines({.source = TraceSource::game}), Lines{R"(0.000 s: sound "b": playing)"});
  EXPECT_EQ(lines({.emitter = ship}), lines({.text = "coo"}));
  EXPECT_EQ(lines({.text = "one"}).size(), 1u);
  EXPECT_EQ(lines({.source = TraceSource::event, .fates = {Fate::playing}}).size(), 2u);
}

TEST_F(Tracer, ACursorGivesAPlayAgainWhenItEnds) {
  TraceCursor cursor;
  const Voice voice = director.post("start");
  mixer.ticks();
  const std::vector<TraceEntry> first = director.trace().read(cursor);
  ASSERT_EQ(first.size(), 1u);
  EXPECT_EQ(first[0].voice, voice);
  EXPECT_TRUE(director.trace().read(cursor).empty());
  mixer.stop(voice);
  mixer.ticks(3);
  const std::vector<TraceEntry> second = director.trace().read(cursor);
  ASSERT_EQ(second.size(), 1u);
  EXPECT_EQ(std::tie(second[0].id, second[0].name, second[0].fate),
            std::tuple(first[0].id, "start", Fate::stopped));
  EXPECT_EQ(mixer.fate(voice), "stopped requested");
}

TEST_F(Tracer, IsBoundedAndCountsWhatAReaderHasMissed) {
  Director small(mixer, {.trace_capacity = 8});
  Director none(mixer, {.trace_capacity = 0});
  const Voice voice = mixer.play(mixer.find_sound("a"));
  mixer.ticks();
  for (int i = 0; i < 100; ++i) {
    small.post(std::to_string(i));
    none.post("e");
  }
  mixer.stop(voice);
  mixer.ticks(3);
  TraceCursor cursor;
  const std::vector<TraceEntry> entries = small.trace().read(cursor);
  ASSERT_EQ(entries.size(), 8u);
  EXPECT_EQ(describe(entries.front()), R"(0.000 s: sound "a": stopped after 0.005 s)");
  EXPECT_EQ(entries.back().name, "99");
  EXPECT_EQ(cursor.lost, 94u);
  EXPECT_TRUE(none.trace().entries().empty());
}

TEST_F(Tracer, NamesOutlastTheirBankAndALongOneIsCutBetweenCharacters) {
  mixer.play(mixer.find_sound("b"));
  director.post("ok");
  mixer.both(2 * kRate);
  director.unload(bank);
  director.post(EventId("ok"));
  director.post(std::string(85, 'x') + "\xC3\xA9");
  const std::vector<TraceEntry> entries = director.trace().entries();
  ASSERT_EQ(entries.size(), 4u);
  EXPECT_EQ(entries[0].sound, "b");
  EXPECT_EQ(entries[1].assignment, "[gui]");
  EXPECT_EQ(entries[2].name, "ok");
  EXPECT_EQ(entries[3].name, std::string(85, 'x') + "...");
}

}  // namespace
}  // namespace throng::test
