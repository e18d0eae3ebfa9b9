#include "tests/core/threads.hpp"
#include "tests/director/directed.hpp"
#include "tests/support/eventually.hpp"

#include <barrier>
#include <iostream>

namespace throng::test {
namespace {

using DirectorThreads = Directed;

std::string bank_with(const std::string& file) {
  return "sound.s = { file = '" + file + "', max_instances = 4, load_group = 'g' }\n" + R"(
    event.shot.sound = "s"
    event.late = { sound = "s", start = 0.9 }
    event.start = { sound = "s", loop = true }
    event.stop.stop = "start")";
}

TEST_F(DirectorThreads, PostsRaceWithLoadsReloadsAndUnloads) {
  {
    const AudioThread audio(mixer);
    std::atomic<bool> done = false;
    on_threads(4, [&](int thread) {
      TraceCursor cursor;
      while (thread > 0 && !done) {
        for (const char* event : {"shot", "start", "late", "unknown", "stop", "start"}) {
          director.post(event);
        }
        for (const TraceEntry& entry : director.trace().read(cursor)) {
          ASSERT_EQ(entry.source, TraceSource::event);
          ASSERT_FALSE(entry.name.empty());
        }
        std::this_thread::yield();
      }
      for (int round = 0; thread == 0 && round < 20; ++round) {
        const BankId bank = load(bank_with("a.wav"));
        edit(bank_with("b.wav"));
        director.unload_group("g");
        EXPECT_TRUE(director.load_group("g"));
        director.unload(bank);
      }
      done = true;
    });
  }
  mixer.both(2 * kRate);
  EXPECT_EQ(mixer.stats().live, 0) << "a loop has outlived its bank";
}

TEST_F(DirectorThreads, ThreadsThatStartOneLoopAtOnceLeaveOneVoice) {
  load(kSounds + "event.start = { sound = 'a', loop = true }");
  constexpr int kThreads = 4;
  std::vector<Emitter> emitters(200);
  for (Emitter& emitter : emitters) emitter = mixer.add_emitter();
  std::barrier together(kThreads);
  on_threads(kThreads, [&](int) {
    for (const Emitter emitter : emitters) {
      together.arrive_and_wait();
      EXPECT_TRUE(director.post("start", {.emitter = emitter}));
    }
  });
  mixer.ticks(4);
  EXPECT_EQ(mixer.stats().live, std::ssize(emitters));
}

TEST_F(DirectorThreads, EachRecordIsReadWholeOrCountedAsLost) {
  constexpr int kPosts = 20'000;
  Director small(mixer, {.trace_capacity = 4});
  TraceCursor cursor;
  std::uint64_t read = 0;
  const auto read_on = [&] {
    for (const TraceEntry& entry : small.trace().read(cursor)) {
      ASSERT_EQ(entry.name, std::string(80, static_cast<char>('a' + entry.frame)));
      ++read;
    }
  };
  on_threads(4, [&](int thread) {
    const std::string name(80, static_cast<char>('a' + thread));
    for (int i = 0; i < kPosts; ++i) {
      small.post(name, {.at_frame = thread});
      if (thread == 0) read_on();
    }
  });
  read_on();
  EXPECT_EQ(read + cursor.lost, 4u * kPosts);
}

TEST_F(DirectorThreads, WatchingReloadsEditsAndReportsBrokenOnesOnce) {
  const BankId bank = load(bank_with("a.wav"));
  std::atomic<int> good = 0;
  std::atomic<int> bad = 0;
  // So that the watcher never sees half a file, however slow this thread is.
  const auto replace = [&](const char* name) { std::filesystem::rename("next", name); };
  director.watch([&](BankId, const Result<void>& result) { ++(result ? good : bad); }, 2ms);

  write_bank(bank_with("b.wav"), "next");
  replace("bank.toml");
  ASSERT_TRUE(eventually([&] { return good == 1; }));
  EXPECT_NEAR(level_of("shot"), 0.2, kClose);

  write_steady("next", 0.3f);
  replace("b.wav");
  ASSERT_TRUE(eventually([&] { return good == 2; }));
  EXPECT_NEAR(level_of("shot"), 0.3, kClose);

  write_bank(bank_with("new.wav"), "next");
  replace("bank.toml");
  ASSERT_TRUE(eventually([&] { return bad == 1; }));
  EXPECT_NEAR(level_of("shot"), 0.3, kClose);
  EXPECT_EQ(director.error_of(bank)->message, R"(bank.toml:1: sound "s": new.wav: no such file)");

  std::filesystem::rename("c.wav", "new.wav");
  ASSERT_TRUE(eventually([&] { return good == 3; }));
  director.stop_watching();
  EXPECT_NEAR(level_of("shot"), 0.4, kClose);
  EXPECT_EQ(bad, 1);
}

TEST_F(DirectorThreads, TheManualsExampleWatches) {
  load(bank_with("a.wav"));
  director.watch([](throng::BankId, const throng::Result<void>& reload) {
    if (!reload) std::cerr << reload.error().message << '\n';
  });
  write_bank(bank_with("b.wav"));
  EXPECT_TRUE(eventually([&] { return level_of("shot") > 0.15; }));
}

}  // namespace
}  // namespace throng::test
