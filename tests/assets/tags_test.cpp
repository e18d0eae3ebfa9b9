// What a file says of its loop and its speakers.

#include <throng/offline.hpp>

#include <cmath>

#include "tests/assets/audio_bytes.hpp"
#include "tests/assets/encode.hpp"
#include "tests/core/rig.hpp"

namespace throng::test {
namespace {

using namespace std::string_literals;

std::optional<LoopRegion> loop_of(const std::string& file) {
  const auto loaded = load_clip(in_memory(file));
  const auto streamed = load_clip(in_memory(file), {.stream = true});
  EXPECT_TRUE(loaded && streamed) << loaded.error().message;
  if (!loaded || !streamed) return std::nullopt;
  EXPECT_EQ(loaded->format().loop, streamed->format().loop);
  return loaded->format().loop;
}

std::string big(int number, std::size_t width) {
  const std::string little = u32(static_cast<std::uint64_t>(number)).substr(0, width);
  return {little.rbegin(), little.rend()};
}

std::string aiff_chunk(const std::string& id, const std::string& body) {
  return id + big(static_cast<int>(body.size()), 4) + body;
}

TEST(LoopTags, AreReadAsEditorsWriteThem) {
  using Comments = std::vector<std::string>;
  const std::pair<Comments, std::optional<LoopRegion>> cases[] = {
      {{}, {}},
      {{"LOOPSTART=100", "LOOPLENGTH=2000"}, {{100, 2100}}},
      {{"LoopEnd=2000", "TITLE=Theme", "loopstart=100"}, {{100, 2000}}},
      {{"LOOP_START= 000100 ", "Loop-End=2,000\r"}, {{100, 2000}}},
      {{"LOOPSTART=0:00.01", "LOOPEND=0:00:00.05"}, {{480, 2400}}},
      {{"LOOPSTART=+100", "LOOPEND=2000.0"}, {{100, 2000}}},
      {{"LOOPSTART=0.000", "LOOPLENGTH=2000.000"}, {{0, 2000}}},
      {{"LOOPSTART=100"}, {{100, 3000}}},
      {{"LOOPSTART=100", "LOOPLENGTH=0"}, {{100, 3000}}},
      {{"LOOPEND=2000"}, {{0, 2000}}},
      {{"LOOPSTART=100", "LOOPLENGTH=500", "LOOPEND=599"}, {{100, 600}}},
      {{"LOOPSTART=100", "LOOPLENGTH=99999999999999999999999"}, {{100, 3000}}},
      {{"LOOPSTART=3000", "LOOPLENGTH=10"}, {}},
      {{"LOOPSTART=-1", "LOOPEND="}, {}},
      {{"MYLOOPSTART=100", "COMMENT=LOOPSTART=100", "looplen=8.5"}, {}}};
  for (const Kind kind : kKindsWithComments) {
    for (const auto& [comments, loop] : cases) {
      EXPECT_EQ(loop_of(encode(kind, {music(3000), 2, kRate, comments})), loop)
          << name_of(kind) << testing::PrintToString(comments);
    }
  }
}

TEST(LoopTags, OneThatCouldMeanTwoThingsIsAnError) {
  for (const char* comment : {"LOOPSTART=12.5", "LOOPSTART=1,5", "LOOPEND=soon", "LOOPEND=1:x",
                              "LOOPEND=48.000", "LOOPEND=1000.01", "LOOPEND=+", "LOOPEND=.0"}) {
    const std::string file = encode(Kind::flac, {music(10), 2, kRate, {comment}});
    expect_error(load_clip(in_memory(file)), "file", "has the loop tag "s + comment + "; use");
  }
}

TEST(LoopTags, AiffMarkersAreFoundByTheirIdsInAnyOrder) {
  const std::string plain = encode(Kind::aiff, {music(3000)});
  const std::string mark =
      aiff_chunk("MARK", big(3, 2) + big(9, 2) + big(2000, 4) + "\3end" + big(1, 2) + big(5, 4) +
                             "\2ab\0"s + big(4, 2) + big(100, 4) + "\0\0"s);
  const auto inst = [](int sustain, int release) {
    return aiff_chunk("INST", std::string(8, '\0') + big(sustain, 2) + big(4, 2) + big(9, 2) +
                                  big(release, 2) + big(1, 2) + big(4, 2));
  };
  EXPECT_EQ(loop_of(plain + mark + inst(1, 1)), (LoopRegion{100, 2000}));
  EXPECT_EQ(loop_of(plain + inst(0, 1) + mark), (LoopRegion{5, 100}));
  EXPECT_EQ(loop_of(plain + inst(0, 0) + mark), std::nullopt);
  EXPECT_EQ(loop_of(plain + inst(1, 1)), std::nullopt);
}

TEST(LoopTags, AFlacKeepsTheLoopOfTheWavThatItWasMadeFrom) {
  const std::string block = "riff" + smpl_chunk(10, 59);
  std::string file = encode(Kind::flac, {music(100)});
  file.insert(42, "\2" + big(static_cast<int>(block.size()), 3) + block);
  EXPECT_EQ(loop_of(file), (LoopRegion{10, 60}));
}

TEST(LoopTags, TheIntroPlaysOnceAndThePeriodIsExact) {
  std::vector<std::string> files{encode(Kind::wav, {music(30'000)}) + smpl_chunk(15'000, 19'409)};
  for (const Kind kind : kKindsWithComments) {
    files.push_back(
        encode(kind, {music(30'000), 2, kRate, {"LOOPSTART=15000", "LOOPLENGTH=4410"}}));
  }
  for (const std::string& file : files) {
    Samples expected = read_audio(in_memory(file))->samples;
    expected.resize(2 * 70'000);
    for (std::size_t i = 2 * 19'410; i < expected.size(); ++i) expected[i] = expected[i - 2 * 4410];
    for (const bool stream : {false, true}) {
      Rig mixer;
      mixer.play(mixer.add_sound(*load_clip(in_memory(file), {.stream = stream}), {.loop = true}));
      EXPECT_LT(largest_difference(render_offline(mixer, 70'000), expected), 1e-4);
    }
  }
}

constexpr int kToneFrames = 12'000;

/// Low enough for any codec's LFE channel.
double tone_of(int channel) { return 40.0 + 12 * channel; }

Recording tones(int channels) {
  Recording recording{Samples(static_cast<std::size_t>(channels * kToneFrames)), channels};
  for (int channel = 0; channel < channels; ++channel) {
    const Samples tone = sine(tone_of(channel), 0.1, kToneFrames);
    for (int i = 0; i < kToneFrames; ++i) recording.samples[i * channels + channel] = tone[i];
  }
  return recording;
}

/// One letter for each channel: front Left, Right or Centre, surround l, r or c, or "-" for LFE.
void expect_fold(const std::string& file, const std::string& speakers) {
  const auto folded = load_clip(in_memory(file));
  const auto single = load_clip(in_memory(file), {.mono = true});
  ASSERT_TRUE(folded && single) << folded.error().message;
  ASSERT_EQ(folded->format().channels, 2);
  ASSERT_EQ(single->format().channels, 1);
  const auto gain_of = [](char speaker, char front, char surround) {
    if (speaker == 'C' || speaker == surround) return std::sqrt(0.5);
    return speaker == front ? 1 : speaker == 'c' ? 0.5 : 0;
  };
  for (int i = 0; i < std::ssize(speakers); ++i) {
    SCOPED_TRACE(speakers + " " + std::to_string(i));
    const double left = gain_of(speakers[i], 'L', 'l');
    const double right = gain_of(speakers[i], 'R', 'r');
    const auto gain = [i](const Samples& out) { return fit_tone(out, tone_of(i)).amplitude / 0.1; };
    EXPECT_NEAR(gain(channel(folded->samples(), 0)), left, 0.06);
    EXPECT_NEAR(gain(channel(folded->samples(), 1)), right, 0.06);
    EXPECT_NEAR(gain(single->samples()), (left + right) / 2, 0.06);
  }

  Rig mixer;
  mixer.play(mixer.add_sound(*load_clip(in_memory(file), {.stream = true})));
  EXPECT_LT(largest_difference(render_offline(mixer, kToneFrames), folded->samples()), 1e-4);
}

TEST(Fold, FollowsEachCodecsOrder) {
  for (const std::string order : {"LR", "LRC", "LRlr", "LRClr", "LRC-lr", "LRC-clr", "LRC-lrlr"}) {
    for (const Kind kind : {Kind::wav, Kind::aiff, Kind::flac}) {
      expect_fold(encode(kind, tones(static_cast<int>(order.size()))), order);
    }
  }
  for (const std::string order : {"LR", "LCR", "LRlr", "LCRlr", "LCRlr-", "LCRlrc-", "LCRlrlr-"}) {
    for (const Kind kind : {Kind::vorbis, Kind::opus}) {
      SCOPED_TRACE(name_of(kind));
      expect_fold(encode(kind, tones(static_cast<int>(order.size()))), order);
    }
  }
}

TEST(Fold, FollowsAChannelMask) {
  constexpr int kExtensibleWav = 0x13'0002;
  const auto masked = [](int channels, std::uint32_t mask) {
    return encode(kExtensibleWav, tones(channels)).replace(40, 4, u32(mask));
  };
  expect_fold(masked(3, 0xB), "LR-");
  expect_fold(masked(4, 0x107), "LRCc");
  expect_fold(masked(6, 0x707), "LRCclr");
  expect_fold(masked(3, 0x3), "LRc");
  expect_fold(masked(6, 0), "LRC-lr");
  expect_fold(masked(2, 0x30), "LR");

  Recording flac = tones(4);
  flac.comments = {"WAVEFORMATEXTENSIBLE_CHANNEL_MASK=0x000F"};
  expect_fold(encode(Kind::flac, flac), "LRC-");
}

TEST(Fold, FollowsAnAiffsChannelLayout) {
  constexpr int kCentreFirst = 124 << 16 | 6;
  const std::string layout = aiff_chunk("CHAN", big(kCentreFirst, 4) + big(0, 4) + big(0, 4));
  expect_fold(encode(Kind::aiff, tones(6)) + layout, "CLRlr-");
}

TEST(Fold, LeavesAMonoFileAsItIs) {
  const AudioSource source = in_memory(encode(Kind::wav, tones(1)));
  EXPECT_EQ(load_clip(source, {.mono = true})->samples(), load_clip(source)->samples());
}

}  // namespace
}  // namespace throng::test
