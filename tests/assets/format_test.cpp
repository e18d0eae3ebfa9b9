// What is particular to one format or one library.

#include <ogg/ogg.h>
#include <sndfile.h>
#include <throng/offline.hpp>

#include <cmath>

#include "tests/assets/audio_bytes.hpp"
#include "tests/assets/encode.hpp"
#include "tests/assets/own_parts.hpp"
#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

using namespace std::string_literals;

AudioData read(const std::string& bytes) {
  auto audio = read_audio(in_memory(bytes));
  EXPECT_TRUE(audio) << audio.error().message;
  return audio ? *audio : AudioData{};
}

void expect_refused(const std::string& bytes, const std::string& cause) {
  expect_error(load_clip(in_memory(bytes)), "file", cause);
  expect_error(load_clip(in_memory(bytes), {.stream = true}), "file", cause);
}

/// The largest error in the frames after 20 seeks, each back from the last.
double seek_error(const std::string& bytes) {
  const AudioData whole = read(bytes);
  auto reader = AudioReader::open(in_memory(bytes));
  if (!reader) return 1;
  Samples block(static_cast<std::size_t>(1000 * whole.channels));
  double worst = 0;
  for (int step = 20; step-- > 0;) {
    const std::int64_t at = (reader->info().frames - 1000) * step / 19;
    EXPECT_TRUE(reader->seek(at) && reader->read(block));
    const float* const expected = whole.samples.data() + at * whole.channels;
    worst = std::max(worst, largest_difference(block, {expected, block.size()}));
  }
  return worst;
}

std::vector<std::string> pages_of(const std::string& file) {
  std::vector<std::string> pages;
  for (std::size_t at = 0; at < file.size(); at += pages.back().size()) {
    pages.push_back(file.substr(at, file.find("OggS", at + 1) - at));
  }
  return pages;
}

/// With their checksums mended.
std::string joined(std::vector<std::string> pages) {
  std::string file;
  for (std::string& bytes : pages) {
    auto* const start = reinterpret_cast<unsigned char*>(bytes.data());
    const long header = 27 + start[26];
    ogg_page page{start, header, start + header, static_cast<long>(bytes.size()) - header};
    ogg_page_checksum_set(&page);
    file += bytes;
  }
  return file;
}

constexpr Kind kOggKinds[] = {Kind::vorbis, Kind::opus, Kind::ogg_flac};

TEST(Ogg, AChainIsRefusedEvenUnderOneSerialNumber) {
  for (const Kind kind : kOggKinds) {
    const std::string first = encode(kind, {music(5000)});
    for (const int serial : {1, 2}) {
      expect_refused(
          first + encode(kind, {.samples = music(9000), .ogg_serial = serial}),
          "is a chain of Ogg files, the second from byte " + std::to_string(first.size()));
    }
  }
}

