#include <throng/audio_file.hpp>

#include <thread>

#include "tests/assets/audio_bytes.hpp"
#include "tests/support/scratch_dir.hpp"

namespace throng::test {
namespace {

TEST(ParallelLoad, EachThreadGetsItsOwnFilesResult) {
  const ScratchDir dir;
  const std::string data = chunk("data", ramp(100));
  const std::array files{dir.write("good.wav", wav(fmt_chunk() + data)),
                         dir.write("no-data.wav", wav(fmt_chunk() + chunk("note", "text"))),
                         dir.write("no-channels.wav", wav(fmt_chunk({.channels = 0}) + data))};
  std::vector<std::thread> threads;
  threads.reserve(files.size());
  for (const auto& file : files) {
    threads.emplace_back([file, alone = load_clip(file).error().message] {
      for (int i = 0; i < 3000; ++i) ASSERT_EQ(load_clip(file).error().message, alone);
    });
  }
  for (auto& thread : threads) thread.join();
}

}  // namespace
}  // namespace throng::test
