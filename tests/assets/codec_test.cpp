// What must hold for every codec.

#include <throng/offline.hpp>

#include <random>

#include "tests/assets/audio_bytes.hpp"
#include "tests/assets/encode.hpp"
#include "tests/assets/own_parts.hpp"
#include "tests/core/rig.hpp"
#include "tests/support/scratch_dir.hpp"

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace throng::test {
namespace {

namespace fs = std::filesystem;

constexpr int kFrames = 100'003;

class EveryCodec : public testing::TestWithParam<Kind> {
 protected:
  /// The others are padded to whole blocks.
  static bool keeps_length() {
    const Kind kind = GetParam();
    return kind != Kind::bare_mp3 && kind != Kind::ima_wav && kind != Kind::ms_adpcm_wav &&
           kind != Kind::ima_aiff;
  }
  static std::string file_of(int frames, int channels = 2) {
    return encode(GetParam(), {music(frames, channels), channels});
  }
  static Clip load(const AudioSource& source, const LoadOptions& options = {}) {
    const auto clip = load_clip(source, options);
    EXPECT_TRUE(clip) << clip.error().message;
    return clip ? *clip : Clip{};
  }

  /// Plays the same on a loaded and a streamed clip, and gives how far they differ.
  template <class Play>
  static double streamed_error(const AudioSource& source, Play play) {
    std::array<Samples, 2> heard;
    for (const bool stream : {false, true}) {
      Rig mixer;
      Samples& all = heard[stream ? 1 : 0];
      play(mixer, load(source, {.stream = stream}), [&](int frames) {
        const Samples more = render_offline(mixer, frames);
        all.insert(all.end(), more.begin(), more.end());
      });
      EXPECT_EQ(mixer.stats().underruns, 0);
    }
    EXPECT_GT(peak(heard[0]), 0.1);
    return largest_difference(heard[0], heard[1]);
  }
};

INSTANTIATE_TEST_SUITE_P(, EveryCodec, testing::ValuesIn(kEveryKind),
                         [](const auto& test) { return name_of(test.param); });

TEST_P(EveryCodec, LoadsTheSameFromAPathFromMemoryAndFromAPack) {
  const std::string file = file_of(20'011);
  const ScratchDir dir;
  const Samples samples = load(dir.write("misnamed.txt", file)).samples();
  EXPECT_NEAR(to_db(rms(samples)), to_db(rms(music(20'011))), 0.7);
  if (keeps_length()) {
    ASSERT_EQ(samples.size(), 2 * 20'011);
    Samples error = music(20'011);
    std::transform(error.begin(), error.end(), samples.begin(), error.begin(), std::minus());
    EXPECT_LT(rms(error), 0.025);
  }
  EXPECT_EQ(load(in_memory(file)).samples(), samples);
  EXPECT_EQ(load(AudioSource::borrow_memory("x", std::as_bytes(std::span(file)))).samples(),
            samples);
  EXPECT_EQ(load(std::make_shared<PackEntry>(file)).samples(), samples);
}

TEST_P(EveryCodec, Id3TagsAroundItChangeNothing) {
  const std::string file = file_of(9000);
  const std::string tagged =
      id3_tag(70'000) + id3_tag(20) + std::string(300, '\0') + file + "TAG" + std::string(125, 'x');
  EXPECT_EQ(load(in_memory(tagged)).samples(), load(in_memory(file)).samples());
  EXPECT_EQ(load(in_memory(tagged), {.stream = true}).frames(), load(in_memory(file)).frames());
}

TEST_P(EveryCodec, EverySeekGivesTheSameSamplesAsReadingThrough) {
  std::mt19937 random(1);
  for (const auto& [frames, channels] : {std::pair{kFrames, 2}, {30'000, 1}, {3000, 2}, {70, 1}}) {
    const AudioSource source = in_memory(file_of(frames, channels));
    const Samples whole = load(source).samples();
    auto reader = AudioReader::open(source);
    ASSERT_TRUE(reader) << reader.error().message;
    const std::int64_t length = reader->info().frames;
    ASSERT_EQ(length * channels, std::ssize(whole));

    Samples block(static_cast<std::size_t>(1500 * channels));
    std::int64_t at = 0;
    for (int trial = 0; trial < 100; ++trial) {
      // Anywhere, a little ahead, near the start and near the end.
      const auto near = static_cast<std::int64_t>(random() % 3000) % length;
      const std::int64_t places[] = {static_cast<std::int64_t>(random()) % length,
                                     (at + 1500 + near) % length, near, length - 1 - near, 0};
      at = places[trial % 5];
      ASSERT_TRUE(reader->seek(at)) << at << " of " << length;
      const auto read = reader->read(block);
      ASSERT_TRUE(read) << read.error().message;
      ASSERT_EQ(*read, std::min<std::int64_t>(1500, length - at));
      const auto count = static_cast<std::size_t>(*read * channels);
      ASSERT_LT(largest_difference({block.data(), count}, {whole.data() + at * channels, count}),
                2e-5)
          << at << " of " << length;
    }
  }
}

TEST_P(EveryCodec, NoCutIsTakenForTheWhole) {
  const std::string file = file_of(12'000);
  for (std::size_t size = 0; size < file.size();
       size += size < 60 || size + 400 > file.size() ? 1 : 131) {
    const AudioSource cut = in_memory(file.substr(0, size));
    // With no header, an MP3 that ends between two of its frames is a whole, shorter one.
    if (GetParam() == Kind::bare_mp3 && file.compare(size, 2, file, 0, 2) == 0) continue;
    for (const bool stream : {false, true}) {
      const auto clip = load_clip(cut, {.stream = stream});
      ASSERT_FALSE(clip) << size << " of " << file.size() << " bytes";
      if (size >= 12) expect_error(clip, "file", "cut short");
    }
  }
}

TEST_P(EveryCodec, DamageGivesAClipOrAnErrorThatNamesTheFile) {
  const std::string file = file_of(5000);
  std::mt19937 random(1);
  for (int trial = 0; trial < 300; ++trial) {
    std::string damaged = file;
    const std::size_t reach = trial % 3 == 0 ? file.size() : 100;
    for (int i = 0; i < 2; ++i) damaged[random() % reach] = static_cast<char>(random());
    const auto clip = load_clip(in_memory(damaged), {.stream = trial % 2 == 0});
    if (!clip) expect_error(clip, "file", "");
  }
}

TEST_P(EveryCodec, AReaderThatFailsAtAnyPointIsGivenAsTheCause) {
  const auto entry = std::make_shared<PackEntry>(file_of(kFrames));
  int reads_left = 0;
  entry->before_read = [&](std::int64_t) {
    return reads_left-- == 0 ? Error{"the disc was ejected"} : Result<void>{};
  };
  for (const bool stream : {false, true}) {
    for (int good_reads = 0;; ++good_reads) {
      reads_left = good_reads;
      const auto clip = load_clip(entry, {.stream = stream});
      if (reads_left >= 0) break;
      EXPECT_EQ(clip.error().message, "game.pak/theme: the disc was ejected");
    }
  }
}

TEST_P(EveryCodec, AStreamEqualsTheLoadedClipAtAnyPitch) {
  EXPECT_LT(
      streamed_error(in_memory(file_of(40'000)),
                     [](Rig& mixer, const Clip& clip, auto listen) {
                       const Sound sound = mixer.add_sound(clip, {.stack_db = std::nullopt});
                       for (const float pitch : {0.25f, 0.5f, 0.94f, 1.0f, 1.06f, 2.0f, 16.0f}) {
                         mixer.play(sound, {.volume_db = -6, .pitch = pitch});
                       }
                       listen(90'000);
                     }),
      1e-4);
}

TEST_P(EveryCodec, AStreamEqualsTheLoadedClipThroughSeeksLoopsAndRelease) {
  const auto play = [](Rig& mixer, const Clip& clip, auto listen) {
    const Sound sound =
        mixer.add_sound(clip, {.loop = true, .loop_start = 50'001, .loop_end = 77'777});
    const Voice voice = mixer.play(sound, {.pitch = 1.06f, .from = 0.3s});
    for (const double position : {1.2, 0.0, 0.9, 1.6}) {
      listen(6000);
      mixer.seek(voice, Seconds(position));
    }
    listen(60'000);
    mixer.release(voice);
    listen(60'000);
    EXPECT_EQ(mixer.fate(voice), "finished end_of_clip");
  };
  EXPECT_LT(streamed_error(in_memory(file_of(kFrames)), play), 1e-4);
}

TEST_P(EveryCodec, ALoopEqualsOnePlayOfPastedCopies) {
  const AudioSource source = in_memory(file_of(30'000));
  const Samples whole = load(source).samples();
  for (const int period : {3, 4410}) {
    constexpr int kStart = 12'345;
    Samples pasted(whole.begin(), whole.begin() + 2 * kStart);
    while (pasted.size() < 2 * 70'000) {
      pasted.insert(pasted.end(), &whole[2 * kStart], &whole[2 * (kStart + period)]);
    }
    const auto hear = [](const Clip& clip, SoundSettings settings) {
      Rig mixer;
      settings.stack_db.reset();
      const Sound sound = mixer.add_sound(clip, settings);
      for (const float pitch : {0.5f, 0.94f, 1.0f, 1.06f, 2.0f})
        mixer.play(sound, {.pitch = pitch});
      return render_offline(mixer, 34'000);
    };
    const Samples expected = hear(*Clip::from_samples(pasted, {kRate, 2}), {});
    for (const bool stream : {false, true}) {
      const Samples heard = hear(load(source, {.stream = stream}),
                                 {.loop = true, .loop_start = kStart, .loop_end = kStart + period});
      EXPECT_LT(largest_difference(heard, expected), 1e-4) << period << " " << stream;
    }
  }
}

TEST_P(EveryCodec, TheFirstAndLastFramesComeOutWhole) {
  for (const int frames : {1, 255, 256, 257, 9600, 9601}) {
    Samples marked(static_cast<std::size_t>(2 * frames));
    marked.front() = marked.back() = 0.5f;
    const AudioSource source = in_memory(encode(GetParam(), {marked}));
    const auto audio = read_audio(source);
    ASSERT_TRUE(audio) << frames << " " << audio.error().message;
    Samples expected = audio->samples;
    if (keeps_length()) {
      EXPECT_EQ(expected.size(), marked.size());
    }
    const std::int64_t length = std::ssize(expected) / 2;
    expected.resize(expected.size() + 2 * 1000);
    for (const bool stream : {false, true}) {
      Rig mixer;
      const Voice voice = mixer.play(mixer.add_sound(load(source, {.stream = stream})));
      EXPECT_LT(largest_difference(render_offline(mixer, length + 1000), expected), 1e-4) << frames;
      EXPECT_EQ(mixer.notice(voice).outcome, Outcome::finished);
      EXPECT_GE(mixer.notice(voice).frame, length);
    }
  }
}

TEST_P(EveryCodec, TwoStreamedStemsStillCancelAfterOneIsMuted50Times) {
  const AudioSource source = in_memory(file_of(30'000));
  const auto stem = read_audio(source);
  ASSERT_TRUE(stem);
  Samples inverse = stem->samples;
  for (float& sample : inverse) sample = -sample;
  constexpr int kFloatWav = 0x01'0006;

  Rig mixer;
  const auto play = [&](const AudioSource& file) {
    return mixer.play(mixer.add_sound(load(file, {.stream = true}), {.loop = true}));
  };
  const Voice voice = play(source);
  play(in_memory(encode(kFloatWav, {inverse})));
  for (int i = 0; i < 50; ++i) {
    mixer.set_volume_db(voice, -144);
    EXPECT_GT(peak(render_offline(mixer, 4000 + 37 * i)), 0.1);
    EXPECT_EQ(mixer.state(voice), VoiceState::virtualized);
    mixer.set_volume_db(voice, 0);
    render_offline(mixer, 1500);
    ASSERT_LT(peak(render_offline(mixer, 500)), 1e-4) << i;
  }
}

TEST_P(EveryCodec, AFileThatFailsInMidPlayFadesOutAndSaysWhy) {
  const Samples hum = sine(100, 0.5, 8 * kRate);
  const std::string file = encode(GetParam(), {hum, 1});
  const std::pair<void (*)(const fs::path&), const char*> mishaps[] = {
#ifndef _WIN32  // Where an open file cannot be deleted.
      {[](const fs::path& path) { fs::remove(path); }, "was deleted"},
#endif
      {[](const fs::path& path) { fs::resize_file(path, 100); }, "was cut short"},
      {[](const fs::path& path) { fs::last_write_time(path, fs::last_write_time(path) + 1s); },
       "was changed or replaced"}};
  for (const auto& [happen, cause] : mishaps) {
    const ScratchDir dir;
    const fs::path path = dir.write("hum", file);
    Rig mixer;
    const Sound sound = mixer.add_sound(load(path, {.stream = true}));
    const Voice voice = mixer.play(sound);
    render_offline(mixer, 10'000);
    happen(path);
    const Samples heard = channel(render_offline(mixer, 8 * kRate), 0);
    EXPECT_LT(largest_step(heard), kNoClick);
    EXPECT_EQ(mixer.fate(voice), "stopped stream_failed");
    expect_error(Result<void>(mixer.error_of(voice).value_or(Error{})), path, cause);

    const Voice later = mixer.play(sound);
    render_offline(mixer, kRate);
    expect_error(Result<void>(mixer.error_of(later).value_or(Error{})), path, cause);
  }
}

TEST_P(EveryCodec, AVoiceNeitherReadsNorHoldsAPicture) {
  Recording recording{music(kFrames)};
  recording.comments = {"METADATA_BLOCK_PICTURE=" + std::string(2'000'000, 'A')};
  const auto entry =
      std::make_shared<PackEntry>(id3_tag(2'000'000) + encode(GetParam(), recording));
  EXPECT_EQ(load(entry).samples(), load(in_memory(file_of(kFrames))).samples());

  Rig mixer;
  const Sound sound =
      mixer.add_sound(load(entry, {.stream = true}), {.loop = true, .loop_start = 60'000});
  entry->bytes_read = 0;
  mixer.play(sound);
  render_offline(mixer, 1000);
  EXPECT_LT(entry->bytes_read, 200'000);
#ifdef __GLIBC__
  const auto heap = [] { return mallinfo2().uordblks + mallinfo2().hblkhd; };
  render_offline(mixer, 2 * kFrames);
  const std::size_t before = heap();
  for (int i = 0; i < 4; ++i) mixer.play(sound);
  render_offline(mixer, 2 * kFrames);
  const std::size_t after = heap();
  if (after == before) GTEST_SKIP() << "this allocator's use cannot be measured";
  EXPECT_LT((after - before) / 4, 420'000);
#endif
}

}  // namespace
}  // namespace throng::test
