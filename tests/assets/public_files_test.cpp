// Other projects' test files, which are not ours to include. manifest.tsv lists, for each: file,
// note, rate, channels, frames, RMS and peak in dBFS, loop start and exclusive loop end.

#include <gtest/gtest.h>
#include <throng/audio_file.hpp>
#include <throng/offline.hpp>

#include <fstream>
#include <sstream>

#include "tests/support/signals.hpp"

namespace throng::test {
namespace {

namespace fs = std::filesystem;

struct Row {
  explicit Row(const std::string& line) {
    std::istringstream cells(line);
    const auto next = [&cells] {
      std::string cell;
      std::getline(cells, cell, '\t');
      return cell;
    };
    file = next();
    next();
    sample_rate = std::stoi(next());
    channels = std::stoi(next());
    frames = std::stoll(next());
    rms_db = std::stod(next());
    peak_db = std::stod(next());
    if (const std::string start = next(); !start.empty()) {
      loop = LoopRegion{std::stoll(start), std::stoll(next())};
    }
  }

  fs::path file;
  int sample_rate;
  int channels;
  std::int64_t frames;
  double rms_db;
  double peak_db;
  std::optional<LoopRegion> loop;
};

void expect_level(double amplitude, double expected_db) {
  constexpr double kSilenceDb = -300;
  EXPECT_NEAR(std::max(to_db(amplitude), kSilenceDb), std::max(expected_db, kSilenceDb), 0.02);
}

/// All of the file, and then from three places in it.
Samples play(const fs::path& folder, const Row& row, bool stream) {
  const auto clip = load_clip(folder / row.file, {.stream = stream});
  EXPECT_TRUE(clip) << clip.error().message;
  if (!clip) return {};
  EXPECT_EQ(clip->frames(), row.frames);
  EXPECT_EQ(clip->format().loop, row.loop);

  Mixer mixer({.sample_rate = row.sample_rate, .limiter = false});
  const Sound sound = mixer.add_sound(*clip, {.bus = Bus::ui, .stack_db = std::nullopt});
  const auto volume_db = static_cast<float>(-std::max(row.peak_db, 0.0));
  for (const double part : {0.0, 0.31, 0.62, 0.93}) {
    mixer.play(sound, {.volume_db = volume_db, .from = part * clip->duration()});
  }
  Samples heard = render_offline(mixer, row.frames + 1000);
  EXPECT_EQ(mixer.stats().finished, 4);
  return heard;
}

TEST(PublicFiles, MatchTheManifestLoadedAndStreamed) {
  const fs::path folder = THRONG_PUBLIC_FILES;
  std::ifstream manifest(folder / "manifest.tsv");
  if (!manifest) GTEST_SKIP() << "there is no manifest.tsv in " << folder;

  int files_read = 0;
  std::string line;
  std::getline(manifest, line);
  while (std::getline(manifest, line)) {
    const Row row(line);
    SCOPED_TRACE(row.file.string());
    const auto audio = read_audio(folder / row.file);
    EXPECT_TRUE(audio) << audio.error().message;
    if (!audio) continue;
    ++files_read;
    EXPECT_EQ(audio->sample_rate, row.sample_rate);
    EXPECT_EQ(audio->channels, row.channels);
    EXPECT_EQ(std::ssize(audio->samples), row.frames * row.channels);
    expect_level(rms(audio->samples), row.rms_db);
    expect_level(peak(audio->samples), row.peak_db);
    EXPECT_EQ(audio->loop, row.loop);
    EXPECT_LT(largest_difference(play(folder, row, false), play(folder, row, true)), 1e-4);
  }
  EXPECT_GT(files_read, 0);
}

}  // namespace
}  // namespace throng::test
