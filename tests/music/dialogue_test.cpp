#include "tests/music/pit.hpp"

namespace throng::test {
namespace {

/// `short` is 0.1 s long, and `long` 1 s.
const std::string kCast = R"(
  sound = { short.file = "flat.wav", long.file = "a.wav" }
  line.one = { sound = "short", speaker = "Captain", text = "Ghost ship ahead!" }
  line.two.sound = "short"
  line.speech.sound = "long"
  dialogue.pair.lines = ["one", "two"]
  dialogue.story.lines = ["speech", "two"]
)";

class DialogueTest : public Pit {
 protected:
  /// The unread notices: "+LINE@FRAME" for a start, "-LINE WHY@FRAME" for an end, and "WHY@FRAME"
  /// for the end of a dialogue.
  Strings notices() {
    Strings all;
    while (const std::optional<DialogueNotice> notice = dialogue.poll()) {
      std::string text(to_string(notice->why));
      if (notice->kind == DialogueNotice::Kind::line_started) text = '+' + notice->line;
      if (notice->kind == DialogueNotice::Kind::line_ended)
        text.insert(0, '-' + notice->line + ' ');
      all.push_back(at(text, notice->frame));
    }
    return all;
  }
};

TEST_F(DialogueTest, SaysItsLinesBackToBackOnTheDialogueBus) {
  load(kCast);
  EXPECT_TRUE(dialogue.say("pair"));
  EXPECT_TRUE(mixer.has_played());
  mixer.set_level(Bus::sfx, 0);
  run();
  EXPECT_EQ(dialogue.current(), DialogueId("pair"));
  EXPECT_GT(mixer.meter(Bus::dialogue).peak[0], 0.2);
  run(kRate);
  EXPECT_EQ(notices(), (Strings{"+one@0", "-one finished@4800", "+two@4800", "-two finished@9600",
                                "finished@9600"}));
  EXPECT_LT(largest_difference(heard_from(0, 9600), Samples(9600, 0.25f)), 1e-4);
  EXPECT_EQ(peak(heard_from(9600, 9600)), 0);
  EXPECT_FALSE(dialogue.current());
}

TEST_F(DialogueTest, BothNoticesOfALineCarryItsSubtitleEvenAfterAnUnload) {
  const BankId bank = load(kCast);
  const Emitter captain = mixer.add_emitter();
  dialogue.say("pair", {.emitter = captain});
  run();
  director.unload(bank);
  load("");
  run(kRate);
  for (int count = 0; count < 2; ++count) {
    const DialogueNotice notice = dialogue.poll().value_or(DialogueNotice{});
    EXPECT_EQ(notice.speaker + ": " + notice.text, "Captain: Ghost ship ahead!");
    EXPECT_EQ(notice.dialogue, DialogueId("pair"));
    EXPECT_EQ(notice.emitter, captain);
    EXPECT_EQ(notice.voice, plays().front().voice);
  }
  EXPECT_EQ(plays().front().emitter, captain);
  EXPECT_EQ(notices(), Strings{"unknown@4800"});
}

TEST_F(DialogueTest, TimesItsLinesByDurationSoundOrText) {
  write_clip("slow.wav", sine(440, 0.1, 4410), 44'100);
  load(R"(sound.slow = { file = "slow.wav", pitch = 0.5, loop = true }
          line.held = { sound = "slow", duration = 0.5, pause_after = 0.25 }
          line.whole = { sound = "slow", duration = 0.05 }
          line.read.text = "Ça va très bien"
          line.beat = { duration = 0.5, pause_after = 1 }
          dialogue.all.lines = ["held", "whole", "read", "beat"])");
  dialogue.say("all", {.at_frame = 100});
  run(5 * kRate);
  EXPECT_EQ(notices(), (Strings{"+held@100", "-held finished@24100", "+whole@36100",
                                "-whole finished@45700", "+read@45700", "-read finished@141700",
                                "+beat@141700", "-beat finished@165700", "finished@213700"}));
  EXPECT_EQ(starts(), (Strings{"held@100", "whole@36100"}));
}

TEST_F(DialogueTest, WaitsForTheLongestLayer) {
  load(
      R"(sound = { short.file = "flat.wav", long.file = "a.wav", both.layers = [{ sound = "short" }, { sound = "long" }] }
          line.chorus = { sound = "both", pause_after = 0.1 }
          dialogue.twice.lines = ["chorus", "chorus"])");
  dialogue.say("twice");
  run(3 * kRate);
  EXPECT_EQ(starts(), (Strings{"chorus@0", "chorus@52800"}));
}

TEST_F(DialogueTest, CanWaitForTheGame) {
  load(kCast + "dialogue.pair.advance = 'game'");
  dialogue.say("pair");
  run();
  dialogue.advance();
  run();
  EXPECT_FALSE(dialogue.is_waiting());
  const std::int64_t clicked = run(kRate);
  EXPECT_TRUE(dialogue.is_waiting());
  EXPECT_EQ(notices(), Strings{"+one@0"}) << "the subtitle stays up";
  dialogue.advance();
  run(kRate);
  EXPECT_EQ(notices(), (Strings{at("-one finished", clicked), at("+two", clicked)}));
}

TEST_F(DialogueTest, SkipsALineAndItsPause) {
  load(kCast + "line.speech.pause_after = 5");
  dialogue.say("story");
  const std::int64_t skipped = run(1000);
  dialogue.skip();
  run(2 * kTick);
  EXPECT_EQ(notices(), (Strings{"+speech@0", at("-speech skipped", skipped), at("+two", skipped)}));
  EXPECT_NEAR(heard.back(), 0.25, 1e-4);
}

TEST_F(DialogueTest, APauseOfItselfOrOfItsBusHoldsEverything) {
  load(kCast + R"(line.sign = { text = "Keep out", duration = 0.1, pause_after = 0.1 }
                  dialogue.walk.lines = ["one", "sign", "two"])");
  for (const bool by_bus : {false, true}) {
    const std::int64_t start = mixer.now();
    dialogue.say("walk");
    dialogue.say("one", {.expiry = 500ms});
    std::int64_t held = 0;
    // In a sound, in a line with none, and in the pause after that.
    for (const std::int64_t frame : {2000, 7000, 12'000}) {
      const std::int64_t paused = run_to(start + held + frame);
      by_bus ? mixer.pause(Bus::master) : dialogue.pause();
      held += run(kRate) - paused;
      EXPECT_EQ(heard.back(), 0);
      by_bus ? mixer.resume(Bus::master) : dialogue.resume();
    }
    run(kRate);
    const Strings all = starts();
    EXPECT_EQ(Strings(all.end() - 2, all.end()),
              (Strings{at("two", start + held + 14'400), at("one", start + held + 19'200)}));
  }
}

TEST_F(DialogueTest, AHigherPriorityInterruptsAndTheRestWaitInOrder) {
  load(kCast + "dialogue.alarm = { lines = ['one'], priority = 200 }");
  dialogue.say("story");
  const std::int64_t alarm = run(1000);
  dialogue.say("two", {.priority = 10});
  dialogue.say("pair");
  dialogue.say("alarm");
  dialogue.say("pair");
  run(kRate);
  EXPECT_EQ(starts(), (Strings{"speech@0", at("one", alarm), at("one", alarm + 4800),
                               at("two", alarm + 9600), at("two", alarm + 14'400)}));
  Strings first = notices();
  first.resize(3);
  EXPECT_EQ(first,
            (Strings{"+speech@0", at("-speech interrupted", alarm), at("interrupted", alarm)}));
  EXPECT_EQ(mixer.fate(plays().front().voice), "stopped requested");
}

TEST_F(DialogueTest, OneThatIsNotInterruptibleIsHeardOut) {
  load(kCast + "dialogue.pair.interruptible = false");
  dialogue.say("pair");
  run();
  dialogue.say("speech", {.priority = 255});
  run(kRate / 2);
  EXPECT_EQ(starts(), (Strings{"one@0", "two@4800", "speech@9600"}));
}

TEST_F(DialogueTest, StaleRemarksExpire) {
  load(kCast + R"(line.sign.duration = 6
                  dialogue.hurry = { lines = ["one"], expiry = 1 })");
  for (const char* name : {"sign", "hurry", "two", "pair"}) dialogue.say(name);
  dialogue.say("one", {.expiry = 0s});
  run(7 * kRate);
  Strings first = notices();
  first.resize(4);
  // Each in the tick of its last chance.
  EXPECT_EQ(first, (Strings{"+sign@0", "expired@0", "expired@47872", "expired@239872"}));
  EXPECT_EQ(starts(), (Strings{"one@288000", "two@292800"}));
}

TEST_F(DialogueTest, AStopOfABusAboveEndsItWhateverItIsDoing) {
  load(std::string(kCast) + R"(
    line.slow = { sound = "short", pause_after = 1 }
    line.text.text = "No sound."
    dialogue.rest.lines = ["slow", "two"]
    dialogue.read.lines = ["text", "two"])");
  for (const char* name : {"story", "rest", "read"}) {
    dialogue.say(name);
    run(kRate / 2);
    const std::size_t begun = plays().size();
    mixer.stop(Bus::master, 2s);
    run();
    EXPECT_FALSE(dialogue.current()) << name;
    run(2 * kRate);
    EXPECT_EQ(plays().size(), begun) << name;
  }
  EXPECT_GT(rms(heard_from(3 * kRate / 4, 4800)), 0.08) << "the fade is not cut short";
}

TEST_F(DialogueTest, OneThatWaitsForTheGameEndsWithItsBank) {
  const BankId bank = load(std::string(kCast) + "dialogue.pair.advance = 'game'");
  dialogue.say("pair");
  run_to(9984);
  director.unload(bank);
  run();
  EXPECT_EQ(notices(), (Strings{"+one@0", "-one finished@9984", "unknown@9984"}));
}

TEST_F(DialogueTest, StopsByItselfOrThroughItsBusOrEmitter) {
  load(kCast);
  const Emitter sailor = mixer.add_emitter();
  dialogue.say("story");
  dialogue.say("speech");
  dialogue.say("pair", {.emitter = sailor});
  run();
  dialogue.stop();
  run();
  mixer.stop(Bus::dialogue);
  run(2 * kTick);
  mixer.remove_emitter(sailor);
  run(kRate);
  EXPECT_EQ(notices(),
            (Strings{"+speech@0", "-speech stopped@256", "stopped@256", "+speech@256",
                     "-speech stopped@512", "stopped@512", "+one@512", "-one finished@5312",
                     "+two@5312", "-two stopped@5312", "stopped@5312"}));

  dialogue.say("story");
  dialogue.say("pair");
  run();
  dialogue.stop_all();
  run(kRate);
  EXPECT_EQ(notices().size(), 4u);
  EXPECT_EQ(mixer.stats().live, 0);
}

TEST_F(DialogueTest, ASubtitleGetsItsTimeThoughALimitRefusesItsSound) {
  load(kCast + "bus.dialogue = { max_instances = 1, when_full = 'refuse' }");
  mixer.play(mixer.add_sound(hum(), {.bus = Bus::dialogue, .loop = true}));
  dialogue.say("one");
  run(kRate);
  EXPECT_EQ(notices(), (Strings{"+one@0", "-one finished@4800", "finished@4800"}));
  EXPECT_EQ(mixer.stats().refused, 1u);
}

TEST_F(DialogueTest, KeepsItsPlaceWhenLinesAreAddedBeforeIt) {
  load(kCast);
  dialogue.say("story");
  run();
  load(R"(sound = { short.file = "flat.wav", long.file = "a.wav" }
          line = { speech.sound = "long", intro.sound = "short", outro.sound = "short" }
          dialogue.story.lines = ["intro", "speech", "outro"])",
       "newer.toml");
  run(2 * kRate);
  EXPECT_EQ(starts(), (Strings{"speech@0", "outro@48000"}));
}

TEST_F(DialogueTest, ReportsWhatItCannotTake) {
  load(kCast);
  dialogue.say("nobody");
  for (int count = 0; count <= kMaxWaitingDialogues; ++count) {
    dialogue.say("one", {.emitter = mixer.add_emitter()});
  }
  run();
  EXPECT_EQ(notices(), (Strings{"unknown@0", "crowded_out@0", "+one@0"}));

  while (dialogue.say("two")) continue;
  dialogue.stop_all();
  run();
  EXPECT_FALSE(dialogue.current()) << "a stop is never lost";
}

TEST_F(DialogueTest, AGameThatPollsLateMissesNoEndOfALineThatItSeesStart) {
  std::string lines;
  for (int count = 0; count < 1000; ++count) lines += "'blip',";
  load("line.blip.duration = 0.01\ndialogue.long.lines = [" + lines + "]");
  dialogue.say("nobody");
  dialogue.say("long");
  run(11 * kRate);
  const Strings all = notices();
  ASSERT_EQ(all.size(), std::size_t{kMaxDialogueNotices});
  EXPECT_EQ(all[all.size() - 2], at("-blip finished", 511 * 480));
  EXPECT_EQ(all.back(), "finished@480000");
}

}  // namespace
}  // namespace throng::test
