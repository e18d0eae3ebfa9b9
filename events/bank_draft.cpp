#include "events/bank_draft.hpp"

#include "events/wording.hpp"

#include <throng/mixer.hpp>
#include <throng/ranges.hpp>

namespace throng::events {
namespace {

constexpr std::int64_t kFormat = 1;
constexpr int kTickMultiple = 32;
constexpr Range<std::int64_t> kLoopPointRange{0, kStreamFramesRange.max};
constexpr Range<double> kClipTimeRange{0, 86'400};

void require_exactly(const Field& field, std::int64_t only, const std::string& remedy) {
  const auto* integer = field.node().as<std::int64_t>();
  const auto* number = field.node().as<double>();
  const bool matches = (integer != nullptr && *integer == only) ||
                       (number != nullptr && *number == static_cast<double>(only));
  if (!matches) field.reject(remedy);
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
    {"channels", [](auto& f, auto&) { require_exactly(f, 2, "the mixer is stereo, so use 2"); }},
    {"max_voices", [](auto& f, auto& m) { f.read(m.max_voices, kVoiceCountRange); }},
    {"max_tracked", [](auto& f, auto& m) { f.read(m.max_tracked, kVoiceCountRange); }},
    {"max_streams", [](auto& f, auto& m) { f.read(m.config.max_streams, kStreamCountRange); }},
    {"limiter", [](auto& f, auto& m) { f.read(m.config.limiter); }},
    {"tick_frames", read_tick_frames},
};

constexpr Key<CompressorSettings> kCompressorKeys[] = {
    {"threshold_db", [](auto& f, auto& c) { f.read(c.threshold_db, kThresholdDbRange); }},
    {"ratio", [](auto& f, auto& c) { f.read(c.ratio, kRatioRange); }},
    {"knee_db", [](auto& f, auto& c) { f.read(c.knee_db, kKneeDbRange); }},
    {"attack_ms", [](auto& f, auto& c) { f.read_milliseconds(c.attack, kCompressorSecondsRange); }},
    {"release_ms",
     [](auto& f, auto& c) { f.read_milliseconds(c.release, kCompressorSecondsRange); }},
    {"makeup_db", [](auto& f, auto& c) { f.read(c.makeup_db, kMakeupDbRange); }},
};

void read_compressor(const Field& field, BusDraft& bus) {
  if (const auto* is_on = field.node().as<bool>()) {
    bus.has_compressor = *is_on;
  } else if (field.node().as<Table>() != nullptr) {
    bus.has_compressor = true;
    read_table(field, std::string(field.owner()) + ": compressor", kCompressorKeys, bus.compressor);
  } else {
    field.reject("use true, false or a table such as { threshold_db = -20, ratio = 4 }");
  }
}

constexpr Key<BusDraft> kBusKeys[] = {
    {"parent", [](auto& f, auto& b) { f.read(b.parent); }},
    {"volume_db", [](auto& f, auto& b) { f.read(b.volume_db, kVolumeDbRange); }},
    {"priority", [](auto& f, auto& b) { f.read(b.priority, kPriorityRange); }},
    {"max_instances", [](auto& f, auto& b) { f.read(b.max_instances, kVoiceCountRange); }},
    {"when_full", [](auto& f, auto& b) { b.when_full = f.rule(); }},
    {"compressor", read_compressor},
};

template <class Draft>
constexpr Key<Draft> kMaxInstances{
    "max_instances", [](auto& f, auto& d) { f.read(d.settings.max_instances, kVoiceCountRange); }};

template <class Draft>
constexpr Key<Draft> kWhenFull{"when_full", [](auto& f, auto& d) {
                                 if (const auto rule = f.rule()) d.settings.when_full = *rule;
                               }};

constexpr Key<GroupDraft> kGroupKeys[] = {kMaxInstances<GroupDraft>, kWhenFull<GroupDraft>};

void read_file(const Field& field, SoundDraft& sound) {
  sound.names_a_file = true;
  field.read(sound.file);
}

void read_stack_db(const Field& field, SoundDraft& sound) {
  const auto* is_on = field.node().as<bool>();
  if (is_on == nullptr) return field.read(sound.settings.stack_db, kStackDbRange);
  if (*is_on) return field.reject("use a number of decibels, or false");
  sound.settings.stack_db.reset();
}

constexpr Key<SoundDraft> kSoundKeys[] = {
    {"file", read_file},
    {"stream", [](auto& f, auto& s) { f.read(s.stream); }},
    {"mono", [](auto& f, auto& s) { f.read(s.mono); }},
    {"bus", [](auto& f, auto& s) { f.read(s.bus); }},
    {"group", [](auto& f, auto& s) { f.read(s.group); }},
    {"volume_db", [](auto& f, auto& s) { f.read(s.settings.volume_db, kVolumeDbRange); }},
    {"pitch", [](auto& f, auto& s) { f.read(s.settings.pitch, kPitchRange); }},
    {"pitch_spread", [](auto& f, auto& s) { f.read(s.settings.pitch_spread, kPitchSpreadRange); }},
    {"priority", [](auto& f, auto& s) { f.read(s.settings.priority, kPriorityRange); }},
    kMaxInstances<SoundDraft>,
    kWhenFull<SoundDraft>,
    {"cooldown_ms",
     [](auto& f, auto& s) { f.read_milliseconds(s.settings.cooldown, kDurationSecondsRange); }},
    {"stack_db", read_stack_db},
    {"start", [](auto& f, auto& s) { f.read(s.start, kClipTimeRange); }},
    {"end", [](auto& f, auto& s) { f.read(s.end, kClipTimeRange); }},
    {"loop", [](auto& f, auto& s) { f.read(s.settings.loop); }},
    {"loop_start", [](auto& f, auto& s) { f.read(s.loop_start, kLoopPointRange); }},
    {"loop_end", [](auto& f, auto& s) { f.read(s.loop_end, kLoopPointRange); }},
    {"ignore_pause", [](auto& f, auto& s) { f.read(s.settings.ignore_pause); }},
    {"max_sample_rate", [](auto& f, auto& s) { f.read(s.max_sample_rate, kClipRateRange); }},
};

/// Reads every `[kind.NAME]`, where `kind` is the field's key.
template <class Keys, class Draft>
void read_named_tables(const Field& field, const Keys& keys, ByName<Draft>& drafts) {
  const std::string& kind = field.node().key;
  const std::string remedy = "put the keys of each " + kind + " under [" + kind + ".NAME]";
  const Table* table = field.node().as<Table>();
  if (table == nullptr) return field.reject(remedy);
  for (const Node& node : table->entries) {
    const Field entry(node, kind, field.problems());
    if (node.as<Table>() == nullptr) {
      entry.reject(remedy);
    } else if (node.key.empty()) {
      entry.report("the name is empty; " + remedy);
    } else {
      Draft& draft = drafts[node.key];
      draft.place = node.place;
      read_table(entry, title(kind, node.key), keys, draft);
    }
  }
}

constexpr Key<BankDraft> kBankKeys[] = {
    {"format",
     [](auto& f, auto&) { require_exactly(f, kFormat, "this version of Throng reads format 1"); }},
    {"mixer", [](auto& f, auto& bank) { read_table(f, "mixer", kMixerKeys, bank.mixer); }},
    {"bus", [](auto& f, auto& bank) { read_named_tables(f, kBusKeys, bank.buses); }},
    {"group", [](auto& f, auto& bank) { read_named_tables(f, kGroupKeys, bank.groups); }},
    {"sound", [](auto& f, auto& bank) { read_named_tables(f, kSoundKeys, bank.sounds); }},
};

}  // namespace

std::span<const Key<BankDraft>> bank_keys() { return kBankKeys; }

std::vector<KeyList> list_bank_keys() {
  return {{"Bank", names_of(kBankKeys)},   {"Mixer", names_of(kMixerKeys)},
          {"Bus", names_of(kBusKeys)},     {"Compressor", names_of(kCompressorKeys)},
          {"Group", names_of(kGroupKeys)}, {"Sound", names_of(kSoundKeys)}};
}

bool read_bank_file(const std::filesystem::path& file, const AudioSource& source, BankDraft& draft,
                    Problems& problems, std::optional<Place> named_at) {
  const std::optional<Node> root = read_document(file, source, problems, named_at);
  if (root) read_table(Field(*root, {}, problems), {}, kBankKeys, draft);
  return root.has_value();
}

std::string title(std::string_view kind, std::string_view name) {
  return std::string(kind) + ' ' + in_quotes(name);
}

}  // namespace throng::events
