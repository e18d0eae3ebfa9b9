#include <sndfile.h>
#include <throng/audio_file.hpp>
#include <throng/ranges.hpp>

#include <cmath>
#include <random>

#include "tests/assets/audio_bytes.hpp"
#include "tests/assets/encode.hpp"
#include "tests/support/scratch_dir.hpp"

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
    std::string file =
        encode(SF_FORMAT_FLAC | SF_FORMAT_PCM_16, {noise(0.5f, 2 * 10'000), 2, 44'100});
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
  expect_refused("x", "is not a WAV, AIFF, FLAC, Ogg or MP3 audio file");
  expect_refused("<html>404 Not Found</html>", "is not a WAV, AIFF, FLAC, Ogg or MP3 audio file");
  expect_refused(chunk("RIFF", "WEBPVP8 "), "is not a WAV, AIFF, FLAC, Ogg or MP3 audio file");
  expect_refused(wav(fmt_chunk()), "it has no audio chunk");
  expect_refused(wav(fmt_chunk({.tag = 0x1234}) + chunk("data", ramp(9))), "rare encoding");
}

TEST_F(BadFile, OtherFormatsAreNamed) {
  expect_refused(std::string("\0\0\0\x20", 4) + "ftypM4A ", "is an MP4 or M4A file");
  expect_refused(id3_tag(10) + "\xFF\xF1\x50\x80", "is an AAC file");
  expect_refused("version https://git-lfs.github.com/spec/v1", "is a Git LFS pointer");
  const std::string packet = "\xFF\xFB\x04\x64" + std::string(1196, '\0');
  expect_refused(id3_tag(10) + packet + packet + packet, "is a free-format MP3");
}

