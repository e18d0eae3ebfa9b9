#include "events/sound_keys.hpp"

#include "events/keys.hpp"
#include "events/layer_keys.hpp"
#include "events/wording.hpp"

#include <utility>

namespace throng::events {
namespace {

constexpr Range<std::int64_t> kLoopPointRange{0, kStreamFramesRange.max};

/// Makes way for `file`, `files` or `layers`. A scene's replaces that of the bank which it takes
/// in.
void begin_making(const Field& field, SoundDraft& sound) {
  const Node& node = field.node();
  if (sound.made_of && sound.made_of->place.file == node.place.file) {
    field.report("it has both " + sound.made_of->value + " and " + node.key + "; use one");
  }
  sound.made_of = {node.key, node.place};
  sound.audio.files.clear();
  sound.layers.clear();
}

void add_file(const Field& field, SoundDraft& sound) {
  std::optional<Located<std::filesystem::path>> file;
  field.read(file);
  if (file) sound.audio.files.push_back(std::move(*file));
}

void read_file(const Field& field, SoundDraft& sound) {
  begin_making(field, sound);
  if (field.node().as<List>() != nullptr) return field.reject("use files for several");
  add_file(field, sound);
}

void read_files(const Field& field, SoundDraft& sound) {
  begin_making(field, sound);
  const auto* list = field.node().as<List>();
  if (list == nullptr || list->items.empty()) {
    return field.reject(R"(use a list of paths, such as ["a.wav", "b.wav"])");
  }
  if (std::ssize(list->items) > kMaxVariations) {
    return field.report("it has " + counted(list->items.size(), "file") + "; use at most " +
                        to_text(kMaxVariations));
  }
  const std::string owner = std::string(field.owner()) + ": one of its files";
  for (const Node& item : list->items) add_file(Field(item, owner, field.problems()), sound);
}

void read_sound_layers(const Field& field, SoundDraft& sound) {
  begin_making(field, sound);
  sound.layers = read_layers(field);
}

/// Only `throng scan` uses its value.
void check_hash(const Field& field, SoundDraft& /*sound*/) {
  const auto is_text = [](const Node& node) { return node.as<std::string>() != nullptr; };
  const auto* list = field.node().as<List>();
  if (list != nullptr ? !std::ranges::all_of(list->items, is_text) : !is_text(field.node())) {
    field.reject("remove it, and throng scan writes it again");
  }
}

void read_stack_db(const Field& field, SoundDraft& sound) {
  const auto* is_on = field.node().as<bool>();
  if (is_on == nullptr) return field.read(sound.settings.stack_db, kStackDbRange);
  if (*is_on) return field.reject("use a number of decibels, or false");
  sound.settings.stack_db.reset();
}

void read_curve(const Field& field, const List& points, SpaceSettings& space) {
  const std::string owner = std::string(field.owner()) + ": a point of falloff";
  if (points.items.size() > kMaxPoints) {
    return field.reject("use at most " + counted(kMaxPoints, "point"));
  }
  std::vector<CurvePoint> curve;
  for (const Node& node : points.items) {
    const Field point(node, owner, field.problems());
    const auto pair =
        point.numbers(2, 2, kRadiusRange, "use [distance, gain], as in [[1, 1], [50, 0]]");
    if (!pair) return;
    if (!kLevelRange.contains(pair->back())) return point.reject("use a gain from 0 to 1");
    if (!curve.empty() && pair->front() <= curve.back().distance) {
      return point.reject("use a distance beyond that of the point before");
    }
    curve.push_back({pair->front(), pair->back()});
  }
  space.falloff = Falloff::custom;
  space.curve = std::move(curve);
}

void read_falloff(const Field& field, SoundDraft& sound) {
  const auto* name = field.node().as<std::string>();
  const auto* points = field.node().as<List>();
  SpaceSettings& space = sound.settings.space;
  if (points != nullptr && !points->items.empty()) return read_curve(field, *points, space);
  if (name == nullptr || (*name != "inverse" && *name != "linear")) {
    return field.reject(R"(use "inverse", "linear" or points such as [[1, 1], [50, 0]])");
  }
  space.falloff = *name == "linear" ? Falloff::linear : Falloff::inverse;
  space.curve.clear();
}

constexpr Key<Cone> kConeKeys[] = {
    {"inner_angle", [](auto& f, auto& c) { f.read(c.inner_angle, kConeAngleRange); }},
    {"outer_angle", [](auto& f, auto& c) { f.read(c.outer_angle, kConeAngleRange); }},
    {"outer_db", [](auto& f, auto& c) { f.read(c.outer_db, kAttenuationDbRange); }},
};

void read_cone(const Field& field, SoundDraft& sound) {
  Cone& cone = sound.settings.space.cone;
  const std::size_t before = field.problems().count();
  constexpr float kNotGiven = -1;
  const float earlier = std::exchange(cone.inner_angle, kNotGiven);
  read_table(field, std::string(field.owner()) + ": cone", kConeKeys, cone);
  if (cone.inner_angle == kNotGiven) cone.inner_angle = std::min(earlier, cone.outer_angle);
  if (field.problems().count() == before && cone.inner_angle > cone.outer_angle) {
    field.report("cone: inner_angle is " + to_text(cone.inner_angle) +
                 "; use at most outer_angle, which is " + to_text(cone.outer_angle));
  }
}

constexpr Key<SoundDraft> kSoundKeys[] = {
    {"file", read_file},
    {"files", read_files},
    {"layers", read_sound_layers},
    {"hash", check_hash},
    {"load_group", [](auto& f, auto& s) { f.read(s.load_group); }},
    {"stream", [](auto& f, auto& s) { f.read(s.audio.stream); }},
    {"mono", [](auto& f, auto& s) { f.read(s.audio.mono); }},
    {"bus", [](auto& f, auto& s) { f.read(s.bus); }},
    {"group", [](auto& f, auto& s) { f.read(s.group); }},
    {"volume_db", [](auto& f, auto& s) { f.read(s.settings.volume_db, kVolumeDbRange); }},
    {"volume_spread_db",
     [](auto& f, auto& s) { f.read(s.settings.volume_spread_db, kVolumeSpreadDbRange); }},
    {"pitch", [](auto& f, auto& s) { f.read(s.settings.pitch, kPitchRange); }},
    {"pitch_spread", [](auto& f, auto& s) { f.read(s.settings.pitch_spread, kPitchSpreadRange); }},
    {"curves", [](auto& f, auto& s) { s.curves = read_curves(f); }},
    {"priority", [](auto& f, auto& s) { f.read(s.settings.priority, kPriorityRange); }},
    kMaxInstances<SoundDraft>,
    {"max_per_emitter",
     [](auto& f, auto& s) { f.read(s.settings.max_per_emitter, kVoiceCountRange); }},
    kWhenFull<SoundDraft>,
    {"cooldown_ms",
     [](auto& f, auto& s) { f.read_milliseconds(s.settings.cooldown, kDurationSecondsRange); }},
    {"cooldown_per_emitter", [](auto& f, auto& s) { f.read(s.settings.cooldown_per_emitter); }},
    {"cooldown_radius", [](auto& f, auto& s) { f.read(s.settings.cooldown_radius, kRadiusRange); }},
    {"stack_db", read_stack_db},
    {"start", [](auto& f, auto& s) { f.read(s.audio.start, kClipTimeRange); }},
    {"end", [](auto& f, auto& s) { f.read(s.audio.end, kClipTimeRange); }},
    {"loop", [](auto& f, auto& s) { f.read(s.audio.loop); }},
    {"loop_start", [](auto& f, auto& s) { f.read(s.audio.loop_start, kLoopPointRange); }},
    {"loop_end", [](auto& f, auto& s) { f.read(s.audio.loop_end, kLoopPointRange); }},
    {"ignore_pause", [](auto& f, auto& s) { f.read(s.settings.ignore_pause); }},
    {"max_sample_rate", [](auto& f, auto& s) { f.read(s.audio.max_sample_rate, kClipRateRange); }},
    {"lowpass_hz", [](auto& f, auto& s) { f.read(s.lowpass_hz, kCutoffRange); }},
    {"highpass_hz", [](auto& f, auto& s) { f.read(s.highpass_hz, kCutoffRange); }},
    {"sends", [](auto& f, auto& s) { read_sends(f, s.sends); }},
    {"min_distance", [](auto& f, auto& s) { f.read(s.min_distance, kDistanceRange); }},
    {"max_distance", [](auto& f, auto& s) { f.read(s.max_distance, kDistanceRange); }},
    {"falloff", read_falloff},
    {"cone", read_cone},
    {"doppler", [](auto& f, auto& s) { f.read(s.settings.space.doppler, kDopplerRange); }},
    {"far_lowpass_hz", [](auto& f, auto& s) { f.read(s.far_lowpass_hz, kCutoffRange); }},
    {"occlusion_db",
     [](auto& f, auto& s) { f.read(s.settings.space.occlusion_db, kAttenuationDbRange); }},
    {"occlusion_lowpass_hz",
     [](auto& f, auto& s) { f.read(s.occlusion_lowpass_hz, kCutoffRange); }},
};

void complete_distances(const SoundDraft& sound, const std::string& owner, SpaceSettings& space,
                        Problems& problems) {
  if (sound.min_distance) space.min_distance = sound.min_distance->value;
  if (sound.max_distance) space.max_distance = sound.max_distance->value;
  if (space.max_distance > space.min_distance) return;
  problems.add((sound.max_distance ? sound.max_distance : sound.min_distance)->place,
               owner + ": max_distance is " + to_text(space.max_distance) +
                   (sound.max_distance ? "" : " by default") +
                   "; use more than min_distance, which is " + to_text(space.min_distance));
}

}  // namespace

void read_sounds(const Field& field, ByName<SoundDraft>& sounds) {
  read_named_tables(field, kSoundKeys, sounds);
  const Table* table = field.node().as<Table>();
  if (table == nullptr) return;
  for (const Node& node : table->entries) {
    const auto sound = sounds.find(node.key);
    const Table* keys = node.as<Table>();
    if (keys == nullptr || sound == sounds.end() || sound->second.layers.empty()) continue;
    for (const Node& key : keys->entries) sound->second.keys.push_back({key.key, key.place});
  }
}

std::vector<KeyList> list_sound_keys() {
  return {{"Sound", names_of(kSoundKeys)}, {"Cone", names_of(kConeKeys)}};
}

SoundSettings complete_settings(const SoundDraft& sound, const std::string& owner, int sample_rate,
                                Problems& problems) {
  SoundSettings settings = sound.settings;
  settings.loop = sound.audio.loop;
  complete_distances(sound, owner, settings.space, problems);
  const auto take = [&](std::string_view key, const std::optional<Located<float>>& hz,
                        float& target) {
    if (!hz) return;
    check_cutoff(*hz, owner, key, sample_rate, problems);
    target = hz->value;
  };
  take("lowpass_hz", sound.lowpass_hz, settings.lowpass_hz);
  take("highpass_hz", sound.highpass_hz, settings.highpass_hz);
  take("far_lowpass_hz", sound.far_lowpass_hz, settings.space.far_lowpass_hz);
  take("occlusion_lowpass_hz", sound.occlusion_lowpass_hz, settings.space.occlusion_lowpass_hz);
  return settings;
}

}  // namespace throng::events
