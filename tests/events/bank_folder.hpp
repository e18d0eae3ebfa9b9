#pragma once

#include "events/field.hpp"
#include "tests/assets/audio_bytes.hpp"
#include "tests/support/scratch_dir.hpp"
#include "tests/support/signals.hpp"

#include <gtest/gtest.h>
#include <throng/wav_writer.hpp>

#include <algorithm>
#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

namespace throng::test {

inline const std::filesystem::path kSourceDir = THRONG_SOURCE_DIR;

/// Runs a test in a new folder, as a designer works in the folder of a bank. It holds:
///   tone.wav   1 kHz at 0.25, mono, 48 kHz, 4800 frames
///   flat.wav   0.25 in both channels, 48 kHz, 4800 frames
class InBankFolder : public testing::Test {
 protected:
  InBankFolder() {
    std::filesystem::current_path(folder.path());
    write_clip("tone.wav", sine(1000, 0.25, 4800));
    write_clip("flat.wav", Samples(2 * 4800, 0.25f), 48'000, 2);
  }
  ~InBankFolder() override {
    std::error_code ignored;
    std::filesystem::current_path(home_, ignored);
  }

  void write_clip(const std::filesystem::path& name, const Samples& samples, int rate = 48'000,
                  int channels = 1) const {
    std::filesystem::create_directories((folder / name).parent_path());
    ASSERT_TRUE(write_wav(folder / name, samples, rate, channels));
  }

  /// Adds a `smpl` chunk to a file of `write_clip`. `end` is exclusive.
  void tag_loop(const std::filesystem::path& name, std::uint32_t start, std::uint32_t end) const {
    std::string wav = read_file(folder / name) + smpl_chunk(start, end - 1);
    folder.write(name, wav.replace(4, 4, u32(wav.size() - 8)));
  }

  /// The bank that the manual shows, with its audio.
  void write_example_bank() const {
    folder.write("game.toml", read_file(kSourceDir / "tests/events/game.toml"));
    write_clip("audio/shot.wav", noise(0.1f, 12'000));
    write_clip("audio/theme.wav", sine(440, 0.25, 4410, 44'100), 44'100);
  }

  const ScratchDir folder;

 private:
  const std::filesystem::path home_ = std::filesystem::current_path();
};

/// A file's text, and the whole error that it must get.
struct BadFile {
  const char* text;
  const char* error;
};

/// The table under each list's heading on a page of docs/ must have a row for each key, and no
/// other.
inline void expect_manual_lists(const std::string& page,
                                const std::vector<events::KeyList>& lists) {
  for (events::KeyList list : lists) {
    std::istringstream manual(read_file(kSourceDir / "docs" / page));
    std::vector<std::string> listed;
    bool is_inside = false;
    for (std::string line; std::getline(manual, line);) {
      if (line.starts_with("##")) is_inside = line.ends_with("# " + std::string(list.table));
      if (is_inside && line.starts_with("| `"))
        listed.push_back(line.substr(3, line.find('`', 3) - 3));
    }
    std::sort(listed.begin(), listed.end());
    std::sort(list.names.begin(), list.names.end());
    EXPECT_EQ(listed, std::vector<std::string>(list.names.begin(), list.names.end())) << list.table;
  }
}

}  // namespace throng::test
