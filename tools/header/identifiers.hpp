#pragma once

#include <throng/result.hpp>

#include <set>
#include <string>
#include <string_view>
#include <vector>

// Turns a designer's names into C++.

namespace throng::tools {

/// One for each name, all different: "gui.ok" gives `kGuiOk`. The `k` keeps them clear of keywords,
/// macros and leading digits. Where letters and digits would not tell a name from every other, its
/// hash is added. That goes for all that are alike, so a new name never takes over an identifier
/// that the game's code uses for an old one. The error is for two names with one hash.
Result<std::vector<std::string>> make_identifiers(const std::set<std::string>& names);

/// An expression for exactly these bytes. It is in ASCII, so the compiler's character set does not
/// change them.
std::string cpp_string(std::string_view text);

/// A comment that shows a name which its string makes unreadable. Empty if there is no need, or if
/// it would not be safe.
std::string cpp_comment(std::string_view name);

/// Such as `game::audio`.
bool is_namespace_name(std::string_view text);

}  // namespace throng::tools
