#include <throng/background_loader.hpp>

#include <thread>

#include "tests/assets/audio_bytes.hpp"
#include "tests/assets/encode.hpp"
#include "tests/assets/own_parts.hpp"
#include "tests/core/rig.hpp"
#include "tests/support/eventually.hpp"
#include "tests/support/scratch_dir.hpp"

namespace throng::test {
namespace {

TEST(ParallelLoad, EachThreadGetsItsOwnFilesResult) {
  const ScratchDir dir;
  const std::string data = chunk("data", ramp(100));
  const std::array files{dir.write("good.wav", wav(fmt_chunk() + data)),
                         dir.write("no-data.wav", wav(fmt_chunk() + chunk("note", "text"))),
                         dir.write("no-channels.wav", wav(fmt_chunk({.channels = 0}) + data))};
  std::vector<std::thread> threads;
  threads.reserve(files.size());
  for (const auto& file : files) {
    threads.emplace_back([file, alone = load_clip(file).error().message] {
      for (int i = 0; i < 300; ++i) ASSERT_EQ(load_clip(file).error().message, alone);
    });
  }
  for (auto& thread : threads) thread.join();
}

/// A disk that stops at an offset until the test lets it go.
struct Stall {
  void attach(PackEntry& entry) {
    entry.before_read = [this](std::int64_t offset) {
      if (offset >= from) {
        reached = true;
        EXPECT_TRUE(eventually([&] { return offset < from; }));
      }
      return Result<void>{};
    };
  }
  void release() { from = INT64_MAX; }
  [[nodiscard]] bool wait() const {
    return eventually([this] { return reached.load(); });
  }

