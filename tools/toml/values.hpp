#pragma once

#include "events/document.hpp"

#include <cstddef>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Writing and comparing the values of a document.

namespace throng::tools {

/// On one line. A date, whose value a node does not hold, gives nothing.
std::string toml_value(const events::Node& node);
/// `key = value`.
std::string toml_pair(const events::Node& node);

/// Places and the order of keys do not count.
bool has_same_value(const events::Node& a, const events::Node& b);

/// For tables that may be large, since `Table::find` searches.
std::map<std::string_view, const events::Node*> index_keys(const events::Table& table);

/// For each item of `wanted`, the item of `old` whose text it takes over, in rising order. An item
/// is known by its place. As many as can stay do, and new ones fill the gaps that others leave.
std::vector<std::optional<std::size_t>> match_items(const events::List& old,
                                                    const events::List& wanted);

}  // namespace throng::tools
