#pragma once

#include "tests/core/rig.hpp"
#include "tests/events/bank_folder.hpp"

#include <throng/director.hpp>

#include <stdexcept>

namespace throng::test {

/// A director on a plain mixer. Beside those of `InBankFolder`, the folder holds stereo files of
/// one second:
///   a.wav, b.wav, c.wav   steady at 0.1, 0.2 and 0.4
///   ramp.wav              from 0 to 1, so that a sample tells the time in the file
///   hum.wav               100 Hz at 0.5
class Directed : public InBankFolder {
 protected:
  Directed() {
    write_steady("a.wav", 0.1f);
    write_steady("b.wav", 0.2f);
    write_steady("c.wav", 0.4f);
    Samples ramp(kRate);
    for (std::size_t i = 0; i < ramp.size(); ++i) ramp[i] = static_cast<float>(i) / kRate;
    write_stereo("ramp.wav", ramp);
    write_stereo("hum.wav", sine(100, 0.5, kRate));
  }

  void write_stereo(const std::filesystem::path& name, const Samples& samples) {
    write_clip(name, interleave(samples, samples), kRate, 2);
    touch(name);
  }
  void write_steady(const std::filesystem::path& name, float level) {
    write_stereo(name, Samples(kRate, level));
  }
  void write_bank(const std::string& text, const std::filesystem::path& name = "bank.toml") {
    folder.write(name, text);
    touch(name);
  }

  BankId load(const std::string& text, const std::filesystem::path& name = "bank.toml",
              const BankOptions& options = {}) {
    write_bank(text, name);
    const Result<BankId> bank = director.load(name, options);
    if (!bank) throw std::runtime_error(bank.error().message);
    return *bank;
  }

  void edit(const std::string& text, const std::filesystem::path& name = "bank.toml") {
    write_bank(text, name);
    if (const auto done = director.reload(); !done) throw std::runtime_error(done.error().message);
  }

  /// The bank that the manual shows, as game.toml, with its audio.
  void write_manuals_bank() {
    write_bank(read_file(kSourceDir / "tests/director/game.toml"), "game.toml");
    for (const char* name : {"click", "shot1", "shot2", "shot3", "rumble", "plasma", "engine"}) {
      write_steady(std::string("audio/") + name + ".wav", 0.1f);
    }
  }

  /// The left side 50 ms into a play, which then stops.
  float level_of(Voice voice) {
    const float level = mixer.left(10 * kTick)[2400];
    mixer.stop(voice);
    mixer.ticks(4);
    return level;
  }
  float level_of(std::string_view event, const PlayOptions& options = {}) {
    return level_of(director.post(event, options));
  }
  float level_of_sound(std::string_view sound, const PlayOptions& options = {}) {
    return level_of(mixer.play(mixer.find_sound(sound), options));
  }

  Fate last_fate() const { return director.trace().entries().back().fate; }

  Rig mixer;
  Director director{mixer};

 private:
  /// A file system's clock may not have moved since the last write.
  void touch(const std::filesystem::path& name) {
    std::filesystem::last_write_time(folder / name, written_ += 2s);
  }

  std::filesystem::file_time_type written_ = std::filesystem::file_time_type::clock::now();
};

inline constexpr float kClose = 1e-3f;
/// Sounds for `a.wav`, `b.wav` and `c.wav`, and for `ramp.wav`.
inline const std::string kSounds =
    "sound.a.file = 'a.wav'\nsound.b.file = 'b.wav'\nsound.c.file = 'c.wav'\n"
    "sound.ramp.file = 'ramp.wav'\n";

}  // namespace throng::test
