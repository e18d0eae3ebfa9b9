// The bank's keys for music and dialogue, and the code that their pages quote.

#include "events/dialogue/dialogue_draft.hpp"
#include "events/music/music_draft.hpp"
#include "tests/music/pit.hpp"

namespace throng::test {
namespace {

using MusicBank = Pit;

TEST_F(MusicBank, MistakesAreErrorsWithFileAndLine) {
  for (
      const auto& [text, error] : std::initializer_list<BadFile>{
          {"track.t.sound = 'tune'", R"(track "t": unknown sound "tune"; did you mean "tone"?)"},
          {"track.t.tags = ['x']", R"(track "t": it has no sound; add sound = "NAME")"},
          {"track.t.sound = 3", R"(track "t": sound is 3; use a name in quotes)"},
          {"track.tone.tags = 'x'",
           R"(track "tone": tags is "x"; use a list of names in quotes, such as ["gui", "button"])"},
          {"track.tone.tempo = 0", R"(track "tone": tempo is 0; use a number from 10 to 1000)"},
          {"track.tone.first_beat = 1",
           R"(track "tone": its beats need a tempo; add tempo = BEATS_A_MINUTE)"},
          {"music.silence = [9, 2]",
           "music: silence is [9, 2]; use seconds, or the shortest and the longest, as in [5, 20]"},
          {"music.sync = 'bars'", R"(music: sync is "bars"; did you mean "bar"?)"},
          {"music_tag.x.urgent = 1",
           R"(music_tag "x": urgent is 1; use true or false, without quotes)"},
          {"line.x.sound = 'tune'", R"(line "x": unknown sound "tune"; did you mean "tone"?)"},
          {"line.x.speaker = 'Ann'", R"(line "x": it is empty; add text or sound)"},
          {"line.x.text = 7", R"(line "x": text is 7; use text in quotes)"},
          {"line.x.duration = 0", R"(line "x": duration is 0; use a number from 0.01 to 3600)"},
          {"dialogue.d.lines = ['helo']",
           R"(dialogue "d": unknown line "helo"; did you mean "hello"?)"},
          {"dialogue.d.lines = ['hello', 2]",
           R"(dialogue "d": one of its lines: it is 2; use a name in quotes)"},
          {"dialogue.d.lines = []",
           R"(dialogue "d": lines is []; use a list of one or more lines' names, such as ["warning", "taunt"])"},
          {"dialogue.d.priority = 1", R"(dialogue "d": it has no lines; add lines = ["NAME"])"},
      }) {
    folder.write("bank.toml",
                 std::string("sound.tone.file = 'tone.wav'\nline.hello.text = 'Hi'\n") + text);
    const Result<Bank> bank = load_bank("bank.toml");
    ASSERT_FALSE(bank) << text;
    EXPECT_EQ(bank.error().message, std::string("bank.toml:3: ") + error);
  }
}

TEST_F(MusicBank, TheManualListsEveryKey) {
  expect_manual_lists("music.md", events::list_music_keys());
  expect_manual_lists("dialogue.md", events::list_dialogue_keys());
}

TEST_F(MusicBank, TheManualsMusic) {
  load(read_file(kSourceDir / "tests/music/game.toml"));
  director.play_music("battle");  // loops it; does nothing if it is playing
  run();
  director.play_music("harbour", {.fade = 500ms, .sync = MusicSync::beat});
  run(kRate);
  EXPECT_EQ(starts(), (Strings{"battle@0", "harbour@20571"}));

  music.follow_tags();
  const bool enemies_near = true;
  // On each frame of the game:
  director.music().set_tag(Tag("home"));
  if (enemies_near) director.music().set_tag(Tag("fight"));
  run();
  EXPECT_EQ(music.track(), TrackId("battle"));

  run(2 * kRate);
  mixer.set_parameter(GameParameter("danger"), 1, 500ms);  // the drums come in
  const std::int64_t end = run(kRate * 3 / 4);
  EXPECT_NEAR(to_db(rms(heard_from(end - 9600, 9600)) / rms(noise_of('b'))), 3.01, 0.2);
}

TEST_F(MusicBank, TheManualsDialogue) {
  load(read_file(kSourceDir / "tests/music/game.toml"));
  std::string screen;
  const auto show = [&](const std::string& speaker, const std::string& text) {
    screen += speaker + ": " + text;
  };
  const auto hide = [&] { screen += '\n'; };

  director.dialogue().say("boss");
  run(5 * kRate);
  // On each frame of the game:
  while (auto notice = director.dialogue().poll()) {
    if (notice->kind == DialogueNotice::Kind::line_started) show(notice->speaker, notice->text);
    if (notice->kind == DialogueNotice::Kind::line_ended) hide();
  }
  EXPECT_EQ(screen, "Captain: Ghost ship ahead!\nGhost: You will never leave these waters.\n");
}

}  // namespace
}  // namespace throng::test
