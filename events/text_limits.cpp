#include "events/text_limits.hpp"

#include <algorithm>

namespace throng::events {

std::size_t end_of_string(std::string_view text, std::size_t start) {
  const char quote = text[start];
  const std::string triple(3, quote);
  const bool is_multiline = text.substr(start, 3) == triple;
  for (std::size_t i = start + (is_multiline ? 3 : 1); i < text.size(); ++i) {
    if (text[i] == '\\' && quote == '"') {
      ++i;
    } else if (!is_multiline && (text[i] == quote || text[i] == '\n')) {
      return i;
    } else if (is_multiline && text.substr(i, 3) == triple) {
      // The string's own last characters may be quotes too.
      return std::min(text.find_first_not_of(quote, i), text.size()) - 1;
    }
  }
  return text.size() - 1;
}

std::optional<Excess> find_excess(std::string_view text) {
  int depth = 0;
  int dots = 0;
  int dotted_keys = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char c = text[i];
    if (c == '"' || c == '\'') {
      i = end_of_string(text, i);
    } else if (c == '#') {
      i = std::min(text.find('\n', i), text.size()) - 1;
    } else if (c == '.') {
      ++dots;
    } else if (c == '[' || c == '{') {
      ++depth;
    } else if (c == ']' || c == '}' || c == '=' || c == ',' || c == '\n') {
      if (c == ']' || c == '}') --depth;
      if (dots > (c == '=' ? 0 : 1)) ++dotted_keys;
      dots = 0;
    }

    const auto here = [&](std::string cause) {
      const auto breaks = std::ranges::count(text.substr(0, i), '\n');
      return Excess{static_cast<std::uint32_t>(breaks + 1), std::move(cause)};
    };
    if (depth > kMaxNesting || dots >= kMaxNesting) {
      return here("keys or brackets are nested more than " + std::to_string(kMaxNesting) + " deep");
    }
    if (dotted_keys > kMaxDottedKeys) {
      return here("more than " + std::to_string(kMaxDottedKeys) +
                  " dotted keys; write tables under headers, such as [sound.shot]");
    }
  }
  return {};
}

}  // namespace throng::events
