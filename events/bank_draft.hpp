#pragma once

#include "events/field.hpp"

#include <throng/settings.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

// A bank as it is written: each value is checked, but names and files are not yet looked up.
// Reading a second file into a draft adjusts it key by key, which is how a scene takes in a bank.

namespace throng::events {

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

struct MixerDraft {
  MixerConfig config;
  std::optional<Located<int>> max_voices;
  std::optional<Located<int>> max_tracked;
};

/// Only what the file sets, since the rest stays as the mixer has it.
struct BusDraft {
  Place place;
  std::optional<Located<std::string>> parent;
  std::optional<float> volume_db;
  std::optional<int> priority;
  std::optional<int> max_instances;
  std::optional<WhenFull> when_full;
  std::optional<bool> has_compressor;
  CompressorSettings compressor;
};

struct GroupDraft {
  Place place;
  GroupSettings settings;
};

struct SoundDraft {
  Place place;
  SoundSettings settings;
  /// True even if the value of `file` was rejected.
  bool names_a_file = false;
  std::optional<Located<std::filesystem::path>> file;
  bool stream = false;
  bool mono = false;
  std::optional<Located<double>> start;
  std::optional<Located<double>> end;
  std::optional<Located<std::string>> bus;
  std::optional<Located<std::string>> group;
  std::optional<Located<std::int64_t>> loop_start;
  std::optional<Located<std::int64_t>> loop_end;
  std::optional<Located<int>> max_sample_rate;
};

struct BankDraft {
  MixerDraft mixer;
  ByName<BusDraft> buses;
  ByName<GroupDraft> groups;
  ByName<SoundDraft> sounds;
};

/// The keys at the top of a bank.
std::span<const Key<BankDraft>> bank_keys();
std::vector<KeyList> list_bank_keys();

/// False if the file could not be read or parsed at all. See `read_document` for the rest.
bool read_bank_file(const std::filesystem::path& file, const AudioSource& source, BankDraft& draft,
                    Problems& problems, std::optional<Place> named_at = {});

/// `sound "shot"`.
std::string title(std::string_view kind, std::string_view name);

/// Reports a name that no `[kind.NAME]` has.
template <class Draft>
void check_name(const Located<std::string>& name, const std::string& owner, const std::string& kind,
                const ByName<Draft>& known, Problems& problems) {
  if (known.contains(name.value)) return;
  const std::string remedy =
      suggest_name(problems, name.value, "declare it with [" + kind + ".NAME]", known);
  problems.add(name.place, owner + ": unknown " + title(kind, name.value) + "; " + remedy);
}

}  // namespace throng::events
