#include <throng/audio_file.hpp>
#include <throng/ranges.hpp>

#include <cmath>
#include <random>

#include "tests/assets/audio_bytes.hpp"
#include "tests/assets/encode.hpp"
#include "tests/support/signals.hpp"

namespace throng::test {
namespace {

namespace fs = std::filesystem;

class BadFile : public testing::Test {
 protected:
  void expect_refused(const std::string& bytes, const std::string& cause) {
    const fs::path path = dir.write("bad.wav", bytes);
    expect_error(load_clip(path), path, cause);
  }

  /// A FLAC file whose header states this number of frames.
  static std::string flac_stating(std::uint64_t frames) {
    std::string file = encode(noise(0.5f, 2 * 10'000), SF_FORMAT_FLAC | SF_FORMAT_PCM_16);
    for (std::size_t i = 0; i < 4; ++i) file[25 - i] = static_cast<char>(frames >> (8 * i));
    return file;
  }

  ScratchDir dir;
};

TEST_F(BadFile, MissingOrNoFileAtAll) {
  expect_error(load_clip(dir / "gone.wav"), dir / "gone.wav", "no such file");
  expect_error(read_audio(dir / "gone.wav"), dir / "gone.wav", "no such file");
  expect_error(load_clip(dir.path()), dir.path(), "is a directory");
  EXPECT_EQ(load_clip("").error().message, "\"\": no such file");
#ifndef _WIN32
  expect_error(load_clip("/dev/null"), "/dev/null", "is not a regular file");
  fs::create_symlink("cycle", dir / "cycle");
  expect_error(load_clip(dir / "cycle"), dir / "cycle", "cannot be read: Too many levels");
#endif
}

TEST_F(BadFile, Unreadable) {
  const fs::path path = dir.write("secret.wav", "x");
  fs::permissions(path, fs::perms::none);
  if (std::ifstream(path)) GTEST_SKIP() << "this user can read any file";
  expect_error(load_clip(path), path, "cannot be read: Permission denied");
}

TEST_F(BadFile, EmptyOrNotAudio) {
  expect_refused("", "is empty");
  expect_refused("x", "is not a WAV, AIFF or FLAC audio file");
  expect_refused("<html>404 Not Found</html>", "is not a WAV, AIFF or FLAC audio file");
  expect_refused(chunk("RIFF", "WEBPVP8 "), "is not a WAV, AIFF or FLAC audio file");
  expect_refused(wav(fmt_chunk()), "is a damaged or unsupported WAV file");
  expect_refused(wav(fmt_chunk({.tag = 0x1234}) + chunk("data", ramp(9))), "unsupported WAV file");
}

TEST_F(BadFile, FormatsThatLibsndfileCutsShort) {
  expect_refused(encode(noise(0.5f, 2000), SF_FORMAT_OGG | SF_FORMAT_VORBIS), "is an Ogg file");
  expect_refused("\xFF\xFB\x90\x64 and so on", "is an MP3 file");
  expect_refused("ID3\x03 and so on", "is an MP3 or other file with an ID3 tag");
}

TEST_F(BadFile, NoFrames) {
  expect_refused(wav(fmt_chunk() + chunk("data", "")), "has no audio frames");
  expect_refused(wav(fmt_chunk() + chunk("data", "") + chunk("note", "text")),
                 "has no audio frames");
  expect_refused(wav(fmt_chunk() + chunk("data", "")) + ramp(100), "was never finished");
}

TEST_F(BadFile, SamplesThatAreNotNumbers) {
  for (const float bad : {NAN, INFINITY}) {
    expect_refused(
        wav(fmt_chunk({.tag = 3, .bits = 32}) + chunk("data", bytes_of(0.5f) + bytes_of(bad))),
        "frame 1");
  }
}

TEST_F(BadFile, AbsurdFormats) {
  const std::string data = chunk("data", ramp(6000));
  expect_refused(wav(fmt_chunk({.channels = 6}) + data), "has 6 channels");
  expect_refused(wav(fmt_chunk({.channels = 0}) + data), "damaged");
  expect_refused(wav(fmt_chunk({.channels = 65'535}) + data), "damaged");
  expect_refused(wav(fmt_chunk({.rate = 0}) + data), "damaged");
  expect_refused(wav(fmt_chunk({.rate = 2'000'000'000}) + data), "2000000000");
}

TEST_F(BadFile, TooLong) {
  const auto frames = static_cast<std::uint64_t>(kClipFramesRange.max) + 2;
  const std::string header =
      "RIFF" + u32(frames + 36) + "WAVE" + fmt_chunk({.bits = 8}) + "data" + u32(frames);
  const fs::path path = dir.write("long.wav", header);
  fs::resize_file(path, header.size() + frames);
  expect_error(load_clip(path), path, "is too long to load: the limit is 268435456 frames");
}

TEST_F(BadFile, AHeaderThatClaimsMoreThanThereIs) {
  expect_refused(wav(fmt_chunk() + "data" + u32(4'000'000'000) + ramp(100)),
                 "is cut short: its data chunk has 200 of 4000000000 bytes");
  expect_refused(flac_stating(200'000'000), "is cut short: it has 10000 of 200000000 frames");
  expect_refused(flac_stating(4'000'000'000), "is too long");
}

TEST_F(BadFile, AFlacOfUnstatedLengthIsReadToItsEndOrRefused) {
  const std::string file = flac_stating(0);
  const auto clip = load_clip(dir.write("whole.flac", file));
  ASSERT_TRUE(clip) << clip.error().message;
  EXPECT_EQ(clip->frames(), 10'000);
  expect_refused(file.substr(0, file.size() - 1000), "cut short");
}

TEST_F(BadFile, ALoopThatIsCutShort) {
  const std::string file = wav(fmt_chunk() + chunk("data", ramp(100)) + smpl_chunk(10, 59));
  expect_refused(file.substr(0, file.size() - 12), "is cut short: its smpl chunk");
}

constexpr std::array kContainers{
    SF_FORMAT_WAV | SF_FORMAT_PCM_16,    SF_FORMAT_WAV | SF_FORMAT_PCM_16 | SF_ENDIAN_BIG,
    SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, SF_FORMAT_WAVEX | SF_FORMAT_FLOAT,
    SF_FORMAT_RF64 | SF_FORMAT_PCM_16,   SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
    SF_FORMAT_FLAC | SF_FORMAT_PCM_16};

TEST_F(BadFile, NoCutIsTakenForTheWhole) {
  for (const int format : kContainers) {
    const std::string file = encode(noise(0.5f, 2 * 40), format);
    ASSERT_TRUE(read_audio(dir.write("whole", file)));
    for (std::size_t size = 0; size < file.size(); ++size) {
      ASSERT_FALSE(read_audio(dir.write("cut", file.substr(0, size))))
          << size << " of " << file.size() << " bytes of format " << std::hex << format;
    }
  }
}

TEST_F(BadFile, DamagedHeadersGiveAClipOrAnErrorThatNamesTheFile) {
  std::mt19937 random(1);
  for (const int format : kContainers) {
    const std::string file = encode(noise(0.5f, 2 * 200), format);
    for (int trial = 0; trial < 300; ++trial) {
      std::string damaged = file;
      for (int i = 0; i < 3; ++i) damaged[random() % 100] = static_cast<char>(random());
      const fs::path path = dir.write("damaged", damaged);
      if (const auto clip = load_clip(path); !clip) expect_error(clip, path, "");
    }
  }
}

}  // namespace
}  // namespace throng::test