TEST(Ogg, AMissingOrCorruptPageIsRefused) {
  for (const Kind kind : kOggKinds) {
    auto pages = pages_of(encode(kind, {music(200'000)}));
    std::string flipped = joined(pages);
    flipped[flipped.size() / 2] ^= 1;
    expect_refused(flipped, "an Ogg page is missing or corrupt");
    expect_refused(joined({pages.begin(), pages.end() - 1}), "cut short");
    pages.erase(pages.end() - 2);
    expect_refused(joined(pages), "an Ogg page is missing or corrupt");
  }
}

TEST(Ogg, AnotherStreamBesideTheAudioChangesNothing) {
  const auto page = [](char flags, int number) {
    return "OggS\0"s + flags + std::string(8, '\0') + u32(77) + u32(number) + u32(0) +
           "\1\7fishead";
  };
  for (const Kind kind : kOggKinds) {
    const std::string plain = encode(kind, {music(60'000)});
    auto pages = pages_of(plain);
    pages.insert(pages.begin() + 2, page('\4', 1));
    pages.insert(pages.begin(), page('\2', 0));
    EXPECT_EQ(read(joined(pages)).samples, read(plain).samples) << name_of(kind);
    EXPECT_LT(seek_error(joined(pages)), 1e-5) << name_of(kind);
  }
}

TEST(Vorbis, IsReadPastAnEarlyEndMark) {
  const std::string plain = encode(Kind::vorbis, {music(100'000)});
  auto pages = pages_of(plain);
  pages[pages.size() - 3][5] |= 4;
  EXPECT_EQ(read(joined(pages)).samples, read(plain).samples);
  EXPECT_EQ(seek_error(joined(pages)), 0);
}

TEST(Vorbis, AnOverstatedLengthIsReadToTheEnd) {
  auto pages = pages_of(encode(Kind::vorbis, {music(100'000)}));
  for (const std::int64_t stated : {std::int64_t{110'000}, std::int64_t{1} << 50}) {
    pages.back().replace(6, 8, bytes_of(stated));
    const auto clip = load_clip(in_memory(joined(pages)), {.stream = true});
    ASSERT_TRUE(clip) << clip.error().message;
    EXPECT_NEAR(static_cast<double>(clip->frames()), 100'000 + 1024, 1024);
    EXPECT_EQ(std::ssize(read(joined(pages)).samples), 2 * clip->frames());
  }
}

TEST(Vorbis, KeepsSamplesOverFullScale) {
  EXPECT_NEAR(peak(read(encode(Kind::vorbis, {sine(200, 1.5, 9000), 1})).samples), 1.5, 0.1);
}

TEST(Vorbis, AStreamEqualsTheLoadedClipAt200LoopStarts) {
  const AudioSource source = in_memory(encode(Kind::vorbis, {music(60'000)}));
  std::array<Samples, 2> heard;
  for (const bool stream : {false, true}) {
    Rig mixer;
    const Clip clip = *load_clip(source, {.stream = stream});
    for (int i = 0; i < 200; ++i) {
      const int start = 271 * i + 7;
      const Sound sound = mixer.add_sound(clip, {.loop = true, .loop_start = start});
      const Voice voice = mixer.play(sound, {.from = clip.duration() - 20ms});
      const Samples seam = render_offline(mixer, 4096);
      heard[stream ? 1 : 0].insert(heard[stream ? 1 : 0].end(), seam.begin(), seam.end());
      mixer.stop(voice);
    }
  }
  EXPECT_GT(rms(heard[0]), 0.1);
  EXPECT_LT(largest_difference(heard[0], heard[1]), 1e-4);
}

TEST(Opus, IsAt48kHzWhateverItsHeaderSays) {
  const AudioData audio = read(encode(Kind::opus, {sine(200, 0.5, 8000, 8000), 1, 8000}));
  EXPECT_EQ(audio.sample_rate, 48'000);
  EXPECT_EQ(audio.samples.size(), 48'000);
  EXPECT_NEAR(fit_tone(audio.samples, 200).amplitude, 0.5, 0.02);
}

TEST(Opus, SeeksExactlyInAHeldNoteCodedAsSpeech) {
  const Samples note = sine(220, 0.5, 150'000);
  EXPECT_LT(seek_error(encode(Kind::opus,
                              {.samples = note, .channels = 1, .kilobits = 16, .as_speech = true})),
            1e-5);
}

TEST(Mp3, SeeksExactlyAtTheLowestBitrates) {
  for (const auto& [rate, kilobits] : {std::pair{48'000, 32}, {24'000, 8}, {8000, 8}}) {
    const Recording low{.samples = music(80'000),
                        .sample_rate = rate,
                        .kilobits = kilobits,
                        .with_checksums = true};
    EXPECT_LT(seek_error(encode(Kind::bare_mp3, low)), 1e-5) << rate;
  }
}

TEST(Mp3, SeeksExactlyWithMoreFramesThanItsIndexHolds) {
  const std::string part = encode(Kind::bare_mp3, {music(50'000, 1), 1, 24'000});
  std::string file;
  for (int i = 0; i < 50; ++i) file += part;
  EXPECT_LT(seek_error(file), 1e-5);
}

TEST(Mp3, WithNoHeaderIsReadWholeHoweverItsBitrateChanges) {
  Samples uneven = noise(0.5f, 20'000);
  uneven.resize(200'000);
  for (int turn = 0; turn < 2; ++turn, std::reverse(uneven.begin(), uneven.end())) {
    const auto clip = load_clip(in_memory(encode(Kind::bare_mp3, {uneven, 1})));
    ASSERT_TRUE(clip) << clip.error().message;
    EXPECT_NEAR(static_cast<double>(clip->frames()), 200'000 + 1728, 1152);
  }
}

TEST(Mp3, WithALameHeaderLoopsWithoutAGap) {
  const AudioSource source = in_memory(encode(Kind::mp3, {sine(100, 0.5, 24'000), 1}));
  for (const bool stream : {false, true}) {
    Rig mixer;
    mixer.play(mixer.add_sound(*load_clip(source, {.stream = stream}), {.loop = true}),
               {.pan = -1});
    const Samples heard = channel(render_offline(mixer, 5 * 24'000), 0);
    EXPECT_LT(largest_difference({&heard[24'000], 24'000}, {&heard[96'000], 24'000}), 1e-5);
    EXPECT_GT(fit_tone(heard, 100).sinad_db, 40);
  }
}

TEST(Mp3, IsFoundAfterJunkAndInsideAWav) {
  const std::string file = encode(Kind::mp3, {music(9000)});
  EXPECT_EQ(read("the end of another frame" + file).samples, read(file).samples);
  const AudioData wrapped =
      read(wav(fmt_chunk({.tag = 0x55, .channels = 2}) + chunk("data", file) + smpl_chunk(5, 99)));
  EXPECT_EQ(wrapped.samples, read(file).samples);
  EXPECT_EQ(wrapped.loop, (LoopRegion{5, 100}));
}

TEST(Mp3, JoinedFilesAreReadWholeOrRefused) {
  const std::string file = encode(Kind::mp3, {music(9000)});
  EXPECT_GE(read(file + file).samples.size(), 2 * read(file).samples.size());
  expect_refused(file + id3_tag(50) + file, "several files joined");
  expect_refused(file + encode(Kind::mp3, {music(9000), 2, 44'100}), "changes its rate");
}

TEST(Mp3, ThatTurnsToZerosIsRefusedButPaddingIsNot) {
  const std::string bare = encode(Kind::bare_mp3, {music(48'000)});
  ASSERT_GT(bare.size(), 12'000);
  const std::size_t header = bare.find(bare.substr(0, 2), 3000);
  for (const std::size_t kept : {header, header + 1, header + 3, bare.size() / 2}) {
    expect_refused(bare.substr(0, kept) + std::string(bare.size() - kept, '\0'), "zeros at byte");
  }
  EXPECT_EQ(read(bare + std::string(4096, '\0')).samples, read(bare).samples);
  const std::string counted = encode(Kind::mp3, {music(9000)});
  EXPECT_EQ(read(counted + std::string(50'000, '\0')).samples, read(counted).samples);
}

TEST(Flac, JoinedFilesAreRefusedButTagsAndPaddingAreNot) {
  const std::string file = encode(Kind::flac, {music(9000)});
  expect_refused(file + file, "joined, the second from byte " + std::to_string(file.size()));
  expect_refused(file + id3_tag(70'000) + file, "several FLAC files joined");
  for (const std::string& trailer : {std::string(500, '\0'), "APETAGEX fLaC"s, id3_tag(50)}) {
    EXPECT_EQ(read(file + trailer).samples, read(file).samples);
  }
}

TEST(Flac, ReadsEveryDepth) {
  for (const int bits : {8, 12, 20, 24, 32}) {
    const AudioData audio = read(encode(Kind::flac, {.samples = music(5000), .bits = bits}));
    EXPECT_LT(largest_difference(audio.samples, music(5000)), std::ldexp(1.1, -bits) + 3e-8)
        << bits;
  }
}

TEST(Flac, ADamagedFrameIsNotPlayedAsSilence) {
  std::string file = encode(Kind::flac, {music(30'000)});
  file[file.size() / 2] ^= 1;
  expect_error(load_clip(in_memory(file)), "file", "is damaged");
}

TEST(Wav, SeeksInAnEncodingThatLibsndfileCannot) {
  EXPECT_EQ(seek_error(encode(SF_FORMAT_WAV | SF_FORMAT_GSM610, {music(9000, 1), 1, 8000})), 0);
}

TEST(Wav, ForgivesChunksOutOfOrderAndAMissingPadByte) {
  const std::string data = chunk("data", ramp(100));
  const Samples plain = read(wav(fmt_chunk() + data)).samples;
  EXPECT_EQ(read(wav(data + fmt_chunk())).samples, plain);
  EXPECT_EQ(read(wav(fmt_chunk() + "note" + u32(3) + "odd" + data)).samples, plain);
}

TEST(Reader, DescribesTheFileAndStopsAtItsEnd) {
  const std::string file =
      encode(Kind::vorbis, {music(5000, 3), 3, 44'100, {"LOOPSTART=10", "LOOPLENGTH=9999"}});
  auto reader = AudioReader::open(in_memory(file));
  ASSERT_TRUE(reader) << reader.error().message;
  const AudioInfo& info = reader->info();
  EXPECT_EQ(std::tie(info.container, info.codec, info.sample_rate, info.channels, info.frames),
            std::tuple("Ogg", "Vorbis", 44'100, 3, 5000));
  EXPECT_EQ(info.loop, (LoopRegion{10, 5000}));
  EXPECT_THAT(info.speakers, testing::ElementsAre(Speaker::front_left, Speaker::front_centre,
                                                  Speaker::front_right));
  Samples block(3 * 3000 + 2);
  for (const int frames : {3000, 2000, 0}) EXPECT_EQ(*reader->read(block), frames);
  expect_error(reader->seek(5001), "file", "has no frame 5001");
  expect_error(reader->seek(-1), "file", "has no frame -1");
}

/// A game's decoder whose file says something else of itself.
LoadOptions claiming(const AudioInfo& info) {
  struct Claiming final : RawDecoder {
    Claiming(ByteReader& file, const AudioInfo& info) : RawDecoder(file), claim(info) {}
    AudioInfo info() const override { return claim; }
    const AudioInfo& claim;
  };
  struct ClaimingCodec final : RawCodec {
    Result<std::unique_ptr<Decoder>> open(ByteReader& file) const override {
      return {std::make_unique<Claiming>(file, claim)};
    }
    AudioInfo claim;
  };
  const auto codec = std::make_shared<ClaimingCodec>();
  codec->claim = info;
  return {.codecs = {codec}};
}

TEST(OwnCodec, IsHeldToItsWord) {
  const AudioSource raw = in_memory(raw_file(noise(0.5f, 1000)));
  expect_error(load_clip(raw), "file", "is not a WAV");
  EXPECT_EQ(load_clip(raw, claiming({"", "", 8000, 1, kUnknownFrames}))->frames(), 1000);
  expect_error(load_clip(raw, claiming({"", "", 8000, 1, 2000})), "file", "1000 of 2000 frames");
  expect_error(load_clip(raw, claiming({"", "", 8000, 1, 1 << 27})), "file", "is cut short");
  expect_error(load_clip(raw, claiming({"", "", 8000, 0, 1000})), "file", "states 0 channels");
  expect_error(load_clip(raw, claiming({"", "", -1, 1, 1000})), "file", "sample rate of -1");
  // Other files still go to our decoders.
  EXPECT_TRUE(load_clip(in_memory(encode(Kind::wav, {music(10)})), claiming({})));
}

}  // namespace
}  // namespace throng::test
