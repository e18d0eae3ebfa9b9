#pragma once

#include "events/bank_draft.hpp"
#include "events/bus_tree.hpp"
#include "events/load_context.hpp"

#include <throng/mixer.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace throng::events {

struct LoadedSound {
  Clip clip;
  /// Without `bus`, `group` and `sends`, which only a mixer can give.
  SoundSettings settings;
  std::string bus = "sfx";
  /// Empty for none.
  std::string group;
  Sends sends;
};

/// A bank whose names have all been found and whose audio is loaded.
struct BankContents {
  std::filesystem::path file;
  MixerConfig config;
  BusList buses;
  std::vector<GroupSettings> groups;
  std::vector<LoadedSound> sounds;
  ByName<SnapshotDraft> snapshots;
  std::vector<std::filesystem::path> audio_files;
};

/// Adds the standard buses to the draft, looks up its names and loads its audio. The result is
/// whole only if `problems` is empty afterwards.
BankContents complete_bank(BankDraft& draft, LoadContext& context, Problems& problems);

/// See `Bank::add_to`.
Result<void> add_bank(const BankContents& bank, Mixer& mixer);

}  // namespace throng::events