TEST_F(BadFile, JunkIsNotTakenForAnMp3) {
  std::mt19937 random(1);
  std::string junk(20'000, '\0');
  for (int trial = 0; trial < 100; ++trial) {
    for (char& byte : junk) byte = static_cast<char>(random());
    expect_error(load_clip(dir.write("junk.mp3", junk)), dir / "junk.mp3", "is not a WAV");
  }
  expect_refused("\xFF\xFE" + junk, "is not a WAV");  // Text in UTF-16.
  expect_refused(id3_tag(100), "is not a WAV");
}

TEST_F(BadFile, NoFrames) {
  expect_refused(wav(fmt_chunk() + chunk("data", "")), "has no audio frames");
  expect_refused(wav(fmt_chunk() + chunk("data", "") + chunk("note", "text")),
                 "has no audio frames");
  expect_refused(wav(fmt_chunk() + chunk("data", "")) + ramp(100), "was never finished");
  for (const std::string& audio : {ramp(100), std::string(200, '\0'), std::string(200, 'x')}) {
    expect_refused(wav(fmt_chunk() + chunk("data", "") + audio), "was never finished");
  }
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
  expect_refused(wav(fmt_chunk({.channels = 0}) + data), "states 0 channels");
  expect_refused(wav(fmt_chunk({.channels = 65'535}) + data), "states 65535 channels");
  expect_refused(wav(fmt_chunk({.rate = 0}) + data), "sample rate is 0");
  expect_refused(wav(fmt_chunk({.rate = 2'000'000'000}) + data), "2000000000");
  expect_refused(wav(fmt_chunk({.rate = 0xFFFF'FFFF}) + data), "a sample rate of 4294967295 Hz");
}

TEST_F(BadFile, TooLong) {
  const auto frames = static_cast<std::uint64_t>(kClipFramesRange.max) + 2;
  const std::string header =
      "RIFF" + u32(frames + 36) + "WAVE" + fmt_chunk({.bits = 8}) + "data" + u32(frames);
  const fs::path path = dir.write("long.wav", header);
  fs::resize_file(path, header.size() + frames);
  expect_error(load_clip(path), path, "the limit is 268435456; stream it");
  EXPECT_EQ(load_clip(path, {.stream = true})->frames(), frames);
}

TEST_F(BadFile, AHeaderThatClaimsMoreThanThereIs) {
  expect_refused(wav(fmt_chunk() + "data" + u32(4'000'000'000) + ramp(100)),
                 "is cut short: its data chunk has 200 of 4000000000 bytes");
  expect_refused(flac_stating(200'000'000), "is cut short or damaged: it states 200000000 frames");
  expect_refused(flac_stating(4'000'000'000), "is cut short or damaged");
  expect_refused(flac_stating(10'001), "is cut short: it has 10000 of 10001 frames");
}

TEST_F(BadFile, AFlacThatHasMoreThanItStates) {
  // In the first block, at the end of one, and in the last.
  for (const std::uint64_t frames : {1000u, 4096u, 8192u, 9999u}) {
    const std::string file = flac_stating(frames);
    expect_refused(file, "has more than the " + std::to_string(frames) + " frames");
    expect_error(load_clip(in_memory(file), {.stream = true}), "file", "does not end there");
  }
}

TEST_F(BadFile, AFlacOfUnstatedLengthIsReadToItsEndOrRefused) {
  const std::string file = flac_stating(0);
  const auto clip = load_clip(dir.write("whole.flac", file));
  ASSERT_TRUE(clip) << clip.error().message;
  EXPECT_EQ(clip->frames(), 10'000);
  EXPECT_EQ(load_clip(in_memory(file), {.stream = true})->frames(), 10'000);
  expect_refused(file.substr(0, file.size() - 1000), "cut short");
}

TEST_F(BadFile, ALoopThatIsCutShort) {
  const std::string file = wav(fmt_chunk() + chunk("data", ramp(100)) + smpl_chunk(10, 59));
  expect_refused(file.substr(0, file.size() - 12), "is cut short: its smpl chunk");
}

TEST_F(BadFile, ACutInAChunkBeforeTheLoop) {
  const std::string audio = fmt_chunk() + chunk("data", ramp(100));
  const std::string list = chunk("LIST", "adtl" + std::string(40, '\0'));
  const std::string file = wav(audio + list + smpl_chunk(10, 59));
  const std::size_t audio_end = wav(audio).size();
  for (std::size_t size = audio_end; size < file.size(); ++size) {
    const std::string cut = file.substr(0, size);
    if (size != audio_end && size != audio_end + list.size()) {
      expect_refused(cut, "is cut short");
      continue;
    }
    // Between two chunks, it is the same as a good file with a wrong size.
    for (const std::string& trailer : {std::string(), std::string(3, '\0'), id3_tag(20),
                                       "TAGa" + u32(0) + std::string(120, 'x')}) {
      EXPECT_TRUE(load_clip(in_memory(cut + trailer))) << size << trailer;
    }
  }
}

TEST_F(BadFile, AnAiffThatStatesMoreFramesThanItHas) {
  std::string file = encode(Kind::aiff, {music(100)});
  file[file.find("COMM") + 13] = 101;
  expect_refused(file, "is cut short: it has 100 of 101 frames");

  // As SoX writes to a pipe.
  file[file.find("COMM") + 10] = 0x1F;
  file.replace(file.find("SSND") + 4, 4, "\x7F\0\0\x08", 4);
  const auto piped = load_clip(in_memory(file));
  ASSERT_TRUE(piped) << piped.error().message;
  EXPECT_EQ(piped->frames(), 100);
}

constexpr std::array kContainers{
    SF_FORMAT_WAV | SF_FORMAT_PCM_16,    SF_FORMAT_WAV | SF_FORMAT_PCM_16 | SF_ENDIAN_BIG,
    SF_FORMAT_WAV | SF_FORMAT_IMA_ADPCM, SF_FORMAT_WAVEX | SF_FORMAT_FLOAT,
    SF_FORMAT_RF64 | SF_FORMAT_PCM_16,   SF_FORMAT_AIFF | SF_FORMAT_PCM_16,
    SF_FORMAT_FLAC | SF_FORMAT_PCM_16};

TEST_F(BadFile, NoCutIsTakenForTheWhole) {
  for (const int format : kContainers) {
    const std::string file = encode(format, {noise(0.5f, 2 * 40), 2, 44'100});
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
    const std::string file = encode(format, {noise(0.5f, 2 * 200), 2, 44'100});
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
