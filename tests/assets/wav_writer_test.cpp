#include <throng/wav_writer.hpp>

#include <sndfile.h>
#include <throng/audio_file.hpp>
#include <throng/offline.hpp>

#include <cmath>

#include "assets/wav_header.hpp"
#include "tests/assets/audio_bytes.hpp"
#include "tests/support/scratch_dir.hpp"
#include "tests/support/signals.hpp"

namespace throng::test {
namespace {

namespace fs = std::filesystem;

class WavWriting : public testing::Test {
 protected:
  ScratchDir dir;
  fs::path path = dir / "out.wav";
};

TEST_F(WavWriting, WritesTheseBytesAndNoOthers) {
  ASSERT_TRUE(write_wav(path, Samples{0.5f, -3, NAN, 1e-40f}, 48'000, 2));
  const std::string format =
      u16(3) + u16(2) + u32(48'000) + u32(384'000) + u16(8) + u16(32) + u16(0);
  const std::string data = bytes_of(0.5f) + bytes_of(-3.0f) + bytes_of(NAN) + bytes_of(1e-40f);
  EXPECT_EQ(read_file(path), wav(chunk("JUNK", std::string(28, '\0')) + chunk("fmt ", format) +
                                 chunk("fact", u32(2)) + chunk("data", data)));
}

TEST_F(WavWriting, PiecesOfAnySizeReadBackExactly) {
  const Samples samples = noise(2, 3 * 10'000);
  WavWriter writer = *WavWriter::create(path, 22'050, 3);
  std::span<const float> rest = samples;
  for (const std::size_t count : {0u, 1u, 4u, 20'000u, 9995u}) {
    ASSERT_TRUE(writer.write(rest.first(count)));
    rest = rest.subspan(count);
  }
  ASSERT_TRUE(writer.finish());
  EXPECT_FALSE(fs::exists(path));
  ASSERT_TRUE(writer.commit());

  const auto audio = read_audio(path);
  ASSERT_TRUE(audio) << audio.error().message;
  EXPECT_EQ(audio->samples, samples);
  EXPECT_EQ(audio->sample_rate, 22'050);
  EXPECT_EQ(audio->channels, 3);
}

TEST_F(WavWriting, SurroundNamesItsSpeakers) {
  const std::string float_guid("\3\0\0\0\0\0\x10\0\x80\0\0\xAA\0\x38\x9B\x71", 16);
  for (const auto& [channels, mask] : {std::pair{6, 0x3F}, {8, 0x63F}}) {
    ASSERT_TRUE(write_wav(path, Samples(channels), 48'000, channels));
    const std::string format = u16(0xFFFE) + u16(channels) + u32(48'000) + u32(192'000 * channels) +
                               u16(4 * channels) + u16(32) + u16(22) + u16(32) + u32(mask) +
                               float_guid;
    EXPECT_EQ(read_file(path),
              wav(chunk("JUNK", std::string(28, '\0')) + chunk("fmt ", format) +
                  chunk("fact", u32(1)) + chunk("data", std::string(4 * channels, '\0'))));
  }
}

TEST_F(WavWriting, SurroundReadsBackOnTheSameSpeakers) {
  using enum Speaker;
  std::vector speakers{front_left, front_right, front_centre, low_frequency,
                       back_left,  back_right,  side_left,    side_right};
  for (const int channels : {8, 6}) {
    speakers.resize(channels);
    const Samples samples = noise(1, 1000 * channels);
    ASSERT_TRUE(write_wav(path, samples, 48'000, channels));
    EXPECT_EQ(read_audio(path)->samples, samples);
    EXPECT_EQ(AudioReader::open(path)->info().speakers, speakers);
    EXPECT_EQ(load_clip(path)->frames(), 1000);

    const std::string piped = assets::wav_header(48'000, channels, std::nullopt);
    EXPECT_EQ(read_audio(dir.write("piped.wav", piped + std::string(4 * channels, '\0')))->samples,
              Samples(channels));
  }
}

TEST_F(WavWriting, NoSamplesMakeAValidFile) {
  ASSERT_TRUE(write_wav(path, {}, 48'000, 2));
  const auto audio = read_audio(path);
  ASSERT_TRUE(audio) << audio.error().message;
  EXPECT_TRUE(audio->samples.empty());
}

TEST_F(WavWriting, BadArgumentsLeaveTheOldFile) {
  dir.write("out.wav", "old");
  expect_error(write_wav(path, {}, 0, 2), path, "the sample rate is 0; use 1000 to 768000");
  expect_error(write_wav(path, {}, 48'000, 0), path, "the channel count is 0; use 1 to 256");
  expect_error(write_wav(path, Samples(3), 48'000, 2), path, "end in mid-frame");
  EXPECT_EQ(read_file(path), "old");
  EXPECT_EQ(dir.entry_count(), 1);
}

TEST_F(WavWriting, TheHeaderForAPipeReadsToTheEnd) {
  const std::string header = assets::wav_header(48'000, 1, std::nullopt);
  const auto audio = read_audio(dir.write("out.wav", header + bytes_of(0.5f) + bytes_of(1.0f)));
  ASSERT_TRUE(audio) << audio.error().message;
  EXPECT_EQ(audio->samples, (Samples{0.5f, 1}));
}

#ifndef _WIN32  // It needs files with holes, or it would write 13 GB.
TEST_F(WavWriting, TurnsToRf64Past4GB) {
  constexpr std::uint64_t kMostPlainFrames = (0xFFFF'FFFF - 86) / 8;
  for (const std::uint64_t frames :
       {kMostPlainFrames, kMostPlainFrames + 1, std::uint64_t{600'000'000}}) {
    const std::string header = assets::wav_header(48'000, 2, frames);
    fs::resize_file(dir.write("out.wav", header), header.size() + 8 * frames);
    SF_INFO info{};
    sf_close(sf_open(path.c_str(), SFM_READ, &info));
    EXPECT_EQ(info.frames, frames);
    EXPECT_EQ(info.format & SF_FORMAT_TYPEMASK,
              frames > kMostPlainFrames ? SF_FORMAT_RF64 : SF_FORMAT_WAV);
  }
}
#endif

// The code in docs/backends.md.
throng::Result<void> bounce(throng::Mixer& mixer, int seconds, const std::filesystem::path& path) {
  const int rate = mixer.config().sample_rate;
  auto wav = throng::WavWriter::create(path, rate, mixer.config().channels);
  if (!wav) return wav.error();
  auto write = [&](std::span<const float> block) { return wav->write(block); };
  auto rendered = throng::render_offline(mixer, std::int64_t{seconds} * rate, write);
  return rendered ? wav->commit() : rendered;
}

TEST_F(WavWriting, TakesAnOfflineRenderOfALoadedFile) {
  const Samples sound = noise(0.4f, 2 * 48'000);
  ASSERT_TRUE(write_wav(dir / "in.wav", sound, 48'000, 2));
  Mixer mixer;
  mixer.play(mixer.add_sound(*load_clip(dir / "in.wav"), {.bus = Bus::ui}));
  ASSERT_TRUE(bounce(mixer, 1, path));
  EXPECT_LT(largest_difference(read_audio(path)->samples, sound), 1e-4);
}

}  // namespace
}  // namespace throng::test
