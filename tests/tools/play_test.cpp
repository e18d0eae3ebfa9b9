#include "tests/assets/encode.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/sound_server.hpp"
#include "tests/tools/command.hpp"

#include <future>
#include <limits>

namespace throng::test {
namespace {

using Server = SoundServer::Kind;

class Play : public Command {
 protected:
  void SetUp() override {
    if (!SoundServer::is_installed(Server::pulse)) GTEST_SKIP() << "PulseAudio is not installed";
  }

  /// What the speakers get, cut to `samples`.
  Samples hear(const std::string& file, std::size_t samples) const {
    const SoundServer server(Server::pulse);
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

TEST_F(Play, AMonoOrSurroundSceneIsHeardOnStereoSpeakers) {
  for (const std::string channels : {"1", "6", "8"}) {
    write_scene("seconds = 0.1\nmixer.channels = " + channels +
                "\ncue = [{ play = 'flat', position = [2, 0, 2] }]");
    const Samples heard = hear("scene.toml", 2 * 4000);
    EXPECT_GT(heard.back(), 0.03) << channels;
    EXPECT_GE(heard.back(), heard[heard.size() - 2]) << channels;
  }
}

TEST_F(Play, AnAudioFileIsHeardWholeAndUncompressed) {
  const Samples file = noise(0.8f, 2 * 30'000);
  write_clip("misnamed.toml", file, 48'000, 2);
  EXPECT_LT(largest_difference(hear("misnamed.toml", file.size()), file), 1e-4);
}

TEST_F(Play, LoopRepeatsTheFilesOwnLoop) {
  Samples expected = noise(0.5f, 2 * 3000);
  write_clip("tune.wav", expected, 48'000, 2);
  tag_loop("tune.wav", 1000, 2000);
  expected.resize(2 * 20'000);
  for (std::size_t i = 2 * 2000; i < expected.size(); ++i) expected[i] = expected[i - 2 * 1000];

  SoundServer server(Server::pulse);
  auto playing = std::async(std::launch::async, [&] { return throng("play --loop tune.wav"); });
  Samples heard;
  EXPECT_TRUE(eventually([&] { return (heard = server.heard()).size() >= expected.size(); }));
  server.kill();
  EXPECT_EQ(playing.get().status, 1) << "only the loss of the device ends it";
  heard.resize(expected.size());
  EXPECT_LT(largest_difference(heard, expected), 1e-4);
}

TEST_F(Play, SaysWhyAStreamFailed) {
  Samples file = noise(0.1f, 48'000);
  file[30'000] = std::numeric_limits<float>::quiet_NaN();
  write_clip("bad.wav", file);
  const SoundServer server(Server::pulse);
  const Exit exit = throng("play bad.wav");
  EXPECT_EQ(exit.status, 1);
  EXPECT_TRUE(exit.err.starts_with("bad.wav: ")) << exit.err;
  EXPECT_TRUE(contains(exit.err, "stopped at")) << exit.err;
}

TEST_F(Play, TellsOfUnderruns) {
  // No thread decodes Vorbis at 3200 times real time.
  folder.write("music.ogg", encode(Kind::vorbis, {noise(0.1f, 2 * 10 * 48'000)}));
  write_scene(R"(seconds = 0.5
    mixer.max_streams = 200
    sound.music = { file = "music.ogg", stream = true, loop = true, pitch = 16 }
    cue = [{ play = "music", repeat = 200 }])");
  const SoundServer server(Server::pulse);
  const Exit exit = throng("play scene.toml");
  EXPECT_EQ(exit.status, 0);
  EXPECT_TRUE(contains(exit.err, "a stream could not be read in time")) << exit.err;
}

TEST_F(Play, EndsWhenTheDeviceGoes) {
  write_scene("seconds = 200\nsound.flat.loop = true\ncue = [{ play = 'flat' }]");
  SoundServer server(Server::pulse);
  auto playing = std::async(std::launch::async, [&] { return throng("play scene.toml"); });
  EXPECT_TRUE(eventually([&] { return !server.heard().empty(); }));
  server.kill();
  const Exit exit = playing.get();
  EXPECT_EQ(exit.status, 1);
  EXPECT_TRUE(contains(exit.err, "no sound device")) << exit.err;
}

TEST_F(Command, PlaySaysWhenThereIsNoSoundDevice) {
  const SoundServer nothing(Server::none);
  write_scene("seconds = 0.001");
  for (const std::string file : {"tone.wav", "scene.toml"}) {
    const Exit exit = throng("play " + file);
    EXPECT_EQ(exit.status, 1);
    EXPECT_TRUE(contains(exit.err, file + ": no sound device")) << exit.err;
  }
}

}  // namespace
}  // namespace throng::test
