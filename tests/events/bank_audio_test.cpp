// How a bank's audio is cut, looped, streamed and fetched.

#include "tests/events/bank_folder.hpp"
#include "tests/support/eventually.hpp"

#include <throng/bank.hpp>
#include <throng/offline.hpp>

#include <atomic>
#include <cstring>
#include <functional>
#include <map>
#include <stdexcept>
#include <thread>

namespace throng::test {
namespace {

/// With the parameter, every sound streams.
class BankAudio : public InBankFolder, public testing::WithParamInterface<bool> {
 protected:
  BankAudio() {
    write_clip("noise.wav", interleave(file_, file_), 48'000, 2);
    write_clip("tagged.wav", interleave(file_, file_), 48'000, 2);
    tag_loop("tagged.wav", 12'000, 18'000);
  }

  Samples hear(const std::string& keys, std::int64_t frames) const {
    const Result<Bank> bank = load_bank(folder.write(
        "bank.toml", "sound.s = { " + keys + (GetParam() ? ", stream = true }" : " }")));
    if (!bank) throw std::runtime_error(bank.error().message);
    Mixer mixer(bank->mixer_config());
    EXPECT_TRUE(bank->add_to(mixer));
    EXPECT_EQ(mixer.clip_of(mixer.play(mixer.find_sound("s"))).is_stream(), GetParam());
    return channel(render_offline(mixer, frames), 0);
  }

  /// Past the fade of a start in mid-clip, it must play the file from `start` and then the loop.
  void expect_loop(const std::string& keys, std::size_t start, std::size_t from, std::size_t to) {
    const Samples heard = hear("loop = true, " + keys, 60'000);
    Samples expected;
    for (std::size_t i = start; expected.size() < heard.size(); i = i + 1 == to ? from : i + 1) {
      expected.push_back(file_[i]);
    }
    EXPECT_LT(
        largest_difference(std::span(heard).subspan(kFade), std::span(expected).subspan(kFade)),
        1e-4)
        << keys;
  }

  static constexpr std::size_t kFade = 480;
  const Samples& file() const { return file_; }

 private:
  Samples file_ = noise(0.2f, 24'000);
};

TEST_P(BankAudio, StartAndEndAreSecondsOfTheFile) {
  const Samples heard = hear("file = 'noise.wav', start = 0.25, end = 0.4", 12'000);
  const std::size_t whole = 7200 - 2 * kFade;
  EXPECT_LT(largest_difference(std::span(heard).subspan(kFade, whole),
                               std::span(file()).subspan(12'000 + kFade, whole)),
            1e-4);
  EXPECT_EQ(peak(std::span(heard).subspan(7200 + kFade)), 0);
}

TEST_P(BankAudio, LoopPointsOverrideTheFilesTagsOneByOne) {
  expect_loop("file = 'tagged.wav'", 0, 12'000, 18'000);
  expect_loop("file = 'tagged.wav', loop_start = 0", 0, 0, 18'000);
  expect_loop("file = 'tagged.wav', loop_end = 24000", 0, 12'000, 24'000);
  expect_loop("file = 'tagged.wav', loop_start = 100, loop_end = 200", 0, 100, 200);
}

TEST_P(BankAudio, WithNoTagsTheLoopReachesFromStartToEnd) {
  expect_loop("file = 'noise.wav', start = 0.1, end = 0.4", 4800, 4800, 19'200);
  expect_loop("file = 'noise.wav', start = 0.1, end = 0.4, loop_start = 9000", 4800, 9000, 19'200);
}

TEST_P(BankAudio, MonoFoldsTheChannels) {
  write_clip("left.wav", interleave(file(), Samples(file().size())), 48'000, 2);
  const Samples heard = hear("file = 'left.wav', mono = true", 24'000);
  // Half of the left channel, centred.
  EXPECT_NEAR(to_db(rms(heard) / rms(file())), -6.02 - 3.01, 0.02);
}

INSTANTIATE_TEST_SUITE_P(LoadedAndStreamed, BankAudio, testing::Bool());

/// Files in memory, as a game's pack holds them.
class Pack {
 public:
  std::map<std::string, std::string> files;
  /// Runs on the thread that reads, before each read.
  std::function<void(const std::string& name, std::int64_t offset)> on_read = [](auto&, auto) {};

  AudioSource entry(const std::filesystem::path& path) {
    requests.push_back(path.generic_string());
    return std::make_shared<Entry>(*this, path.generic_string());
  }
  std::vector<std::string> requests;

 private:
  struct Entry final : ByteSource, ByteReader {
    Entry(const Pack& owner, std::string name) : pack(owner), path(std::move(name)) {}
    std::string name() const override { return path; }
    Result<std::unique_ptr<ByteReader>> open() const override {
      if (!pack.files.contains(path)) return Error{"is not in the pack"};
      return std::unique_ptr<ByteReader>(std::make_unique<Entry>(pack, path));
    }
    std::int64_t size() const override { return std::ssize(pack.files.at(path)); }
    Result<void> read(std::int64_t offset, std::span<std::byte> bytes) override {
      pack.on_read(path, offset);
      std::memcpy(bytes.data(), pack.files.at(path).data() + offset, bytes.size());
      return {};
    }
    const Pack& pack;
    std::string path;
  };
};

/// A format in which "HUM" stands for 100 frames of a constant.
class HumCodec final : public Codec {
  struct Hum final : Decoder {
    AudioInfo info() const override { return {"hum", "hum", 48'000, 1, 100}; }
    Result<std::int64_t> read(std::span<float> samples) override {
      const std::int64_t frames = std::min<std::int64_t>(std::ssize(samples), 100 - position);
      std::fill_n(samples.begin(), frames, 0.5f);
      position += frames;
      return frames;
    }
    Result<void> seek(std::int64_t frame) override {
      position = frame;
      return {};
    }
    std::int64_t position = 0;
  };
  bool recognises(std::span<const std::byte> start) const override {
    return start.size() == 3 && std::memcmp(start.data(), "HUM", 3) == 0;
  }
  Result<std::unique_ptr<Decoder>> open(ByteReader&) const override {
    return std::unique_ptr<Decoder>(std::make_unique<Hum>());
  }
};

class BankInPack : public InBankFolder {
 protected:
  static constexpr std::int64_t kLongFrames = 1'000'000;

  BankInPack() {
    write_clip("long.wav", Samples(kLongFrames, 0.25f));
    pack.files = {{"audio/long.wav", read_file("long.wav")},
                  {"audio/tone.wav", read_file("tone.wav")}};
    options.find_file = [this](const std::filesystem::path& path) { return pack.entry(path); };
  }

  Pack pack;
  BankOptions options;
};

TEST_F(BankInPack, TheManualsExampleLoadsInTheBackground) {
  pack.files["banks/level.toml"] = "sound.s = { file = '../audio/long.wav', stream = true }";
  std::vector<double> shown;
  const auto draw_loading_screen = [&](double progress) { shown.push_back(progress); };

  throng::BankLoader loader{"banks/level.toml",
                            {.find_file = [&](const auto& path) { return pack.entry(path); }}};
  while (loader.result() == nullptr) draw_loading_screen(loader.progress());
  const throng::Result<throng::Bank> bank = *loader.result();

  ASSERT_TRUE(bank) << bank.error().message;
  EXPECT_TRUE(std::ranges::is_sorted(shown));
  EXPECT_EQ(loader.progress(), 1);
  Mixer mixer;
  ASSERT_TRUE(bank->add_to(mixer));
  mixer.play(mixer.find_sound("s"), {.pan = 1, .from = Seconds(10)});
  EXPECT_NEAR(render_offline(mixer, 4800).back(), 0.25, 1e-4);
}

TEST_F(BankInPack, EachFileIsAskedForOnceAndHeldOnce) {
  pack.files["banks/b.toml"] = R"([sound]
    a.file = "../audio/tone.wav"
    b = { file = '..\audio\.\tone.wav', start = 0.05 }
    c = { file = "../audio/tone.wav", mono = true })";
  const Result<Bank> bank = load_bank("banks/b.toml", options);
  ASSERT_TRUE(bank) << bank.error().message;
  EXPECT_EQ(pack.requests, (std::vector<std::string>{"banks/b.toml", "audio/tone.wav"}));
  Mixer mixer;
  ASSERT_TRUE(bank->add_to(mixer));
  const auto clip = [&](const char* name) {
    return mixer.clip_of(mixer.play(mixer.find_sound(name)));
  };
  EXPECT_EQ(clip("a").frames(), 4800);
  EXPECT_TRUE(clip("a") == clip("b"));
  EXPECT_TRUE(clip("a") == clip("c"));
}

TEST_F(BankInPack, TheDiskIsNoFallback) {
  pack.files["b.toml"] = "\nsound.s.file = 'tone.wav'";
  EXPECT_EQ(BankLoader("b.toml", options).wait().error().message,
            "b.toml:2: sound \"s\": tone.wav: is not in the pack");
  EXPECT_EQ(load_bank("gone.toml", options).error().message, "gone.toml: is not in the pack");
}

TEST_F(BankInPack, TheGamesOwnCodecIsUsed) {
  pack.files["b.toml"] = "sound.s.file = 's.hum'";
  pack.files["s.hum"] = "HUM";
  EXPECT_FALSE(load_bank("b.toml", options));
  options.codecs = {std::make_shared<HumCodec>()};
  EXPECT_EQ(load_bank("b.toml", options).error().message, "");
}

TEST_F(BankInPack, FilesLoadInParallel) {
  pack.files["b.toml"] = "sound.a.file = 'audio/tone.wav'\nsound.b.file = 'audio/long.wav'";
  std::atomic<bool> has_tone = false;
  std::atomic<bool> has_long = false;
  pack.on_read = [&](const std::string& name, std::int64_t) {
    if (name == "b.toml") return;
    (name == "audio/tone.wav" ? has_tone : has_long) = true;
    EXPECT_TRUE(eventually([&] { return has_tone && has_long; }));
  };
  options.max_threads = 2;
  EXPECT_TRUE(load_bank("b.toml", options));
}

TEST_F(BankInPack, ProgressMovesWithinAFile) {
  pack.files["b.toml"] = "sound.s.file = 'audio/long.wav'";
  std::atomic<bool> may_go_on = false;
  pack.on_read = [&](const std::string&, std::int64_t offset) {
    if (offset > 2 * kLongFrames && offset < 3 * kLongFrames) may_go_on.wait(false);
  };
  const BankLoader loader("b.toml", options);
  EXPECT_TRUE(eventually([&] { return loader.progress() > 0.3; }));
  EXPECT_LT(loader.progress(), 0.8);
  EXPECT_EQ(loader.result(), nullptr);
  may_go_on = true;
  may_go_on.notify_all();
  EXPECT_TRUE(loader.wait());
}

TEST_F(BankInPack, DroppingTheLoaderAbandonsTheRest) {
  constexpr int kFiles = 2000;
  for (int i = 0; i < kFiles; ++i) {
    const std::string name = std::to_string(i);
    pack.files["b.toml"].append("sound." + name).append(".file = '" + name + "'\n");
    pack.files[name] = "not audio";
  }
  std::atomic<int> reads = 0;
  pack.on_read = [&](const std::string&, std::int64_t) {
    ++reads;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  };
  options.max_threads = 1;
  {
    const BankLoader loader("b.toml", options);
    EXPECT_TRUE(eventually([&] { return reads > 1; }));
  }
  EXPECT_LT(reads, kFiles);
}

}  // namespace
}  // namespace throng::test
