#include "events/event_keys.hpp"

#include "events/keys.hpp"

#include <array>
#include <limits>

namespace throng::events {
namespace {

constexpr Range<float> kFadeRange{0, static_cast<float>(kDurationSecondsRange.max)};

/// The keys that events and assignments share, and then `more`.
template <class Draft, class... More>
constexpr auto playing_keys(More... more) {
  using K = Key<Draft>;
  return std::array{
      K{"tags", [](auto& f, auto& d) { d.tags = read_tag_list(f); }},
      K{"sound", [](auto& f, auto& d) { f.read(d.sound); }},
      K{"silent", [](auto& f, auto& d) { f.read(d.silent); }},
      K{"volume_db", [](auto& f, auto& d) { f.read(d.overrides.volume_db, kVolumeDbRange); }},
      K{"pitch", [](auto& f, auto& d) { f.read(d.overrides.pitch, kPitchRange); }},
      K{"loop", [](auto& f, auto& d) { f.read(d.overrides.loop.emplace()); }},
      K{"min_distance", [](auto& f, auto& d) { f.read(d.overrides.min_distance, kDistanceRange); }},
      K{"max_distance", [](auto& f, auto& d) { f.read(d.overrides.max_distance, kDistanceRange); }},
      K{"start", [](auto& f, auto& d) { f.read(d.overrides.start, kClipTimeRange); }},
      K{"end", [](auto& f, auto& d) { f.read(d.overrides.end, kClipTimeRange); }},
      K{"fade_in", [](auto& f, auto& d) { f.read(d.fade_in, kFadeRange); }},
      more...};
}

constexpr auto kAssignmentKeys = playing_keys<AssignmentDraft>();
constexpr auto kEventKeys = playing_keys<EventDraft>(
    Key<EventDraft>{"stop", [](auto& f, auto& e) { f.read(e.stop); }},
    Key<EventDraft>{"fade", [](auto& f, auto& e) { f.read(e.fade, kFadeRange); }},
    Key<EventDraft>{"release", [](auto& f, auto& e) { f.read(e.release); }});

}  // namespace

std::vector<std::string> read_tag_list(const Field& field) {
  const auto is_name = [](const Node& item) {
    return item.as<std::string>() != nullptr && !item.as<std::string>()->empty();
  };
  std::vector<std::string> tags;
  const auto* list = field.node().as<List>();
  if (list == nullptr || !std::ranges::all_of(list->items, is_name)) {
    field.reject(R"(use a list of names in quotes, such as ["gui", "button"])");
  } else if (list->items.size() > kMaxTags) {
    field.reject("use at most " + counted(kMaxTags, "tag"));
  } else {
    tags.reserve(list->items.size());
    for (const Node& item : list->items) {
      const std::string& tag = *item.as<std::string>();
      if (std::ranges::find(tags, tag) == tags.end()) tags.push_back(tag);
    }
  }
  return tags;
}

void read_events(const Field& field, ByName<EventDraft>& events) {
  read_named_tables(field, kEventKeys, events);
}

void read_assignments(const Field& field, std::vector<AssignmentDraft>& assignments) {
  const auto read_one = [&](const Field& item) {
    AssignmentDraft& assignment = assignments.emplace_back();
    assignment.place = item.node().place;
    const std::size_t before = field.problems().count();
    read_table(item, item.owner(), kAssignmentKeys, assignment);
    if (field.problems().count() > before) return;
    if (item.node().as<Table>()->find("tags") == nullptr) {
      item.report(R"(it has no tags; add tags = ["NAME"], or tags = [] for every event)");
    }
    if (!assignment.sound && !assignment.silent) {
      item.report(R"(it has no sound; add sound = "NAME", or silent = true)");
    }
  };
  for_each_table(field, "assign", std::numeric_limits<int>::max(),
                 R"({ tags = ["gui"], sound = "click" })", read_one);
}

std::vector<KeyList> list_event_keys() { return {{"Event", names_of(kEventKeys)}}; }

}  // namespace throng::events
