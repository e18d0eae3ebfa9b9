#include <sndfile.h>
#include <throng/audio_file.hpp>
#include <throng/offline.hpp>

#include <cmath>

#include "tests/assets/audio_bytes.hpp"
#include "tests/assets/encode.hpp"
#include "tests/support/scratch_dir.hpp"

namespace throng::test {
namespace {

class Load : public testing::Test {
 protected:
  AudioData read(const std::string& bytes) {
    auto audio = read_audio(dir.write("sound", bytes));
    EXPECT_TRUE(audio) << audio.error().message;
    return audio ? *audio : AudioData{};
  }

  std::optional<LoopRegion> loop_of(const std::string& smpl) {
    const auto clip =
        load_clip(dir.write("loop.wav", wav(fmt_chunk() + chunk("data", ramp(100)) + smpl)));
    EXPECT_TRUE(clip) << clip.error().message;
    return clip ? clip->format().loop : std::nullopt;
  }

  ScratchDir dir;
};

TEST_F(Load, ScalesIntegersSoThatFullScaleIsOne) {
  const Samples expected{-1, 0, 0.5f};
  const auto pcm = [&](int bits, const std::string& data) {
    return read(wav(fmt_chunk({.bits = bits}) + chunk("data", data))).samples;
  };
  EXPECT_EQ(pcm(8, {"\x00\x80\xC0", 3}), expected);
  EXPECT_EQ(pcm(16, u16(0x8000) + u16(0) + u16(0x4000)), expected);
  EXPECT_EQ(pcm(24, {"\0\0\x80\0\0\0\0\0\x40", 9}), expected);
  EXPECT_EQ(pcm(32, u32(0x8000'0000) + u32(0) + u32(0x4000'0000)), expected);
}

TEST_F(Load, ReadsEveryOrdinaryKindWhateverItsName) {
  const Samples stereo = interleave(sine(100, 0.5, 20'000), sine(150, 0.25, 20'000));
  const std::pair<int, double> formats_and_errors[] = {
      {SF_FORMAT_WAV | SF_FORMAT_PCM_U8, 1e-2},
      {SF_FORMAT_WAV | SF_FORMAT_PCM_16, 1e-4},
      {SF_FORMAT_WAV | SF_FORMAT_PCM_16 | SF_ENDIAN_BIG, 1e-4},
      {SF_FORMAT_WAV | SF_FORMAT_FLOAT, 1e-5},
      {SF_FORMAT_WAV | SF_FORMAT_DOUBLE, 1e-5},
      {SF_FORMAT_WAV | SF_FORMAT_ULAW, 2e-2},
      {SF_FORMAT_WAV | SF_FORMAT_ALAW, 2e-2},
      {SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, 3e-2},
      {SF_FORMAT_WAV | SF_FORMAT_MS_ADPCM, 3e-2},
      {SF_FORMAT_WAVEX | SF_FORMAT_PCM_24, 1e-5},
      {SF_FORMAT_RF64 | SF_FORMAT_PCM_32, 1e-5},
      {SF_FORMAT_AIFF | SF_FORMAT_PCM_16, 1e-4},
      {SF_FORMAT_AIFF | SF_FORMAT_FLOAT, 1e-5},
      {SF_FORMAT_FLAC | SF_FORMAT_PCM_24, 1e-5},
  };
  for (const auto& [format, error] : formats_and_errors) {
    SCOPED_TRACE(testing::Message() << "format " << std::hex << format);
    const auto clip = load_clip(dir.write("sound.mp3", encode(format, {stereo, 2, 44'100})));
    ASSERT_TRUE(clip) << clip.error().message;
    EXPECT_EQ(clip->format().sample_rate, 44'100);
    EXPECT_EQ(clip->format().channels, 2);
    EXPECT_FALSE(clip->format().loop);

    Samples samples = clip->samples();
    const int codec = format & SF_FORMAT_SUBMASK;
    const bool has_whole_blocks = codec == SF_FORMAT_IMA_ADPCM || codec == SF_FORMAT_MS_ADPCM;
    if (has_whole_blocks) samples.resize(stereo.size());
    EXPECT_LT(largest_difference(samples, stereo), error);
  }
}

TEST_F(Load, OtherChunksChangeNothing) {
  const std::string data = chunk("data", ramp(100));
  const std::string odd = chunk("note", "odd");
  const Samples plain = read(wav(fmt_chunk() + data)).samples;
  ASSERT_EQ(plain.size(), 100);
  EXPECT_EQ(read(wav(odd + fmt_chunk() + odd + data + odd)).samples, plain);
  EXPECT_EQ(read(wav(fmt_chunk() + chunk("JUNK", std::string(2'000'000, 'x')) + data)).samples,
            plain);
  EXPECT_EQ(read(wav(fmt_chunk() + data) + "TAG and the rest of an ID3 trailer").samples, plain);
}

TEST_F(Load, AnExtensibleWavEqualsThePlainOne) {
  const Samples stereo = noise(0.5f, 2 * 101);
  for (const int codec : {SF_FORMAT_PCM_16, SF_FORMAT_PCM_24, SF_FORMAT_FLOAT}) {
    EXPECT_EQ(read(encode(SF_FORMAT_WAVEX | codec, {stereo, 2, 44'100})).samples,
              read(encode(SF_FORMAT_WAV | codec, {stereo, 2, 44'100})).samples);
  }
}

TEST_F(Load, AnOddNumberOfBytesOfAudioGainsAndLosesNothing) {
  const std::string padded = wav(fmt_chunk({.bits = 8}) + chunk("data", "\xC0\xC0\xC0"));
  EXPECT_EQ(read(padded).samples, Samples(3, 0.5f));
  EXPECT_EQ(read(padded.substr(0, padded.size() - 1)).samples, Samples(3, 0.5f));
}

TEST_F(Load, ALoadedLoopRepeatsWithItsExactPeriod) {
  const std::string file = wav(fmt_chunk() + chunk("data", ramp(10'000)) + smpl_chunk(1000, 5409));
  const auto clip = load_clip(dir.write("loop.wav", file));
  ASSERT_TRUE(clip) << clip.error().message;
  Mixer mixer({.sample_rate = 44'100});
  mixer.play(mixer.add_sound(*clip, {.bus = Bus::ui, .loop = true}), {.pan = -1});

  Samples expected(30'000);
  for (std::size_t i = 0; i < expected.size(); ++i) {
    expected[i] = static_cast<float>(1 + (i < 1000 ? i : 1000 + (i - 1000) % 4410)) / 32'768;
  }
  EXPECT_LT(largest_difference(channel(render_offline(mixer, 30'000), 0), expected), 1e-4);
}

TEST_F(Load, ForgivesAWrongSizeForTheWholeFile) {
  EXPECT_EQ(
      read("RIFF" + u32(99'999) + "WAVE" + fmt_chunk() + chunk("data", ramp(100))).samples.size(),
      100);
}

TEST_F(Load, ReadsAWavThatWasWrittenToAPipeToItsEnd) {
  for (const std::uint32_t unknown : {0xFFFF'FFFFu, 0x7FFF'F000u, 0x8000'0000u}) {
    const std::string file =
        "RIFF" + u32(unknown) + "WAVE" + fmt_chunk() + "data" + u32(unknown) + ramp(100);
    EXPECT_EQ(read(file).samples.size(), 100) << unknown;
  }
}

TEST_F(Load, TakesTheLoopFromTheSmplChunk) {
  EXPECT_EQ(loop_of(smpl_chunk(10, 59)), (LoopRegion{10, 60}));
  EXPECT_EQ(loop_of(smpl_chunk(99, 99)), (LoopRegion{99, 100}));
}

TEST_F(Load, ClampsALoopAndDropsAnEmptyOne) {
  EXPECT_EQ(loop_of(smpl_chunk(10, 100)), (LoopRegion{10, 100}));
  EXPECT_EQ(loop_of(smpl_chunk(10, 0xFFFF'FFFE)), (LoopRegion{10, 100}));
  EXPECT_EQ(loop_of(smpl_chunk(10, 0xFFFF'FFFF)), (LoopRegion{10, 100}));
  EXPECT_EQ(loop_of(smpl_chunk(100, 200)), std::nullopt);
  EXPECT_EQ(loop_of(smpl_chunk(50, 20)), std::nullopt);
  EXPECT_EQ(loop_of(chunk("smpl", std::string(36, '\0'))), std::nullopt);
}

TEST_F(Load, TakesAnyUnicodePath) {
  const std::filesystem::path name = u8"взрыв 爆発 💥.wav";
  EXPECT_THAT(load_clip(dir / name).error().message, testing::HasSubstr("взрыв 爆発 💥.wav: "));
  EXPECT_TRUE(load_clip(dir.write(name, wav(fmt_chunk() + chunk("data", ramp(100))))));
}

TEST_F(Load, ReadAudioKeepsWhatAClipRefuses) {
  const std::string data = bytes_of(NAN) + bytes_of(INFINITY) + bytes_of(1e-30f);
  const AudioData audio =
      read(wav(fmt_chunk({.tag = 3, .bits = 32, .channels = 3}) + chunk("data", data)));
  EXPECT_EQ(audio.channels, 3);
  EXPECT_THAT(audio.samples, testing::ElementsAre(testing::IsNan(), INFINITY, 1e-30f));
  EXPECT_THAT(read(wav(fmt_chunk() + chunk("data", ""))).samples, testing::IsEmpty());
}

}  // namespace
}  // namespace throng::test
