#include "events/bank_draft.hpp"

#include "events/bus_keys.hpp"
#include "events/effect_keys.hpp"
#include "events/event_keys.hpp"
#include "events/keys.hpp"
#include "events/layer_keys.hpp"
#include "events/snapshots.hpp"
#include "events/sound_keys.hpp"
#include "events/wording.hpp"

#include <throng/ranges.hpp>

namespace throng::events {
namespace {

constexpr std::int64_t kFormat = 1;
constexpr int kTickMultiple = 32;
constexpr int kHighestCutoffPercent = 45;

/// Also as 2.0, which is how some tools write a 2.
bool equals(const Field& field, std::int64_t value) {
  const auto* integer = field.node().as<std::int64_t>();
  const auto* number = field.node().as<double>();
  return (integer != nullptr && *integer == value) ||
         (number != nullptr && *number == static_cast<double>(value));
}

void read_channels(const Field& field, MixerDraft& mixer) {
  for (const int channels : {1, 2, 6, 8}) {
    if (!equals(field, channels)) continue;
    mixer.config.channels = channels;
    return;
  }
  field.reject("use 1 for mono, 2 for stereo, 6 for 5.1 or 8 for 7.1");
}

void read_tick_frames(const Field& field, MixerDraft& mixer) {
  const std::optional<int> frames = field.number(kTickFramesRange);
  if (!frames) return;
  if (*frames % kTickMultiple != 0) {
    return field.reject("use a multiple of " + to_text(kTickMultiple));
  }
  mixer.config.tick_frames = *frames;
}

constexpr Key<MixerDraft> kMixerKeys[] = {
    {"sample_rate", [](auto& f, auto& m) { f.read(m.config.sample_rate, kMixerRateRange); }},
    {"channels", read_channels},
    {"max_voices", [](auto& f, auto& m) { f.read(m.max_voices, kVoiceCountRange); }},
    {"max_tracked", [](auto& f, auto& m) { f.read(m.max_tracked, kVoiceCountRange); }},
    {"max_streams", [](auto& f, auto& m) { f.read(m.config.max_streams, kStreamCountRange); }},
    {"limiter", [](auto& f, auto& m) { f.read(m.config.limiter); }},
    {"tick_frames", read_tick_frames},
    {"units_per_metre",
     [](auto& f, auto& m) { f.read(m.config.units_per_metre, kUnitsPerMetreRange); }},
    {"speed_of_sound",
     [](auto& f, auto& m) { f.read(m.config.speed_of_sound, kSpeedOfSoundRange); }},
};

constexpr Key<GroupDraft> kGroupKeys[] = {kMaxInstances<GroupDraft>, kWhenFull<GroupDraft>};

constexpr Key<BankDraft> kBankKeys[] = {
    {"format", [](auto& f, auto&) { check_format(f); }},
    {"mixer", [](auto& f, auto& bank) { read_table(f, "mixer", kMixerKeys, bank.mixer); }},
    {"bus", [](auto& f, auto& bank) { read_buses(f, bank.buses); }},
    {"group", [](auto& f, auto& bank) { read_named_tables(f, kGroupKeys, bank.groups); }},
    {"sound", [](auto& f, auto& bank) { read_sounds(f, bank.sounds); }},
    {"parameter", [](auto& f, auto& bank) { read_parameters(f, bank.game_parameters); }},
    {"event", [](auto& f, auto& bank) { read_events(f, bank.events); }},
    {"assign", [](auto& f, auto& bank) { read_assignments(f, bank.assignments); }},
    {"music", [](auto& f, auto& bank) { read_music(f, bank.music); }},
    {"track", [](auto& f, auto& bank) { read_tracks(f, bank.music); }},
    {"music_tag", [](auto& f, auto& bank) { read_music_tags(f, bank.music); }},
    {"line", [](auto& f, auto& bank) { read_lines(f, bank.speech); }},
    {"dialogue", [](auto& f, auto& bank) { read_dialogues(f, bank.speech); }},
    {"snapshot", [](auto& f, auto& bank) { read_snapshots(f, bank.snapshots); }},
};

}  // namespace

std::span<const Key<BankDraft>> bank_keys() { return kBankKeys; }

std::vector<KeyList> list_bank_keys() {
  std::vector<KeyList> lists{{"Bank", names_of(kBankKeys)},
                             {"Mixer", names_of(kMixerKeys)},
                             {"Group", names_of(kGroupKeys)}};
  for (const auto& more :
       {list_bus_keys(), list_effect_keys(), list_sound_keys(), list_snapshot_keys()}) {
    lists.insert(lists.end(), more.begin(), more.end());
  }
  return lists;
}

bool read_bank_file(const std::filesystem::path& file, const AudioSource& source, BankDraft& draft,
                    Problems& problems, std::optional<Place> named_at) {
  const std::optional<Node> root = read_document(file, source, problems, named_at);
  if (root) read_table(Field(*root, {}, problems), {}, kBankKeys, draft);
  return root.has_value();
}

void check_format(const Field& field) {
  if (!equals(field, kFormat)) field.reject("this version of Throng reads format 1");
}

void read_sends(const Field& field, std::optional<Sends>& sends) {
  const Table* table = field.node().as<Table>();
  if (table == nullptr) return field.reject("use buses and decibels, such as { reverb = -6 }");
  if (std::ssize(table->entries) > kMaxSends) {
    return field.report("it has " + counted(table->entries.size(), "send") + "; use at most " +
                        to_text(kMaxSends));
  }
  const std::string owner = std::string(field.owner()) + ": sends";
  sends.emplace();
  for (const Node& node : table->entries) {
    if (const auto volume_db = Field(node, owner, field.problems()).number(kVolumeDbRange)) {
      sends->push_back({{node.key, node.place}, *volume_db});
    }
  }
}

void check_cutoff(const Located<float>& hz, std::string_view owner, std::string_view key,
                  int sample_rate, Problems& problems) {
  const int highest = sample_rate * kHighestCutoffPercent / 100;
  const bool is_off = key.ends_with("lowpass_hz") && hz.value >= kNoLowpass;
  if (is_off || hz.value <= static_cast<float>(highest)) return;
  problems.add(hz.place, std::string(owner) + ": " + std::string(key) + " is " + to_text(hz.value) +
                             "; use at most " + to_text(highest) + ", which is " +
                             to_text(kHighestCutoffPercent) + "% of the mixer's sample_rate");
}

std::string title(std::string_view kind, std::string_view name) {
  return std::string(kind) + ' ' + in_quotes(name);
}

}  // namespace throng::events
