#include "tests/core/threads.hpp"
#include "tests/music/pit.hpp"

#include <random>

namespace throng::test {
namespace {

using MusicThreads = Pit;

const std::string kBank = R"(
  music = { fade = 0.02, silence = [0, 0.02], lapse = 0.1 }
  music_tag.fight.urgent = true
  sound = { a.file = "a.wav", b = { file = "b.wav", stream = true }, flat.file = "flat.wav" }
  track.a = { tags = ["home"], tempo = 900 }
  track.flat.tags = ["fight"]
  line.one = { sound = "flat", text = "Ghost ship ahead, and closing on us fast!" }
  line.two = { text = "Ghost ship ahead, and closing on us fast!", duration = 0.01 }
  dialogue.pair.lines = ["one", "two"]
)";

void make_a_call(Director& director, std::mt19937& random) {
  Music& music = director.music();
  Dialogue& dialogue = director.dialogue();
  const bool heads = random() % 2 == 0;
  switch (random() % 6) {
    case 0:
      director.play_music(heads ? "a" : "b", {.sync = MusicSync::beat});
      return;
    case 1:
      return heads ? music.stop() : music.follow_tags();
    case 2:
      return music.set_tag(Tag(heads ? "home" : "fight"));
    case 3:
      dialogue.say(heads ? "pair" : "one", {.priority = static_cast<int>(random() % 256)});
      return;
    case 4:
      return heads ? dialogue.skip() : dialogue.stop();
    default:
      return heads ? dialogue.pause() : dialogue.resume();
  }
}

TEST_F(MusicThreads, CallsLoadsAndPollsMeetWhileTheMixerRuns) {
  load(kBank);
  const Result<Bank> bank = load_bank("bank.toml");
  bool is_line_up = false;
  int lines = 0;
  const auto read_notices = [&] {
    while (const std::optional<DialogueNotice> notice = dialogue.poll()) {
      if (notice->kind == DialogueNotice::Kind::dialogue_ended) continue;
      EXPECT_EQ(notice->text, "Ghost ship ahead, and closing on us fast!");
      EXPECT_EQ(notice->kind == DialogueNotice::Kind::line_ended, is_line_up);
      is_line_up = !is_line_up;
      ++lines;
    }
  };
  {
    const AudioThread audio(mixer);
    on_threads(4, [&](int me) {
      std::mt19937 random(me);
      for (int round = 0; round < 300; ++round) {
        const BankId added = me == 0 ? *director.add(*bank) : BankId{};
        if (me == 1) read_notices();
        const std::int64_t frame = mixer.now();
        for (int call = 0; call < 3; ++call) make_a_call(director, random);
        while (mixer.now() == frame) std::this_thread::yield();
        director.unload(added);
      }
    });
  }
  dialogue.stop_all();
  director.play_music("flat", {.fade = 0s});
  mixer.both(kRate / 20);
  read_notices();
  EXPECT_GT(lines, 0);
  EXPECT_FALSE(is_line_up);
  EXPECT_NEAR(mixer.left(kRate).back(), 0.25, 1e-4);
  EXPECT_EQ(mixer.stats().live, 1);
}

TEST_F(MusicThreads, ADirectorLeavesNothingPlayingWheneverItGoes) {
  const Result<Bank> bank = load_bank(folder.write("bank.toml", kBank));
  {
    const AudioThread audio(mixer);
    for (int round = 0; round < 200; ++round) {
      Director other(mixer);
      ASSERT_TRUE(other.add(*bank));
      other.play_music("a");
      const std::int64_t until = mixer.now() + round % 2 * kTick;
      while (mixer.now() < until) std::this_thread::yield();
    }
  }
  mixer.ticks(4);
  EXPECT_GT(mixer.stats().plays, 0u);
  EXPECT_EQ(mixer.stats().live, 0);
}

}  // namespace
}  // namespace throng::test
