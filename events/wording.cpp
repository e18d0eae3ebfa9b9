#include "events/wording.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <locale>
#include <numeric>
#include <sstream>

namespace throng::events {
namespace {

constexpr std::size_t kLongestQuote = 100;
constexpr std::size_t kLongestCompared = 64;

template <class Float>
std::string float_to_text(Float number) {
  std::ostringstream text;
  text.imbue(std::locale::classic());
  text.precision(std::numeric_limits<Float>::digits10);
  text << number;
  return text.str();
}

bool same_letter(char a, char b) {
  const auto lower = [](char c) { return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c; };
  return lower(a) == lower(b);
}

/// Insertions, deletions, changes and swaps of neighbours, ignoring case. It gives up at `limit`.
std::size_t edit_distance(std::string_view a, std::string_view b, std::size_t limit) {
  if (a.size() > kLongestCompared || b.size() > kLongestCompared) return limit;
  std::array<std::array<std::size_t, kLongestCompared + 1>, 3> rows;
  std::iota(rows[0].begin(), rows[0].end(), std::size_t{0});
  for (std::size_t i = 1; i <= a.size(); ++i) {
    auto& row = rows[i % 3];
    const auto& above = rows[(i + 2) % 3];
    const auto& two_above = rows[(i + 1) % 3];
    std::size_t best = row[0] = i;
    for (std::size_t j = 1; j <= b.size(); ++j) {
      const std::size_t change = same_letter(a[i - 1], b[j - 1]) ? 0 : 1;
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, above[j - 1] + change});
      if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1])) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
      best = std::min(best, row[j]);
    }
    if (best >= limit) return limit;
  }
  return rows[a.size() % 3][b.size()];
}

}  // namespace

std::string in_quotes(std::string_view text) {
  std::string result = "\"";
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool starts_character = (byte & 0xC0) != 0x80;
    if (result.size() > kLongestQuote && starts_character) return result + "...\"";
    result += byte < ' ' ? '?' : c;
  }
  return result + '"';
}

std::string to_text(const std::filesystem::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

std::string to_text(double number) { return float_to_text(number); }
std::string to_text(float number) { return float_to_text(number); }
std::string to_text(std::int64_t number) { return std::to_string(number); }
std::string to_text(int number) { return std::to_string(number); }

std::string counted(std::size_t count, std::string_view noun) {
  return std::to_string(count) + ' ' + std::string(noun) + (count == 1 ? "" : "s");
}

std::string one_of(std::span<const std::string_view> choices) {
  std::string text;
  for (std::size_t i = 0; i < choices.size(); ++i) {
    if (i > 0) text += i + 1 < choices.size() ? ", " : " or ";
    text += choices[i];
  }
  return text;
}

std::string_view nearest(std::string_view unknown, std::span<const std::string_view> known) {
  std::string_view best;
  std::size_t too_far = std::max<std::size_t>(1, unknown.size() / 3) + 1;
  for (const std::string_view name : known) {
    const std::size_t distance = edit_distance(unknown, name, too_far);
    if (distance < too_far) {
      best = name;
      too_far = distance;
    }
  }
  if (!best.empty() || unknown.size() < 3) return best;

  // A unit that was left off or added: "volume" for "volume_db", "fade_in" for "fade".
  const auto extends = [](std::string_view longer, std::string_view stem) {
    return longer.size() > stem.size() && longer.starts_with(stem) && longer[stem.size()] == '_';
  };
  const auto match = std::find_if(known.begin(), known.end(), [&](std::string_view name) {
    return extends(name, unknown) || extends(unknown, name);
  });
  return match == known.end() ? std::string_view{} : *match;
}

}  // namespace throng::events
