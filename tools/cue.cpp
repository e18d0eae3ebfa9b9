#include "tools/cue.hpp"

#include "events/event_keys.hpp"
#include "events/wording.hpp"

#include <throng/ranges.hpp>

#include <algorithm>
#include <array>
#include <span>

namespace throng::tools {
namespace {

using events::Field;

/// A bit for each `Subject`.
using Subjects = unsigned;
constexpr Subjects bit_of(Subject subject) { return 1u << static_cast<unsigned>(subject); }
constexpr Subjects kVoice = bit_of(Subject::voice);
constexpr Subjects kBus = bit_of(Subject::bus);
constexpr Subjects kEmitter = bit_of(Subject::emitter);
constexpr Subjects kListener = bit_of(Subject::listener);
constexpr Subjects kSnapshot = bit_of(Subject::snapshot);
constexpr Subjects kAny = kVoice | kBus | kEmitter | kListener | kSnapshot;

struct CueKey {
  std::string_view name;
  void (*read)(const Field& field, Cue& cue);
  /// What the cue may name if it has this key.
  Subjects subjects = kAny;
};

constexpr Range<double> kTimeRange{0, kMaxSceneSeconds};
constexpr Range<int> kRepeatRange{1, kMaxSteps};

void read_target(const Field& field, Cue& cue) { field.read(cue.target); }
void read_playhead(const Field& field, Cue& cue) { field.read(cue.playhead, kTimeRange); }
void keep_effect_changes(const Field& field, Cue& cue) {
  cue.effect_changes.push_back(field.node());
}

static_assert(events::kMaxTags <= kMaxMusicTags);
void read_tags(const Field& field, Cue& cue) { cue.tag_names = read_tag_list(field); }

void read_music(const Field& field, Cue& cue) {
  const auto* flag = field.node().as<bool>();
  if (flag != nullptr && !*flag) return;
  if (field.node().as<std::string>() != nullptr) return read_target(field, cue);
  field.reject("use a track or sound in quotes, or false to stop the music");
}

void read_dialogue_call(const Field& field, Cue& cue) {
  constexpr std::array<std::string_view, 6> kNames{"advance", "skip", "pause",
                                                   "resume",  "stop", "stop_all"};
  constexpr std::array<DialogueCall, kNames.size()> kCalls{&Dialogue::advance, &Dialogue::skip,
                                                           &Dialogue::pause,   &Dialogue::resume,
                                                           &Dialogue::stop,    &Dialogue::stop_all};
  if (const auto index = field.choice(kNames)) cue.dialogue_call = kCalls[*index];
}

constexpr CueKey kAt{"at", [](auto& f, auto& c) { f.read(c.at, kTimeRange); }};
constexpr CueKey kFade{"fade", [](auto& f, auto& c) { f.read(c.fade, kDurationSecondsRange); }};
constexpr CueKey kVolumeDb{
    "volume_db", [](auto& f, auto& c) { f.read(c.volume_db, kVolumeDbRange); }, kVoice | kBus};
constexpr CueKey kPitch{"pitch", [](auto& f, auto& c) { f.read(c.pitch, kPitchRange); },
                        kVoice | kBus};
constexpr CueKey kPan{"pan", [](auto& f, auto& c) { f.read(c.pan, kPanRange); }, kVoice};
constexpr CueKey kPosition{"position", kIntoPose<read_position>, kVoice | kEmitter | kListener};
constexpr CueKey kOcclusion{"occlusion", kIntoPose<read_occlusion>, kVoice | kEmitter};
constexpr CueKey kLowpass{"lowpass_hz",
                          [](auto& f, auto& c) { f.read(c.lowpass_hz, kCutoffRange); }, kVoice};
constexpr CueKey kHighpass{"highpass_hz",
                           [](auto& f, auto& c) { f.read(c.highpass_hz, kCutoffRange); }, kVoice};
constexpr CueKey kSendDb{"send_db", [](auto& f, auto& c) { f.read(c.send_db, kVolumeDbRange); },
                         kVoice};

constexpr CueKey kOnEmitter{"emitter", [](auto& f, auto& c) { f.read(c.emitter); }};
constexpr CueKey kPriority{"priority",
                           [](auto& f, auto& c) { f.read(c.priority, kPriorityRange); }};
constexpr CueKey kRepeat{"repeat", [](auto& f, auto& c) { f.read(c.repeat, kRepeatRange); }};
constexpr CueKey kEvery{"every", [](auto& f, auto& c) { f.read(c.every, kTimeRange); }};
constexpr CueKey kSync{"sync", [](auto& f, auto& c) { events::read_sync(f, c.sync); }};

// The first key of each kind of cue is the one that tells the kind.
constexpr auto kPlayKeys = std::to_array<CueKey>({
    {"play", read_target, 0},
    kAt,
    {"tags", read_tags},
    {"as", [](auto& f, auto& c) { f.read(c.as); }},
    kVolumeDb,
    kPitch,
    kPan,
    kPosition,
    kOnEmitter,
    kOcclusion,
    kLowpass,
    kHighpass,
    kSendDb,
    kPriority,
    kFade,
    {"from", read_playhead},
    kRepeat,
    kEvery,
});
constexpr auto kPostKeys = [] {
  auto keys = kPlayKeys;
  keys.front().name = "post";
  return keys;
}();
constexpr CueKey kStopKeys[] = {
    {"stop", read_target, kVoice | kBus | kEmitter | kSnapshot}, kAt, kFade};
constexpr CueKey kPauseKeys[] = {{"pause", read_target, kVoice | kBus}, kAt, kFade};
constexpr CueKey kResumeKeys[] = {{"resume", read_target, kVoice | kBus}, kAt, kFade};
constexpr CueKey kReleaseKeys[] = {{"release", read_target, kVoice}, kAt};
constexpr CueKey kSeekKeys[] = {{"seek", read_target, kVoice}, kAt, {"to", read_playhead}};
constexpr CueKey kSetKeys[] = {
    {"set", read_target},
    kAt,
    kVolumeDb,
    kPitch,
    kPan,
    kPosition,
    {"direction", kIntoPose<read_facing>, kEmitter},
    kOcclusion,
    kLowpass,
    kHighpass,
    kSendDb,
    {"level", [](auto& f, auto& c) { f.read(c.level, kLevelRange); }, kBus},
    {"sends", [](auto& f, auto& c) { read_sends(f, c.sends); }, kBus},
    {"effects", keep_effect_changes, kBus},
    {"compressor", keep_effect_changes, kBus},
    {"forward", kIntoPose<read_facing>, kListener},
    {"up", kIntoPose<read_up>, kListener},
    {"half_width", kIntoPose<read_half_width>, kListener},
    {"amount", [](auto& f, auto& c) { f.read(c.amount, kLevelRange); }, kSnapshot},
    kFade,
};
constexpr CueKey kRemoveKeys[] = {{"remove", read_target, kEmitter | kListener}, kAt, kFade};
constexpr CueKey kSnapshotKeys[] = {{"snapshot", read_target, kSnapshot}, kAt, kFade};
constexpr CueKey kClearKeys[] = {{"clear", read_target, kBus}, kAt};
constexpr CueKey kMonoKeys[] = {{"mono", [](auto& f, auto& c) { f.read(c.mono); }, 0}, kAt};
constexpr CueKey kParameterKeys[] = {
    {"parameter", read_target, 0},
    kAt,
    {"value", [](auto& f, auto& c) { f.read(c.value, kGameParameterRange); }},
    kOnEmitter,
    kFade};
constexpr CueKey kMusicKeys[] = {{"music", read_music, 0}, kAt, kFade, kSync};
constexpr CueKey kMusicTagsKeys[] = {
    {"music_tags", read_tags, 0}, kAt, kFade, kSync, kRepeat, kEvery};
constexpr CueKey kSayKeys[] = {
    {"say", read_target, 0}, kAt, kOnEmitter, kPriority, {"expiry", [](auto& f, auto& c) {
                                                            f.read(c.expiry, kDurationSecondsRange);
                                                          }}};
constexpr CueKey kDialogueKeys[] = {{"dialogue", read_dialogue_call, 0}, kAt};

/// In the order of `Action`.
constexpr std::span<const CueKey> kKeysByAction[] = {
    kPlayKeys,      kStopKeys,   kPauseKeys,     kResumeKeys, kReleaseKeys, kSeekKeys,
    kSetKeys,       kRemoveKeys, kSnapshotKeys,  kClearKeys,  kMonoKeys,    kPostKeys,
    kParameterKeys, kMusicKeys,  kMusicTagsKeys, kSayKeys,    kDialogueKeys};

std::span<const CueKey> keys_of(Action action) {
  return kKeysByAction[static_cast<std::size_t>(action)];
}

std::vector<Action> actions_in(const events::Table& table) {
  std::vector<Action> actions;
  for (std::size_t i = 0; i < std::size(kKeysByAction); ++i) {
    if (table.find(kKeysByAction[i].front().name) != nullptr)
      actions.push_back(static_cast<Action>(i));
  }
  return actions;
}

/// A misspelt action is the likely reason, so unknown keys are reported in its place.
void report_no_action(const Field& cue, const events::Table& table) {
  std::vector<std::string_view> actions;
  std::vector<std::string_view> all_keys;
  for (const auto keys : kKeysByAction) {
    actions.push_back(keys.front().name);
    for (const CueKey& key : keys) all_keys.push_back(key.name);
  }
  const std::size_t before = cue.problems().count();
  for (const events::Node& node : table.entries) {
    if (std::ranges::find(all_keys, node.key) != all_keys.end()) continue;
    Field(node, cue.owner(), cue.problems()).reject_key(actions);
  }
  if (cue.problems().count() == before) {
    cue.report("it does nothing; add " + events::one_of(actions));
  }
}

std::optional<Cue> read_cue(const Field& field, const events::Table& table) {
  const std::vector<Action> actions = actions_in(table);
  if (actions.empty()) {
    report_no_action(field, table);
    return {};
  }
  if (actions.size() > 1) {
    field.report("it is both a " + title(actions[0]) + " and a " + title(actions[1]) +
                 "; start each with its own [[cue]]");
    return {};
  }

  Cue cue;
  cue.place = field.node().place;
  cue.action = actions.front();
  const std::size_t before = field.problems().count();
  read_table(field, title(cue.action), keys_of(cue.action), cue);
  const std::span<const CueKey> keys = keys_of(cue.action);
  bool sets_something = false;
  for (std::size_t i = 0; i < keys.size(); ++i) {
    if (table.find(keys[i].name) == nullptr) continue;
    cue.keys |= 1u << i;
    sets_something |= keys[i].subjects != kAny;
  }
  if (field.problems().count() > before) return cue;

  if (cue.action == Action::seek && !cue.playhead) {
    field.report("a seek needs a time in the clip; add to = SECONDS");
  }
  if (cue.action == Action::parameter && !cue.value) {
    field.report("a parameter needs a value; add value = NUMBER");
  }
  if (cue.action == Action::set && !sets_something) {
    field.report("it sets nothing; add a key such as volume_db, pitch or position");
  }
  return cue;
}

}  // namespace

void read_cues(const Field& field, std::vector<Cue>& cues) {
  const std::string remedy = "start each cue with [[cue]], in double brackets";
  const auto* list = field.node().as<events::List>();
  if (list == nullptr) return field.reject(remedy);
  cues.reserve(list->items.size());
  for (const events::Node& node : list->items) {
    const Field item(node, "cue", field.problems());
    const auto* table = node.as<events::Table>();
    if (table == nullptr) {
      item.reject(remedy);
    } else if (std::optional<Cue> cue = read_cue(item, *table)) {
      cues.push_back(std::move(*cue));
    }
  }
}

std::vector<events::KeyList> list_cue_keys() {
  std::vector<events::KeyList> lists;
  for (const auto keys : kKeysByAction) {
    // The manual lists only the first key of a post, whose others are those of a play.
    const std::size_t count = keys.data() == kPostKeys.data() ? 1 : keys.size();
    lists.push_back({keys.front().name, events::names_of(keys.first(count))});
  }
  return lists;
}

bool has_subject(Action action) { return keys_of(action).front().subjects != 0; }

bool acts_on(Action action, Subject subject) {
  return (keys_of(action).front().subjects & bit_of(subject)) != 0;
}

std::string misfit(const Cue& cue, Subject subject) {
  const std::span<const CueKey> keys = keys_of(cue.action);
  std::vector<std::string_view> fitting;
  std::vector<std::string_view> unfit;
  for (std::size_t i = 1; i < keys.size(); ++i) {
    if ((keys[i].subjects & bit_of(subject)) == 0) {
      if ((cue.keys >> i & 1) != 0) unfit.push_back(keys[i].name);
    } else if (keys[i].subjects != kAny) {
      fitting.push_back(keys[i].name);
    }
  }
  return unfit.empty() ? ""
                       : "has no " + events::one_of(unfit) + "; use " + events::one_of(fitting);
}

std::string title(Action action) { return std::string(keys_of(action).front().name) + " cue"; }

}  // namespace throng::tools
