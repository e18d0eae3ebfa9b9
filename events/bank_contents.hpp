#pragma once

#include "events/bank_draft.hpp"
#include "events/bus_tree.hpp"
#include "events/load_context.hpp"
#include "events/loaded_sound.hpp"

#include <throng/mixer.hpp>

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace throng::events {

inline constexpr std::size_t kNoIndex = static_cast<std::size_t>(-1);

/// An event with its assignment worked in.
struct LoadedEvent {
  std::string name;
  /// `silent`, `overrides` and `fade_in` are the assignment's where the event has none.
  EventDraft draft;
  /// In `BankContents::sounds`. None if it is silent.
  std::size_t sound = kNoIndex;
  /// In `BankContents::assignments`.
  std::size_t assignment = kNoIndex;
  bool is_tied = false;
  bool loops = false;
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

  /// By the hash of their names, the places in `sounds`.
  std::unordered_multimap<std::uint64_t, std::size_t> sound_index;
  /// In the order of their names, as `sounds` are.
  std::vector<LoadedEvent> events;
  /// The tags of each, as `[gui, button]`.
  std::vector<std::string> assignments;
  std::vector<std::string> parameters;
  /// Those of the layers, assignments and music.
  std::vector<std::string> tags;
  MusicDraft music;
  SpeechDraft speech;

  // For loading more of it, or all of it again.
  BankOptions options;
  /// The working directory when it was first loaded.
  std::filesystem::path folder;
  /// What `Place::file` counts.
  std::vector<std::filesystem::path> text_files;
  std::vector<FileStamp> stamps;
};

using SharedContents = std::shared_ptr<const BankContents>;

/// Adds a sound that has only its name.
LoadedSound& declare_sound(BankContents& bank, const std::string& name);
/// `kNoIndex` if the bank has no such sound.
std::size_t sound_number(const BankContents& bank, std::string_view name);

/// See `load_bank`.
Result<SharedContents> load_contents(const std::filesystem::path& file, LoadContext& context);
/// A copy of `context.previous` with the load groups of `context.options`. Only audio is read: that
/// of new groups, and with `rereads` each file that has changed.
Result<SharedContents> load_audio_again(LoadContext& context, bool rereads);

/// Adds the standard buses to the draft, looks up its names and loads its audio. The result is
/// whole only if `problems` is empty afterwards. Of its events, the draft keeps only the names.
BankContents complete_bank(BankDraft& draft, LoadContext& context, Problems& problems);

/// See `Bank::add_to`.
Result<void> add_bank(const BankContents& bank, Mixer& mixer);
/// Puts some buses and snapshots of a bank into a mixer: all of them, or none.
Result<ByName<Snapshot>> add_mix(const std::filesystem::path& file, BusChanges& changes,
                                 const BusList& buses, const ByName<SnapshotDraft>& snapshots,
                                 Mixer& mixer);

}  // namespace throng::events
