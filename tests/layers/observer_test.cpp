#include "tests/layers/parts.hpp"

namespace throng::test {
namespace {

struct Log : Observer {
  Log() {
    plays.reserve(100);
    ends.reserve(100);
  }
  void before_tick(std::int64_t /*frame*/) noexcept override { ++ticks; }
  void on_play(const PlayNote& play) noexcept override { plays.push_back(play); }
  void on_end(const Notice& notice, std::uint32_t index) noexcept override {
    ends.emplace_back(notice, index);
  }

  int ticks = 0;
  std::vector<PlayNote> plays;
  std::vector<std::pair<Notice, std::uint32_t>> ends;
};

TEST(Observers, SeeEachPlayAndItsEndEvenIfNobodyPolls) {
  Rig rig({.notice_capacity = 2});
  const auto log = std::make_shared<Log>();
  rig.swap_observer(nullptr, log);
  const Sound sound =
      rig.add_sound({{.max_instances = 3}, {layer(flat(0.1f, 100)), layer(flat(0.1f, 200))}});
  for (std::uint64_t i = 0; i < 50; ++i) rig.play(sound, {.at_frame = 700, .tag = i, .origin = 7});
  rig.ticks(8);

  ASSERT_EQ(log->plays.size(), 50);
  ASSERT_EQ(log->ends.size(), 50);
  for (const auto& [notice, index] : log->ends) {
    const PlayNote& play = log->plays.at(notice.tag);
    EXPECT_EQ(play.voice, notice.voice);
    EXPECT_EQ(play.index, index);
    EXPECT_EQ(play.frame, 700);
    EXPECT_EQ(play.origin, 7);
  }
  EXPECT_GT(rig.stats().notices_lost, 0);
}

TEST(Observers, AreSwappedBetweenTwoTicksAndFreedInCollect) {
  Rig rig;
  const auto first = std::make_shared<Log>();
  const auto second = std::make_shared<Log>();
  rig.swap_observer(nullptr, first);
  rig.ticks(3);
  rig.swap_observer(first, second);
  rig.ticks(2);
  rig.swap_observer(second, nullptr);
  rig.ticks(2);
  rig.collect();
  EXPECT_EQ(first->ticks, 3);
  EXPECT_EQ(second->ticks, 2);
  EXPECT_EQ(first.use_count() + second.use_count(), 2);
}

TEST(Observers, PlayInTheSameTick) {
  struct Player : Observer {
    Player(Mixer& target, Sound played) : mixer(target), sound(played) {}
    void before_tick(std::int64_t frame) noexcept override {
      if (frame == kTick) mixer.play(sound);
    }
    Mixer& mixer;
    Sound sound;
  };
  Rig rig;
  rig.swap_observer(nullptr, std::make_shared<Player>(rig, probe(rig, {})));
  const Samples heard = rig.left(2 * kTick);
  EXPECT_EQ(heard[kTick - 1], 0);
  EXPECT_NEAR(heard[kTick], 1, 1e-4);
}

}  // namespace
}  // namespace throng::test
