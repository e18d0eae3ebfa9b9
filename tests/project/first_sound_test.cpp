#include <gtest/gtest.h>
#include <throng/wav_writer.hpp>

#include <cstdlib>

#include "tests/support/scratch_dir.hpp"
#include "tests/support/sound_server.hpp"

namespace throng::test {
namespace {

TEST(Readme, TheExampleRunsToItsEndWithNoDevice) {
  const SoundServer nothing(SoundServer::Kind::none);
  const ScratchDir folder;
  ASSERT_TRUE(write_wav(folder / "shot.wav", noise(0.5, 24'000), 48'000, 1));
  const std::string command =
      "cd '" + folder.path().string() + "' && '" THRONG_EXAMPLE "' >out.txt";
  // NOLINTNEXTLINE(bugprone-command-processor): it is run as a user runs it.
  ASSERT_EQ(std::system(command.c_str()), 0);
  EXPECT_TRUE(read_file(folder / "out.txt").starts_with("101 plays, at most 8 at once"));
}

}  // namespace
}  // namespace throng::test
