#pragma once

#include "events/bank_draft.hpp"
#include "events/wording.hpp"

#include <throng/ranges.hpp>

#include <algorithm>
#include <span>
#include <string>

// Keys and forms that several kinds of table share.

namespace throng::events {

inline constexpr Range<double> kClipTimeRange{0, 86'400};
inline constexpr Range<float> kRadiusRange{0, kDistanceRange.max};
/// In a curve or a falloff.
inline constexpr std::size_t kMaxPoints = 256;

template <class Draft>
constexpr Key<Draft> kMaxInstances{
    "max_instances", [](auto& f, auto& d) { f.read(d.settings.max_instances, kVoiceCountRange); }};

template <class Draft>
constexpr Key<Draft> kWhenFull{"when_full", [](auto& f, auto& d) {
                                 if (const auto rule = f.rule()) d.settings.when_full = *rule;
                               }};

/// Reads every `[kind.NAME]`, where `kind` is the field's key. `outer` is what comes before that.
template <class Keys, class Draft>
void read_named_tables(const Field& field, const Keys& keys, ByName<Draft>& drafts,
                       const std::string& outer = {}) {
  const std::string& kind = field.node().key;
  const std::string remedy = "put the keys of each " + kind + " under [" + outer + kind + ".NAME]";
  const std::string owner = field.owner().empty() ? kind : std::string(field.owner()) + ": " + kind;
  const Table* table = field.node().as<Table>();
  if (table == nullptr) return field.reject(remedy);
  for (const Node& node : table->entries) {
    const Field entry(node, owner, field.problems());
    if (node.as<Table>() == nullptr) {
      entry.reject(remedy);
    } else if (node.key.empty()) {
      entry.report("the name is empty; " + remedy);
    } else {
      Draft& draft = drafts[node.key];
      draft.place = node.place;
      if constexpr (requires { draft.digest; }) draft.digest = mix(draft.digest, digest_of(node));
      read_table(entry, title(owner, node.key), keys, draft);
    }
  }
}

/// Visits a table, or each of a list of at most `most`. The owner of each ends in `noun`.
template <class Visit>
void for_each_table(const Field& field, const std::string& noun, int most,
                    const std::string& example, Visit visit) {
  const std::string owner = field.owner().empty() ? noun : std::string(field.owner()) + ": " + noun;
  const auto* list = field.node().as<List>();
  const auto items = list != nullptr ? std::span(list->items) : std::span(&field.node(), 1);
  if (!std::ranges::all_of(items, [](const Node& item) { return item.as<Table>() != nullptr; })) {
    return field.reject("use a table such as " + example + ", or a list of them");
  }
  if (std::ssize(items) > most) {
    return field.report("it has " + counted(items.size(), noun) + "; use at most " + to_text(most));
  }
  for (const Node& item : items) visit(Field(item, owner, field.problems()));
}

}  // namespace throng::events
