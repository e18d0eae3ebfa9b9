#include "tools/cue.hpp"

#include "events/wording.hpp"

#include <throng/ranges.hpp>

#include <algorithm>
#include <span>

namespace throng::tools {
namespace {

using events::Field;
using CueKey = events::Key<Cue>;

constexpr Range<double> kTimeRange{0, kMaxSceneSeconds};
constexpr Range<int> kRepeatRange{1, kMaxSteps};

void read_target(const Field& field, Cue& cue) { field.read(cue.target); }
void read_position(const Field& field, Cue& cue) { field.read(cue.position, kTimeRange); }

constexpr CueKey kAt{"at", [](auto& f, auto& c) { f.read(c.at, kTimeRange); }};
constexpr CueKey kFade{"fade", [](auto& f, auto& c) { f.read(c.fade, kDurationSecondsRange); }};
constexpr CueKey kVolumeDb{"volume_db",
                           [](auto& f, auto& c) { f.read(c.volume_db, kVolumeDbRange); }};
constexpr CueKey kPitch{"pitch", [](auto& f, auto& c) { f.read(c.pitch, kPitchRange); }};
constexpr CueKey kPan{"pan", [](auto& f, auto& c) { f.read(c.pan, kPanRange); }};

// The first key of each kind of cue is the one that tells the kind.
constexpr CueKey kPlayKeys[] = {
    {"play", read_target},
    kAt,
    {"as", [](auto& f, auto& c) { f.read(c.as); }},
    kVolumeDb,
    kPitch,
    kPan,
    {"priority", [](auto& f, auto& c) { f.read(c.priority, kPriorityRange); }},
    kFade,
    {"from", read_position},
    {"repeat", [](auto& f, auto& c) { f.read(c.repeat, kRepeatRange); }},
    {"every", [](auto& f, auto& c) { f.read(c.every, kTimeRange); }},
};
constexpr CueKey kStopKeys[] = {{"stop", read_target}, kAt, kFade};
constexpr CueKey kPauseKeys[] = {{"pause", read_target}, kAt, kFade};
constexpr CueKey kResumeKeys[] = {{"resume", read_target}, kAt, kFade};
constexpr CueKey kReleaseKeys[] = {{"release", read_target}, kAt};
constexpr CueKey kSeekKeys[] = {{"seek", read_target}, kAt, {"to", read_position}};
constexpr CueKey kSetKeys[] = {
    {"set", read_target},
    kAt,
    kVolumeDb,
    kPitch,
    kPan,
    {"level", [](auto& f, auto& c) { f.read(c.level, kLevelRange); }},
    kFade,
};

/// In the order of `Action`.
constexpr std::span<const CueKey> kKinds[] = {kPlayKeys,    kStopKeys, kPauseKeys, kResumeKeys,
                                              kReleaseKeys, kSeekKeys, kSetKeys};

std::span<const CueKey> keys_of(Action action) { return kKinds[static_cast<std::size_t>(action)]; }

std::vector<Action> actions_in(const events::Table& table) {
  std::vector<Action> actions;
  for (std::size_t i = 0; i < std::size(kKinds); ++i) {
    if (table.find(kKinds[i].front().name) != nullptr) actions.push_back(static_cast<Action>(i));
  }
  return actions;
}

/// A misspelt action is the likely reason, so unknown keys are reported in its place.
void report_no_action(const Field& cue, const events::Table& table) {
  std::vector<std::string_view> actions;
  std::vector<std::string_view> all_keys;
  for (const auto keys : kKinds) {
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
  if (field.problems().count() > before) return cue;

  if (cue.action == Action::seek && !cue.position) {
    field.report("a seek needs a time in the clip; add to = SECONDS");
  }
  if (cue.action == Action::set && !cue.volume_db && !cue.pitch && !cue.pan && !cue.level) {
    field.report("it sets nothing; add volume_db, pitch, pan or level");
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
  for (const auto keys : kKinds) lists.push_back({keys.front().name, events::names_of(keys)});
  return lists;
}

std::string title(Action action) { return std::string(keys_of(action).front().name) + " cue"; }

}  // namespace throng::tools
