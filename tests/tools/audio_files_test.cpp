// `throng info`, and scenes that stream.

#include "tests/assets/encode.hpp"
#include "tests/tools/command.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <limits>

namespace throng::test {
namespace {

using nlohmann::json;

Samples stereo(const Samples& mono) { return interleave(mono, mono); }

/// A FLAC of four seconds whose header and ends are whole.
std::string damaged_in_the_middle() {
  std::string bytes = encode(Kind::flac, {noise(0.25f, 2 * 4 * 48'000)});
  return bytes.replace(bytes.size() / 2, 1000, 1000, 'x');
}

class Info : public Command {
 protected:
  json measure(const Samples& samples, int channels, int rate = 48'000) const {
    write_clip("file.wav", samples, rate, channels);
    return json::parse(throng("info --json file.wav").out).at(0);
  }
  double lufs(const Samples& samples, int channels) const {
    return measure(samples, channels).at("loudness_lufs");
  }
};

TEST_F(Info, ShowsFormatLengthLoopPeakAndLoudness) {
  write_clip("theme.wav", stereo(sine(997, 0.1, 72'000)), 48'000, 2);
  tag_loop("theme.wav", 24'000, 60'000);
  const Exit exit = throng("info theme.wav tone.wav");
  EXPECT_EQ(exit.status, 0);
  EXPECT_EQ(exit.err, "");
  EXPECT_EQ(exit.out,
            "theme.wav\n"
            "  format    WAV, 32 bit float, 48000 Hz, stereo\n"
            "  length    0:01.500, 72000 frames\n"
            "  loop      0:00.500 to 0:01.250, frames 24000 to 60000\n"
            "  peak      -20.0 dBFS\n"
            "  loudness  -20.0 LUFS\n"
            "tone.wav\n"
            "  format    WAV, 32 bit float, 48000 Hz, mono\n"
            "  length    0:00.100, 4800 frames\n"
            "  loop      none\n"
            "  peak      -12.0 dBFS\n"
            "  loudness  -21.1 LUFS over 400 ms (too short to gate)\n");
}

// A 997 Hz sine at full scale in one front channel is -3.01 LUFS.
TEST_F(Info, LoudnessIsGatedAndWeighsTheChannels) {
  const Samples tone = sine(997, 0.1, 10 * 48'000);
  EXPECT_NEAR(lufs(tone, 1), -23.01, 0.1);
  Samples with_silence = tone;
  with_silence.resize(3 * tone.size());
  EXPECT_NEAR(lufs(with_silence, 1), -23.01, 0.15);

  Samples surround(6 * 48'000);
  for (std::size_t i = 0; i < 48'000; ++i) surround[6 * i + 3] = surround[6 * i + 4] = tone[i];
  EXPECT_NEAR(lufs(surround, 6), -23.01 + 1.5, 0.1) << "the LFE does not count";
}

TEST_F(Info, ShortAndLongFilesMeetAt400Milliseconds) {
  for (const auto& [frames, kind] : {std::pair{19'199u, "momentary"}, {19'200u, "integrated"}}) {
    const json found = measure(sine(997, 0.1, frames), 1);
    EXPECT_EQ(found.at("loudness_kind"), kind);
    EXPECT_NEAR(found.at("loudness_lufs"), -23.01, 0.1);
  }
}

TEST_F(Info, WhatHasNoLevelIsNull) {
  for (const Samples& silence : {Samples(), Samples(1), Samples(48'000)}) {
    const json found = measure(silence, 1);
    EXPECT_EQ(found.at("frames"), silence.size());
    EXPECT_EQ(found.at("peak_db"), nullptr);
    EXPECT_EQ(found.at("loudness_lufs"), nullptr);
  }
  EXPECT_EQ(measure(noise(0.5f, 2000), 1, 2000).at("loudness_lufs"), nullptr);
}

TEST_F(Info, KnowsACompressedFileByItsContent) {
  for (const auto& [format, codec] : {std::pair{Kind::vorbis, "Vorbis"},
                                      {Kind::opus, "Opus"},
                                      {Kind::flac, "FLAC"},
                                      {Kind::mp3, "MP"}}) {
    folder.write("file.wav", encode(format, {stereo(sine(997, 0.1, 48'000))}));
    const json found = json::parse(throng("info file.wav --json").out).at(0);
    EXPECT_TRUE(contains(found.at("container").dump() + found.at("codec").dump(), codec)) << found;
    EXPECT_EQ(found.at("frames"), 48'000);
    EXPECT_NEAR(found.at("loudness_lufs"), -20, 0.3);
  }
}

TEST_F(Info, GoesOnPastBadFilesAndKeepsTheOrder) {
  write_clip("long.wav", noise(0.1f, 500'000));
  write_clip("nan.wav", {0, 0, std::numeric_limits<float>::quiet_NaN()});
  folder.write("cut.wav", read_file("long.wav").substr(0, 100'000));
  folder.write("damaged.flac", damaged_in_the_middle());
  folder.write("empty.wav", "");
  const std::vector<std::string> files{"long.wav",  "gone.wav",     "nan.wav", "cut.wav",
                                       "empty.wav", "damaged.flac", "tone.wav"};
  std::string arguments = "info --json";
  for (const std::string& file : files) arguments += ' ' + file;
  const Exit exit = throng(arguments);
  EXPECT_EQ(exit.status, 1);

  const json list = json::parse(exit.out);
  ASSERT_EQ(list.size(), files.size());
  std::string errors;
  for (std::size_t i = 0; i < files.size(); ++i) {
    EXPECT_EQ(list[i].at("file"), files[i]);
    if (i == 0 || i + 1 == files.size()) continue;
    const std::string error = list[i].at("error");
    EXPECT_TRUE(error.starts_with(files[i] + ": ")) << error;
    errors += error + '\n';
  }
  EXPECT_EQ(exit.err, errors);
  EXPECT_EQ(list.back().at("frames"), 4800);
  EXPECT_TRUE(contains(exit.err, "nan.wav: frame 2 holds nan"));
}

using Streams = Command;

TEST_F(Streams, RenderAsLoadedClipsDoAndAlikeForAnyBlockSize) {
  const auto scene = [](const std::string& stream) {
    return "seconds = 1.5\nmixer.max_voices = 3\n[sound.music]\nstream = " + stream + R"(
      file = "music"
      loop = true
      loop_start = 10000
      loop_end = 30001
      [[cue]]
      play = "music"
      as = "v"
      repeat = 2
      every = 0.1
      [[cue]]
      play = "music"
      at = 0.2
      from = 0.4
      pitch = 1.7
      [[cue]]
      at = 0.5
      seek = "v"
      to = 0.6
      [[cue]]
      at = 0.9
      release = "v")";
  };
  for (const Kind kind : {Kind::vorbis, Kind::opus, Kind::flac, Kind::mp3}) {
    SCOPED_TRACE(name_of(kind));
    folder.write("music", encode(kind, {noise(0.1f, 2 * 48'000)}));
    const Samples loaded = render(scene("false"));
    const Samples streamed = render(scene("true"));
    EXPECT_GT(rms(loaded), 0.02);
    EXPECT_LT(largest_difference(streamed, loaded), 1e-4);
    const std::string report = read_file("out.json");
    for (const std::string block : {"1", "257", "1000000"}) {
      EXPECT_TRUE(render(scene("true"), "--block " + block) == streamed) << block;
      EXPECT_EQ(read_file("out.json"), report);
    }
  }
}

TEST_F(Streams, AReleasedLoopPlaysOnThroughItsTail) {
  const Samples file = noise(0.2f, 2 * 24'000);
  write_clip("tune.wav", file, 48'000, 2);
  tag_loop("tune.wav", 4800, 14'400);
  // The intro, three laps and the tail.
  Samples expected(file.begin(), file.begin() + 2 * 14'400);
  expected.insert(expected.end(), file.begin() + 2 * 4800, file.begin() + 2 * 14'400);
  expected.insert(expected.end(), file.begin() + 2 * 4800, file.end());
  expected.resize(2 * 48'000);
  for (const std::string stream : {"false", "true"}) {
    const Samples heard = render(R"(seconds = 1
      cue = [{ play = "tune", as = "v" }, { at = 0.6, release = "v" }]
      sound.tune = { file = "tune.wav", loop = true, stream = )" +
                                 stream + " }");
    EXPECT_LT(largest_difference(heard, expected), 1e-4) << stream;
    const json play = json::parse(read_file("out.json")).at("plays").at(0);
    EXPECT_EQ(play.at("outcome"), "finished");
    EXPECT_EQ(play.at("ended"), 0.9);
  }
}

TEST_F(Streams, PastMaxStreamsAPlayIsReported) {
  write_clip("tone.wav", sine(1000, 0.1, 48'000));
  render(R"(seconds = 0.1
    mixer.max_streams = 2
    sound.tone.stream = true
    cue = [{ play = "tone", repeat = 3, every = 0.02 }])");
  const json plays = json::parse(read_file("out.json")).at("plays");
  EXPECT_EQ(std::ranges::count(plays, json("stream_limit"),
                               [](const json& play) { return play.at("reason"); }),
            1);
}

TEST_F(Streams, OneThatFailsFailsTheRenderAndLeavesBothOutputs) {
  folder.write("music.flac", damaged_in_the_middle());
  write_scene(R"(seconds = 4
    sound.music = { file = "music.flac", stream = true }
    cue = [{ play = "music" }, { at = 3.5, play = "tone" }])");
  folder.write("out.wav", "old audio");
  folder.write("out.json", "old report");
  const std::ptrdiff_t entries = folder.entry_count();
  const Exit alone = throng("render scene.toml -o out.wav");
  EXPECT_EQ(alone.status, 1);
  EXPECT_TRUE(alone.err.starts_with("music.flac: ")) << alone.err;
  EXPECT_TRUE(contains(alone.err, "(sound \"music\" stopped at ")) << alone.err;
  EXPECT_EQ(folder.entry_count(), entries);

  for (const std::string block : {"64", "1000000"}) {
    const Exit exit = throng("render scene.toml -o out.wav --report out.json --block " + block);
    EXPECT_EQ(exit.status, 1);
    EXPECT_EQ(exit.err, alone.err);
    EXPECT_EQ(read_file("out.json"), "old report");
  }
  EXPECT_EQ(read_file("out.wav"), "old audio");
}

TEST_F(Streams, CheckAndDiffReadAFileToItsEnd) {
  folder.write("music.flac", damaged_in_the_middle());
  folder.write("bank.toml", "[sound.music]\nstream = true\nfile = 'music.flac'");
  const Exit check = throng("check bank.toml");
  EXPECT_EQ(check.status, 1);
  EXPECT_TRUE(check.err.starts_with("bank.toml:3: sound \"music\": music.flac: ")) << check.err;

  write_clip("short.wav", Samples(2), 48'000, 2);
  const Exit diff = throng("diff short.wav music.flac");
  EXPECT_EQ(diff.status, 1);
  EXPECT_TRUE(diff.err.starts_with("music.flac: ")) << diff.err;
}

}  // namespace
}  // namespace throng::test
