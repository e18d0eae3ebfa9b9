#include "events/toml_text.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <sstream>

namespace throng::events {
namespace {

/// toml++ would write 0.1 with 17 digits.
template <class Float>
std::string shortest(Float number) {
  std::array<char, 32> digits{};
  const std::string text(digits.data(),
                         std::to_chars(digits.data(), digits.data() + digits.size(), number).ptr);
  return text.find_first_not_of("-0123456789") == text.npos ? text + ".0" : text;
}

}  // namespace

bool is_utf8(std::string_view text) {
  if (std::ranges::all_of(text, [](char c) { return (c & 0x80) == 0; })) return true;
  // toml++ writes a stray byte as the character with that number, so such a text comes back
  // changed.
  try {
    return toml::parse("text = " + toml_string(text))["text"] == text;
  } catch (const toml::parse_error&) {
    return false;
  }
}

std::string toml_string(std::string_view text) {
  const toml::value<std::string> value(text);
  std::ostringstream out;
  out << toml::toml_formatter(value, toml::format_flags::allow_unicode_strings);
  return out.str();
}

std::string toml_key(std::string_view name) {
  const bool is_bare = !name.empty() && std::ranges::all_of(name, [](char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') || c == '_' ||
           c == '-';
  });
  return is_bare ? std::string(name) : toml_string(name);
}

std::string toml_number(float number) { return shortest(number); }
std::string toml_number(double number) { return shortest(number); }

std::string from_toml_key(std::string_view key) {
  if (!key.starts_with('"') && !key.starts_with('\'')) return std::string(key);
  if (key.find('\\') == key.npos) return std::string(key.substr(1, key.size() - 2));
  return toml::parse("text = " + std::string(key))["text"].value_or(std::string());
}

}  // namespace throng::events
