// Other projects' test files, which are not ours to include. manifest.tsv lists, for each: file,
// note, rate, channels, frames, RMS and peak in dBFS, loop start and exclusive loop end.

#include <gtest/gtest.h>
#include <throng/audio_file.hpp>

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

TEST(PublicFiles, WavAndAiffMatchTheManifestAndTheRestAreRightOrRefused) {
  const fs::path folder = THRONG_PUBLIC_FILES;
  std::ifstream manifest(folder / "manifest.tsv");
  if (!manifest) GTEST_SKIP() << "there is no manifest.tsv in " << folder;

  int files_read = 0;
  std::string line;
  std::getline(manifest, line);
  while (std::getline(manifest, line)) {
    const Row row(line);
    SCOPED_TRACE(row.file.string());
    const std::string extension = row.file.extension().string();
    const bool must_load = extension == ".wav" || extension.starts_with(".aif");
    const auto audio = read_audio(folder / row.file);
    if (!audio) {
      EXPECT_FALSE(must_load) << audio.error().message;
      continue;
    }
    ++files_read;
    EXPECT_EQ(audio->sample_rate, row.sample_rate);
    EXPECT_EQ(audio->channels, row.channels);
    EXPECT_EQ(std::ssize(audio->samples), row.frames * row.channels);
    expect_level(rms(audio->samples), row.rms_db);
    expect_level(peak(audio->samples), row.peak_db);
    if (must_load) {
      EXPECT_EQ(audio->loop, row.loop);
    }
    EXPECT_EQ(static_cast<bool>(load_clip(folder / row.file)), row.channels <= 2);
  }
  EXPECT_GT(files_read, 0);
}

}  // namespace
}  // namespace throng::test
