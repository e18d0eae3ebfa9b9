#pragma once

#include <throng/audio_source.hpp>
#include <throng/decoder.hpp>
#include <throng/mixer.hpp>
#include <throng/result.hpp>

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace throng {

namespace events {
struct BankContents;
}

/// An event, and what its bank makes of it.
struct EventInfo {
  std::string name{};
  std::vector<std::string> tags{};
  /// Empty if it has none, or is switched off.
  std::string sound{};
  /// The tags of the assignment that gave it the sound, as `[gui, button]`. Empty if none did.
  std::string assignment{};
  /// An earlier assignment has as many of its tags.
  bool is_tied = false;
  bool is_switched_off = false;
  bool starts_loop = false;
  /// The event whose loop it stops, if any.
  std::string stops{};
  /// Where it is declared.
  std::filesystem::path file{};
  int line = 0;

  /// True if a post does nothing, and nobody has said that it should not.
  bool lacks_sound() const noexcept { return sound.empty() && stops.empty() && !is_switched_off; }
};

/// A bank file, checked and with its audio loaded. It is immutable and cheap to copy, and the game
/// may drop it once it has been added to a mixer or a director.
class Bank {
 public:
  /// `load_bank` and `BankLoader` make banks.
  explicit Bank(std::shared_ptr<const events::BankContents> contents);

  /// The file's `[mixer]`, with room for its buses.
  const MixerConfig& mixer_config() const noexcept;

  /// Afterwards `find_sound`, `find_group`, `find_bus` and `find_snapshot` know the bank's names. A
  /// bus that the mixer already has is adjusted: it keeps whatever the file does not set. On an
  /// error, such as no room for the buses, the mixer is as it was.
  /// Events need a `Director`.
  Result<void> add_to(Mixer& mixer) const;

  // Each list is in the order of the names.

  std::vector<EventInfo> events() const;
  std::vector<std::string> sounds() const;
  std::vector<std::string> parameters() const;
  /// Those of its events, assignments, layers and tracks.
  std::vector<std::string> tags() const;
  std::vector<std::string> load_groups() const;

 private:
  friend class Director;

  std::shared_ptr<const events::BankContents> contents_;
};

struct BankOptions {
  /// For a bank in a pack file: gives the bank itself, and each file that it names. A path starts
  /// as the bank's does, with "." and ".." resolved, and is asked for once. One that the pack lacks
  /// gets a source that fails to open. None: the files are on disk.
  std::function<AudioSource(const std::filesystem::path&)> find_file{};
  /// The game's own formats. They are asked before ours.
  Codecs codecs{};
  /// How many files are decoded at once. 0 is one for each core.
  int max_threads = 0;
  /// The load groups whose sounds are loaded, beside the sounds that are in none. None: all.
  std::optional<std::vector<std::string>> load_groups{};
};

/// The error lists every problem in the file and its audio, one to a line, in file order.
Result<Bank> load_bank(const std::filesystem::path& file, const BankOptions& options = {});

/// `load_bank` in the background. Any thread may call it.
class BankLoader {
 public:
  /// Returns at once, before any file is touched.
  explicit BankLoader(std::filesystem::path file, BankOptions options = {});
  /// Abandons what is not done. It waits only for the blocks that are being read, and the clips
  /// that are being converted.
  ~BankLoader();
  BankLoader(const BankLoader&) = delete;
  BankLoader& operator=(const BankLoader&) = delete;

  /// From 0 to 1. It never falls, moves within a long file too, and is 1 only with a result.
  double progress() const;
  /// Null until it is done. A result lives as long as the loader; copy the bank to keep it.
  const Result<Bank>* result() const;
  const Result<Bank>& wait() const;

 private:
  struct Work;
  std::unique_ptr<Work> work_;
};

}  // namespace throng