  std::atomic<std::int64_t> from = INT64_MAX;
  std::atomic<bool> reached = false;
};

std::shared_ptr<PackEntry> long_entry() {
  return std::make_shared<PackEntry>(wav(fmt_chunk() + chunk("data", ramp(500'000))));
}

TEST(BackgroundLoader, GivesEachFileItsOwnResult) {
  const ScratchDir dir;
  const auto path = dir.write("theme.ogg", encode(Kind::vorbis, {music(9000)}));
  double shown = 0;
  const auto draw_loading_screen = [&](double fraction) { shown = fraction; };

  BackgroundLoader loader;
  const auto theme = loader.add(path, {.stream = true});
  const auto shot = loader.add("no such shot.wav");
  while (!loader.wait_for(16ms).done()) draw_loading_screen(loader.progress().fraction);
  const Result<Clip>& clip = loader.wait(theme);

  ASSERT_TRUE(clip) << clip.error().message;
  EXPECT_TRUE(clip->is_stream());
  expect_error(*loader.result(shot), "no such shot.wav", "no such file");
  EXPECT_LE(shown, 1);
  EXPECT_EQ(loader.progress().fraction, 1);
  EXPECT_FALSE(loader.wait(BackgroundLoader::Ticket{2}));
}

TEST(BackgroundLoader, DecodesEveryCodecAtOnce) {
  BackgroundLoader loader(4);
  std::vector<AudioSource> sources;
  for (const Kind kind : kEveryKind) sources.push_back(in_memory(encode(kind, {music(9000)})));
  for (const AudioSource& source : sources) loader.add(source);
  for (const AudioSource& source : sources) {
    EXPECT_EQ(loader.wait(loader.add(source))->samples(), load_clip(source)->samples());
  }
  EXPECT_EQ(loader.progress().files, std::ssize(sources));
}

TEST(BackgroundLoader, HoldsAFileOnceUnderAnySpelling) {
  namespace fs = std::filesystem;
  const ScratchDir dir;
  const fs::path path = dir.write("shot.wav", encode(Kind::wav, {music(100)}));
  fs::create_directory(dir / "sub");
  BackgroundLoader loader;
  const auto ticket = loader.add(path);
  EXPECT_EQ(loader.add(dir / "sub/.././shot.wav"), ticket);
  EXPECT_EQ(loader.add(fs::proximate(path)), ticket);
#ifndef _WIN32
  fs::create_symlink(path, dir / "link");
  EXPECT_EQ(loader.add(dir / "link"), ticket);
#endif
  EXPECT_EQ(loader.wait(loader.add(path, {.mono = true}))->format().channels, 1);
  EXPECT_EQ(loader.wait(ticket)->format().channels, 2);

  const auto entry = long_entry();
  for (int i = 0; i < 3; ++i) EXPECT_TRUE(loader.wait(loader.add(entry)));
  EXPECT_EQ(entry->opens, 1);
}

TEST(BackgroundLoader, ReportsProgressWithinAFileThatDoesNotHoldUpOthers) {
  const auto slow = long_entry();
  Stall stall;
  stall.attach(*slow);
  stall.from = 500'000;
  BackgroundLoader loader(2);
  const auto ticket = loader.add(slow);
  ASSERT_TRUE(stall.wait());
  EXPECT_TRUE(loader.wait(loader.add(long_entry())));

  const LoadProgress progress = loader.wait_for(1ms);
  EXPECT_EQ(std::pair(progress.files_done, progress.files), std::pair(1, 2));
  EXPECT_NEAR(progress.fraction, 0.75, 0.05);
  EXPECT_EQ(loader.result(ticket), nullptr);
  stall.release();
  EXPECT_TRUE(loader.wait(ticket));
}

TEST(BackgroundLoader, DestructionAbandonsTheRest) {
  // Counting this file's frames would never end.
  struct Endless final : RawDecoder {
    using RawDecoder::RawDecoder;
    AudioInfo info() const override { return {"", "", 8000, 1}; }
    Result<std::int64_t> read(std::span<float> out) override {
      std::this_thread::sleep_for(1ms);
      return seek(0) ? RawDecoder::read(out) : Error{};
    }
  };
  struct EndlessCodec final : RawCodec {
    Result<std::unique_ptr<Decoder>> open(ByteReader& file) const override {
      return {std::make_unique<Endless>(file)};
    }
  };
  const auto endless = std::make_shared<PackEntry>(raw_file(Samples(10)));
  const auto waiting = long_entry();
  {
    BackgroundLoader loader(1);
    loader.add(endless, {.codecs = {std::make_shared<EndlessCodec>()}});
    loader.add(waiting);
    ASSERT_TRUE(eventually([&] { return endless->bytes_read > 0; }));
  }
  EXPECT_EQ(waiting->opens, 0);
}

TEST(StreamedFile, FadesWhileItsDiskStallsAndReturnsInTime) {
  for (const Kind kind : {Kind::wav, Kind::flac, Kind::vorbis, Kind::opus, Kind::mp3}) {
    SCOPED_TRACE(name_of(kind));
    const auto entry = std::make_shared<PackEntry>(encode(kind, {sine(100, 0.5, 6 * kRate), 1}));
    const Samples whole = read_audio(entry)->samples;
    Stall stall;
    stall.attach(*entry);
    Rig mixer;
    mixer.play(mixer.add_sound(*load_clip(entry, {.stream = true})), {.pan = -1});
    stall.from = 0;
    Samples heard = mixer.left(kTick);
    ASSERT_TRUE(stall.wait());

    const Samples starved = mixer.left(kRate - kTick);
    heard.insert(heard.end(), starved.begin(), starved.end());
    EXPECT_LT(largest_difference({heard.data(), 4800}, {whole.data(), 4800}), 1e-4);
    EXPECT_EQ(peak(std::span(heard).last(kRate / 2)), 0);
    EXPECT_EQ(mixer.stats().underruns, 1);

    stall.release();
    Samples after(2 * kRate);
    mixer.render_waiting(after);
    after = channel(after, 0);
    heard.insert(heard.end(), after.begin(), after.end());
    EXPECT_LT(largest_step(heard), kNoClick);
    EXPECT_LT(largest_difference({&heard[72'000], 24'000}, {&whole[72'000], 24'000}), 1e-4);
  }
}

TEST(StreamedFile, WhoseReaderFailsInMidPlayStopsAlone) {
  const auto entry = long_entry();
  std::atomic<bool> ejected = false;
  entry->before_read = [&](std::int64_t) { return ejected ? Error{"no disc"} : Result<void>{}; };
  Rig mixer;
  const Voice failing = mixer.play(mixer.add_sound(*load_clip(entry, {.stream = true})));
  const Voice other = mixer.play(mixer.add_sound(*load_clip(long_entry(), {.stream = true})));
  Samples out(2 * kRate);
  mixer.render_waiting(out);
  ejected = true;
  mixer.render_waiting(out);
  EXPECT_EQ(mixer.fate(failing), "stopped stream_failed");
  EXPECT_EQ(mixer.error_of(failing).value_or(Error{}).message, "game.pak/theme: no disc");
  EXPECT_EQ(mixer.state(other), VoiceState::real);
}

}  // namespace
}  // namespace throng::test
