#include "tools/header/identifiers.hpp"

#include "events/wording.hpp"
#include "tools/scan/content_hash.hpp"

#include <throng/name.hpp>

#include <algorithm>
#include <map>

namespace throng::tools {
namespace {

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_alphanumeric(char c) { return is_digit(c) || is_lower(c) || (c >= 'A' && c <= 'Z'); }
bool is_ascii(char c) { return (c & 0x80) == 0; }

std::string camel_case(std::string_view name) {
  std::string text;
  bool starts_word = true;
  for (const char c : name) {
    const bool is_kept = is_alphanumeric(c);
    if (is_kept) text += starts_word && is_lower(c) ? static_cast<char>(c - 'a' + 'A') : c;
    starts_word = !is_kept;
  }
  return text;
}

}  // namespace

Result<std::vector<std::string>> make_identifiers(const std::set<std::string>& names) {
  std::map<std::string, int> uses;
  std::map<std::uint64_t, std::string_view> hashes;
  for (const std::string& name : names) {
    ++uses[camel_case(name)];
    const auto [other, is_new] = hashes.emplace(hash_name(name), name);
    if (is_new) continue;
    return Error{events::in_quotes(other->second) + " and " + events::in_quotes(name) +
                 " happen to have the same id; rename one"};
  }
  std::vector<std::string> identifiers;
  for (const std::string& name : names) {
    const std::string stem = camel_case(name);
    const bool is_enough = !stem.empty() && uses[stem] == 1 && std::ranges::all_of(name, is_ascii);
    identifiers.push_back('k' + stem + (is_enough ? "" : '_' + to_hex(hash_name(name))));
  }
  return identifiers;
}

std::string cpp_string(std::string_view text) {
  std::string literal = "\"";
  for (const char c : text) {
    if (c < ' ' || c > '~') {
      // A hex escape would run on into a digit that follows.
      literal += '\\';
      const auto byte = static_cast<unsigned char>(c);
      for (const int shift : {6, 3, 0}) literal += static_cast<char>('0' + (byte >> shift & 7));
      continue;
    }
    // Two question marks may start a trigraph.
    if (c == '"' || c == '\\' || c == '?') literal += '\\';
    literal += c;
  }
  literal += '"';
  if (text.find('\0') == text.npos) return literal;
  return "::std::string_view(" + literal + ", " + std::to_string(text.size()) + ')';
}

std::string cpp_comment(std::string_view name) {
  // Unicode's line breaks and changes of direction start with these.
  for (const std::string_view start : {"\xC2\x85", "\xE2\x80", "\xE2\x81"}) {
    if (name.find(start) != name.npos) return {};
  }
  // The closing quote keeps a backslash from joining the next line on.
  return std::ranges::all_of(name, is_ascii) ? "" : "  // " + events::in_quotes(name);
}

bool is_namespace_name(std::string_view text) {
  const std::size_t colons = text.find("::");
  const std::string_view first = text.substr(0, colons);
  return !first.empty() && !is_digit(first.front()) &&
         std::ranges::all_of(first, [](char c) { return c == '_' || is_alphanumeric(c); }) &&
         (colons == text.npos || is_namespace_name(text.substr(colons + 2)));
}

}  // namespace throng::tools
