#include "tests/support/eventually.hpp"
#include "tests/support/sound_server.hpp"
#include "tests/tools/command.hpp"

#include <future>

namespace throng::test {
namespace {

using Kind = SoundServer::Kind;

class Play : public Command {
 protected:
  void SetUp() override {
    if (!SoundServer::is_installed(Kind::pulse)) GTEST_SKIP() << "PulseAudio is not installed";
  }

  /// What the speakers get, cut to `samples`.
  Samples hear(const std::string& file, std::size_t samples) const {
    const SoundServer server(Kind::pulse);
    const Exit exit = throng("play " + file);
    EXPECT_EQ(exit.status, 0) << exit.err;
    Samples heard;
    EXPECT_TRUE(eventually([&] { return (heard = server.heard()).size() >= samples; }));
    heard.resize(samples);
    return heard;
  }
};

TEST_F(Play, ASceneSoundsAsItRendersToItsLastFrame) {
  const Samples rendered = without_silent_frames(render(R"(seconds = 0.5
    sound.tone = { pitch_spread = 0.2, max_instances = 3, volume_db = 12 }
    sound.flat.loop = true
    cue = [{ at = 0.05, play = "flat" }, { at = 0.1, play = "tone", as = "v", repeat = 19, every = 0.021 },
           { at = 0.3, set = "v", pan = 1 }])"));
  EXPECT_EQ(largest_difference(hear("scene.toml", rendered.size()), rendered), 0);
}

TEST_F(Play, AnAudioFileIsHeardWholeAndUncompressed) {
  const Samples file = noise(0.8f, 2 * 10'000);
  write_clip("noise.wav", file, 48'000, 2);
  EXPECT_LT(largest_difference(hear("noise.wav", file.size()), file), 1e-4);
}

TEST_F(Play, EndsWhenTheDeviceGoes) {
  write_scene("seconds = 200\nsound.flat.loop = true\ncue = [{ play = 'flat' }]");
  SoundServer server(Kind::pulse);
  auto playing = std::async(std::launch::async, [&] { return throng("play scene.toml"); });
  EXPECT_TRUE(eventually([&] { return !server.heard().empty(); }));
  server.kill();
  const Exit exit = playing.get();
  EXPECT_EQ(exit.status, 1);
  EXPECT_TRUE(contains(exit.err, "no sound device")) << exit.err;
}

TEST_F(Command, PlaySaysWhenThereIsNoSoundDevice) {
  const SoundServer nothing(Kind::none);
  write_scene("seconds = 0.001");
  for (const std::string file : {"tone.wav", "scene.toml"}) {
    const Exit exit = throng("play " + file);
    EXPECT_EQ(exit.status, 1);
    EXPECT_TRUE(contains(exit.err, file + ": no sound device")) << exit.err;
  }
}

}  // namespace
}  // namespace throng::test
