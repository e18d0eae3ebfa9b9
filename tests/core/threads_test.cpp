#include <atomic>
#include <set>
#include <thread>

#include "tests/core/rig.hpp"
#include "tests/core/threads.hpp"

namespace throng::test {
namespace {

TEST(Threads, CallsKeepTheOrderThatTheGameGaveThem) {
  constexpr int kThreads = 4;
  constexpr int kTurns = 2000;
  Rig rig;
  const Sound once =
      rig.add_sound(hum(), {.max_instances = 1, .when_full = WhenFull::refuse, .loop = true});
  Voice voice;
  std::atomic<int> turn{0};
  {
    const AudioThread audio(rig);
    on_threads(kThreads, [&](int me) {
      for (int mine = me; mine < kTurns; mine += kThreads) {
        for (int now = turn; now != mine; now = turn) turn.wait(now);
        if (mine % 2 == 0) {
          voice = rig.play(once);
        } else {
          rig.stop(voice);
        }
        ++turn;
        turn.notify_all();
        // Noise from the others makes the turns land in different lanes.
        for (int i = 0; i < 5; ++i) rig.set_level(Bus::ui, 1);
      }
    });
  }
  rig.ticks(2);
  EXPECT_EQ(rig.stats().refused, 0);
  EXPECT_EQ(rig.stats().stopped, kTurns / 2);
}

TEST(Threads, EmittersComeMoveAndGoWhileTheirVoicesPlay) {
  constexpr int kThreads = 4;
  constexpr int kShips = 300;
  Rig rig;
  const Sound engine = rig.add_sound(hum(), {.loop = true, .space = {.doppler = 1}});
  const Sound shot = rig.add_sound(flat(0.1f, 500), {.max_per_emitter = 1});
  std::atomic<Emitter> latest;
  {
    const AudioThread audio(rig);
    on_threads(kThreads, [&](int me) {
      for (int i = 0; i < kShips; ++i) {
        const Emitter ship = rig.add_emitter();
        rig.play(engine, {.emitter = ship});
        const Emitter other = latest.exchange(ship);
        const Vec3 place{static_cast<float>(i % 20), 0, static_cast<float>(me)};
        rig.set_position(ship, place);
        rig.set_velocity(other, place);
        rig.set_listener({.position = place}, me);
        rig.play(shot, {.emitter = other});
        rig.remove_emitter(other, 10ms);
      }
    });
  }
  rig.remove_emitter(latest, 10ms);
  rig.ticks(10);
  EXPECT_EQ(rig.stats().plays, 2 * kThreads * kShips);
  EXPECT_EQ(rig.stats().live, 0);
}

TEST(Threads, HundredsOfShortLivedThreadsAllGetThrough) {
  Rig rig;
  const Sound blip = rig.add_sound(flat(0.1f, 10));
  for (int round = 0; round < 6; ++round)
    on_threads(50, [&](int /*me*/) { EXPECT_TRUE(rig.play(blip)); });
  rig.ticks();
  EXPECT_EQ(rig.stats().finished, 300);
}

TEST(Threads, EveryQueuedPlayGetsOneNoticeUnderOverload) {
  constexpr int kThreads = 6;
  constexpr int kPlays = 3000;
  Rig rig({.max_voices = 8,
           .max_tracked = 32,
           .queue_capacity = 64,
           .notice_capacity = kThreads * kPlays});
  const Sound loop = rig.add_sound(hum(), {.max_instances = 16, .loop = true});
  std::array<std::vector<Voice>, kThreads> played;
  {
    const AudioThread audio(rig);
    on_threads(kThreads, [&](int me) {
      for (int i = 0; i < kPlays; ++i) {
        const Voice voice = rig.play(loop);
        if (!voice) {
          std::this_thread::yield();
          continue;
        }
        played[me].push_back(voice);
        rig.set_pitch(voice, 1.1f, 10ms);
        rig.seek(voice, 100ms);
        const VoiceInfo info = rig.info(voice);
        EXPECT_TRUE(info.state == VoiceState::ended || info.sound == loop);
        if (i % 100 == 0) rig.stop(loop);
        rig.stop(voice);
        EXPECT_FALSE(rig.is_playing(voice));
      }
    });
  }
  rig.ticks(3);
  std::multiset<std::uint64_t> expected;
  std::multiset<std::uint64_t> noticed;
  for (const auto& voices : played) {
    for (const Voice voice : voices) expected.insert(voice.id);
  }
  for (const Notice& notice : rig.notices()) noticed.insert(notice.voice.id);
  EXPECT_TRUE(expected == noticed);
  EXPECT_EQ(expected.size() + rig.stats().not_queued, kThreads * kPlays);
  EXPECT_FALSE(rig.is_playing(loop));
}

TEST(Threads, SetUpAndQueriesRunBesidePlayback) {
  Rig rig({}, false);
  std::atomic<Sound> latest;
  std::atomic<Voice> last_voice;
  {
    const AudioThread audio(rig);
    on_threads(4, [&](int me) {
      for (int i = 0; i < 400; ++i) {
        if (me < 2) {
          const auto bus = rig.add_bus({.parent = Bus::sfx, .max_instances = 2});
          const Sound sound =
              rig.add_sound(flat(0.1f, 300), {.name = "shot", .bus = bus ? *bus : Bus::sfx});
          rig.play(sound);
          rig.remove_sound(latest.exchange(sound));
          if (!bus) continue;
          EXPECT_TRUE(rig.configure_bus(*bus, {.parent = Bus::ui, .max_instances = 1}));
          rig.remove_bus(*bus);
        } else {
          const Clip clip = rig.clip_of(last_voice.exchange(rig.play(rig.find_sound("shot"))));
          EXPECT_TRUE(!clip || clip.frames() == 300);
          const Stats stats = rig.stats();
          EXPECT_EQ(stats.plays,
                    stats.finished + stats.stopped + stats.stolen + stats.refused + stats.live);
          EXPECT_LT(rig.meter(Bus::master).peak[0], 0.9);
          rig.set_tick_hook([&](std::int64_t /*frame*/) { rig.set_level(Bus::ui, 0.5); });
          if (i % 50 == 0) rig.stop(Bus::ui);
          rig.poll();
        }
        std::this_thread::yield();
      }
    });
  }
  rig.ticks(5);
  EXPECT_GE(rig.stats().plays, 800);
  EXPECT_EQ(rig.stats().live, 0);
}

}  // namespace
}  // namespace throng::test
