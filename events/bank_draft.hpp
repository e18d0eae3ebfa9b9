#pragma once

#include "events/dialogue/dialogue_draft.hpp"
#include "events/digest.hpp"
#include "events/event_draft.hpp"
#include "events/field.hpp"
#include "events/music/music_draft.hpp"

#include <throng/settings.hpp>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <utility>
#include <vector>

// A bank as it is written: each value is checked, but names and files are not yet looked up.
// Reading a second file into a draft adjusts it key by key, which is how a scene takes in a bank.

namespace throng::events {

template <class T>
using ByName = std::map<std::string, T, std::less<>>;

struct SendDraft {
  Located<std::string> bus;
  float volume_db = 0;
};
using Sends = std::vector<SendDraft>;

struct MixerDraft {
  MixerConfig config;
  std::optional<Located<int>> max_voices;
  std::optional<Located<int>> max_tracked;
};

struct EffectDraft {
  /// Always with a name.
  BusEffect effect;
  /// Where the frequency of each band of an EQ is written.
  std::vector<Place> band_places{};
};

struct DuckDraft {
  std::optional<Located<std::string>> by;
  Duck settings;
};

/// Only what the file sets, since the rest stays as the mixer has it.
struct BusDraft {
  Place place;
  Digest digest = 0;
  std::optional<Located<std::string>> parent;
  std::optional<float> volume_db;
  std::optional<int> priority;
  std::optional<int> max_instances;
  std::optional<WhenFull> when_full;
  std::optional<bool> has_compressor;
  CompressorSettings compressor;
  std::optional<Located<std::string>> side_chain;
  std::optional<float> pitch;
  std::optional<std::vector<EffectDraft>> effects;
  std::optional<Sends> sends;
  /// Each has its `by`.
  std::optional<std::vector<DuckDraft>> ducks;
};

/// The arguments of `Mixer::find_parameter`, but for the bus.
struct ParameterName {
  std::string effect;
  /// In the effect's own table.
  std::string_view key;
  int band = 0;
  auto operator<=>(const ParameterName&) const = default;
};
using ParameterValues = std::map<ParameterName, float>;

struct SnapshotBusDraft {
  Place place;
  SnapshotBus settings;
  /// As they are written. `complete_snapshots` turns them into `parameters`.
  std::vector<Node> effect_changes;
  ParameterValues parameters;
};

struct SnapshotDraft {
  Place place;
  Digest digest = 0;
  SnapshotSettings settings;
  ByName<SnapshotBusDraft> buses;
};

struct GroupDraft {
  Place place;
  GroupSettings settings;
};

struct ParameterDraft {
  Place place;
  float initial = 0;
};

struct CurveDraft {
  Located<std::string> parameter;
  CurveTarget target;
  std::vector<ParameterCurve::Point> points;
};

struct LayerDraft {
  std::optional<Located<std::string>> sound;
  std::vector<std::string> when;
  /// None, two or four, in rising order.
  std::vector<float> distance;
  Overrides overrides;
  std::vector<CurveDraft> curves;
};

/// All that it takes to load a sound's files.
struct AudioDraft {
  std::vector<Located<std::filesystem::path>> files;
  bool stream = false;
  bool mono = false;
  bool loop = false;
  std::optional<Located<double>> start;
  std::optional<Located<double>> end;
  std::optional<Located<std::int64_t>> loop_start;
  std::optional<Located<std::int64_t>> loop_end;
  std::optional<Located<int>> max_sample_rate;
};

struct SoundDraft {
  Place place;
  Digest digest = 0;
  SoundSettings settings;
  /// "file", "files" or "layers", even if its value was rejected.
  std::optional<Located<std::string>> made_of;
  AudioDraft audio;
  std::vector<LayerDraft> layers;
  /// The keys that a sound with layers sets, since only those replace its layers' own.
  std::vector<Located<std::string>> keys;
  std::vector<CurveDraft> curves;
  std::optional<Located<std::string>> bus;
  std::optional<Located<std::string>> group;
  std::optional<Located<std::string>> load_group;
  std::optional<Sends> sends;
  std::optional<Located<float>> min_distance;
  std::optional<Located<float>> max_distance;
  std::optional<Located<float>> lowpass_hz;
  std::optional<Located<float>> highpass_hz;
  std::optional<Located<float>> far_lowpass_hz;
  std::optional<Located<float>> occlusion_lowpass_hz;
};

struct BankDraft {
  MixerDraft mixer;
  ByName<BusDraft> buses;
  ByName<GroupDraft> groups;
  ByName<SoundDraft> sounds;
  ByName<SnapshotDraft> snapshots;
  ByName<ParameterDraft> game_parameters;
  ByName<EventDraft> events;
  std::vector<AssignmentDraft> assignments;
  MusicDraft music;
  SpeechDraft speech;
  /// Those that any snapshot or cue changes, with their buses.
  std::set<std::pair<std::string, ParameterName>> parameters;
};

/// The keys at the top of a bank.
std::span<const Key<BankDraft>> bank_keys();
std::vector<KeyList> list_bank_keys();

/// False if the file could not be read or parsed at all. See `read_document` for the rest.
bool read_bank_file(const std::filesystem::path& file, const AudioSource& source, BankDraft& draft,
                    Problems& problems, std::optional<Place> named_at = {});

/// Reports a `format` that this version does not read.
void check_format(const Field& field);

/// `{ reverb = -6, echo = -12 }`, which replaces any earlier sends.
void read_sends(const Field& field, std::optional<Sends>& sends);

/// Reports a filter too near the Nyquist frequency. A low-pass that is off may be beyond it.
void check_cutoff(const Located<float>& hz, std::string_view owner, std::string_view key,
                  int sample_rate, Problems& problems);

/// `sound "shot"`.
std::string title(std::string_view kind, std::string_view name);

/// Reports a name that no `[kind.NAME]` has, and then gives false.
template <class Draft>
bool check_name(const Located<std::string>& name, const std::string& owner, const std::string& kind,
                const ByName<Draft>& known, Problems& problems) {
  if (known.contains(name.value)) return true;
  const std::string remedy =
      suggest_name(problems, name.value, "declare it with [" + kind + ".NAME]", known);
  problems.add(name.place, owner + ": unknown " + title(kind, name.value) + "; " + remedy);
  return false;
}

}  // namespace throng::events
