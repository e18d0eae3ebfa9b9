#include "tests/director/directed.hpp"
#include "tests/support/counted_heap.hpp"

namespace throng::test {
namespace {

using DirectorMemory = Directed;

TEST_F(DirectorMemory, NeitherPostsNorTheirRenderingTouchTheHeap) {
  write_manuals_bank();
  ASSERT_TRUE(director.load("game.toml"));
  const Emitter ship = mixer.add_emitter();
  const std::array tags{Tag("plasma")};
  std::array<float, 2 * kTick> block{};

  const std::size_t before = heap_calls;
  for (int round = 0; round < 3000; ++round) {
    for (const char* event : {"gui.ok", "gui.scroll", "fire", "engine.start", "engine.start",
                              "engine.stop", "an event that no bank has ever had"}) {
      director.post(event, {.emitter = ship, .tags = tags});
      director.post(EventId(event));
    }
    if (round % 300 == 0) mixer.render(block);
  }
  EXPECT_EQ(heap_calls, before);
  EXPECT_GT(mixer.stats().stolen, 0u);
  EXPECT_GT(mixer.stats().not_queued, 0u);
}

TEST_F(DirectorMemory, AnUnloadedGroupGivesItsAudioBack) {
  load("sound.s = { file = 'hum.wav', load_group = 'g' }\nevent.e = { sound = 's', loop = true }");
  const std::size_t clip_bytes = mixer.clip_of(director.post("e")).memory_bytes();
  mixer.ticks();
  const std::size_t before = bytes_in_use;
  director.unload_group("g");
  mixer.ticks(30);
  mixer.collect();
  EXPECT_LT(bytes_in_use, before - clip_bytes * 9 / 10);
}

}  // namespace
}  // namespace throng::test
