#include "tools/toml/values.hpp"

#include "events/toml_text.hpp"

#include <algorithm>
#include <cmath>

namespace throng::tools {
namespace {

using events::List;
using events::Node;
using events::Table;
using Matches = std::vector<std::optional<std::size_t>>;

std::string join(const std::vector<Node>& nodes, std::string (*write)(const Node&)) {
  std::string text;
  for (const Node& node : nodes) text.append(text.empty() ? "" : ", ").append(write(node));
  return text;
}

template <class T>
bool has_same(const Node& a, const Node& b) {
  return a.as<T>() == nullptr || *a.as<T>() == *b.as<T>();
}

bool has_same_keys(const Table& a, const Table& b) {
  const auto keys = index_keys(b);
  return a.entries.size() == b.entries.size() &&
         std::ranges::all_of(a.entries, [&](const Node& entry) {
           const auto other = keys.find(entry.key);
           return other != keys.end() && has_same_value(entry, *other->second);
         });
}

/// Leaves the longest rising subsequence.
Matches keep_rising(const Matches& matches) {
  // The item that ends the best subsequence of each length, and the one before each item.
  std::vector<std::size_t> ends;
  Matches before(matches.size());
  for (std::size_t i = 0; i < matches.size(); ++i) {
    if (!matches[i]) continue;
    const auto end = std::ranges::partition_point(
        ends, [&](std::size_t other) { return matches[other] < matches[i]; });
    if (end != ends.begin()) before[i] = *(end - 1);
    (end == ends.end() ? ends.emplace_back() : *end) = i;
  }
  Matches kept(matches.size());
  if (ends.empty()) return kept;
  for (std::optional<std::size_t> i = ends.back(); i; i = before[*i]) kept[*i] = matches[*i];
  return kept;
}

}  // namespace

std::string toml_value(const Node& node) {
  if (const auto* flag = node.as<bool>()) return *flag ? "true" : "false";
  if (const auto* integer = node.as<std::int64_t>()) return std::to_string(*integer);
  if (const auto* number = node.as<double>()) return events::toml_number(*number);
  if (const auto* text = node.as<std::string>()) return events::toml_string(*text);
  if (const auto* list = node.as<List>()) return '[' + join(list->items, toml_value) + ']';
  const auto* table = node.as<Table>();
  if (table == nullptr) return {};
  return table->entries.empty() ? "{}" : "{ " + join(table->entries, toml_pair) + " }";
}

std::string toml_pair(const Node& node) {
  return events::toml_key(node.key) + " = " + toml_value(node);
}

bool has_same_value(const Node& a, const Node& b) {
  if (a.value.index() != b.value.index()) return false;
  if (const auto* table = a.as<Table>()) return has_same_keys(*table, *b.as<Table>());
  if (const auto* list = a.as<List>()) {
    return std::ranges::equal(list->items, b.as<List>()->items, has_same_value);
  }
  if (const auto* number = a.as<double>(); number != nullptr && std::isnan(*number)) {
    return std::isnan(*b.as<double>());
  }
  return has_same<bool>(a, b) && has_same<std::int64_t>(a, b) && has_same<double>(a, b) &&
         has_same<std::string>(a, b);
}

std::map<std::string_view, const Node*> index_keys(const Table& table) {
  std::map<std::string_view, const Node*> keys;
  for (const Node& entry : table.entries) keys.emplace(entry.key, &entry);
  return keys;
}

Matches match_items(const List& old, const List& wanted) {
  std::map<events::Place, std::size_t> places;
  for (std::size_t i = 0; i < old.items.size(); ++i) places.emplace(old.items[i].place, i);
  Matches matches;
  for (const Node& item : wanted.items) {
    const auto found = places.find(item.place);
    matches.push_back(found != places.end() ? std::optional(found->second) : std::nullopt);
  }
  matches = keep_rising(matches);

  std::vector<bool> is_taken(old.items.size());
  for (const auto& match : matches) {
    if (match) is_taken[*match] = true;
  }
  std::size_t next = 0;
  for (auto& match : matches) {
    if (!match && next < is_taken.size() && !is_taken[next]) match = next;
    if (match) next = *match + 1;
  }
  return matches;
}

}  // namespace throng::tools
