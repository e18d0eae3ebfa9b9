#include "events/field.hpp"

#include "events/wording.hpp"

#include <throng/status.hpp>

#include <array>
#include <cmath>
#include <limits>
#include <type_traits>

namespace throng::events {
namespace {

constexpr std::array kRules{WhenFull::quietest, WhenFull::oldest, WhenFull::refuse,
                            WhenFull::virtualize, WhenFull::farthest};
constexpr std::size_t kLongestShownList = 4;

bool is_number(const Node& node) {
  return node.as<std::int64_t>() != nullptr || node.as<double>() != nullptr;
}

std::string describe(const Node& node) {
  if (const auto* flag = node.as<bool>()) return *flag ? "true" : "false";
  if (const auto* integer = node.as<std::int64_t>()) return to_text(*integer);
  if (const auto* number = node.as<double>()) return to_text(*number);
  if (const auto* text = node.as<std::string>()) return in_quotes(*text);
  if (node.as<Table>() != nullptr) return "a table";
  const auto* list = node.as<List>();
  if (list == nullptr) return "a date or time";
  if (list->items.size() > kLongestShownList || !std::ranges::all_of(list->items, is_number)) {
    return "a list";
  }
  std::string text;
  for (const Node& item : list->items) text += (text.empty() ? "" : ", ") + describe(item);
  return '[' + text + ']';
}

/// None if the node is no number, or `T` cannot hold it.
template <class T>
std::optional<T> convert(const Node& node) {
  const auto* integer = node.as<std::int64_t>();
  const auto* fractional = node.as<double>();
  if (integer == nullptr && fractional == nullptr) return {};
  if constexpr (std::is_same_v<T, std::int64_t>) {
    if (integer != nullptr) return *integer;
  }
  const double value = integer != nullptr ? static_cast<double>(*integer) : *fractional;
  if (!(std::abs(value) < static_cast<double>(std::numeric_limits<T>::max()))) return {};
  if (std::is_integral_v<T> && value != std::floor(value)) return {};
  return static_cast<T>(value);
}

}  // namespace

template <class T>
std::optional<T> Field::number(Range<T> range) const {
  const std::optional<T> value = convert<T>(node_);
  if (value && range.contains(*value)) return value;
  reject(std::string(std::is_integral_v<T> ? "use a whole number" : "use a number") + " from " +
         to_text(range.min) + " to " + to_text(range.max) +
         (node_.as<std::string>() != nullptr ? ", without quotes" : ""));
  return {};
}

template std::optional<float> Field::number(Range<float>) const;
template std::optional<double> Field::number(Range<double>) const;
template std::optional<int> Field::number(Range<int>) const;
template std::optional<std::int64_t> Field::number(Range<std::int64_t>) const;

void Field::read_milliseconds(Seconds& target, Range<double> seconds) const {
  if (const auto value = number(Range<double>{seconds.min * 1000, seconds.max * 1000})) {
    target = Seconds(*value / 1000);
  }
}

void Field::read(bool& target) const {
  const auto* flag = node_.as<bool>();
  if (flag == nullptr) return reject("use true or false, without quotes");
  target = *flag;
}

std::optional<std::size_t> Field::choice(std::span<const std::string_view> names) const {
  const auto* text = node_.as<std::string>();
  const auto found = text != nullptr ? std::ranges::find(names, *text) : names.end();
  if (found != names.end()) return static_cast<std::size_t>(found - names.begin());
  const std::string choices = "use " + one_of(names);
  reject(text != nullptr ? suggest(*text, names, choices) : choices + ", in quotes");
  return {};
}

std::optional<WhenFull> Field::rule() const {
  std::array<std::string_view, kRules.size()> names;
  std::ranges::transform(kRules, names.begin(), [](WhenFull rule) { return to_string(rule); });
  const std::optional<std::size_t> index = choice(names);
  return index ? std::optional(kRules[*index]) : std::nullopt;
}

std::optional<std::vector<float>> Field::numbers(std::size_t fewest, std::size_t most,
                                                 Range<float> range,
                                                 const std::string& remedy) const {
  const auto* list = node_.as<List>();
  if (list == nullptr || list->items.size() < fewest || list->items.size() > most ||
      !std::ranges::all_of(list->items, is_number)) {
    reject(remedy);
    return {};
  }
  std::vector<float> values;
  for (const Node& item : list->items) {
    const std::optional<float> value = convert<float>(item);
    if (!value || !range.contains(*value)) {
      reject("use numbers from " + to_text(range.min) + " to " + to_text(range.max));
      return {};
    }
    values.push_back(*value);
  }
  return values;
}

void Field::read(std::optional<Located<std::string>>& target) const {
  const auto* text = node_.as<std::string>();
  if (text == nullptr || text->empty()) return reject("use a name in quotes");
  target = {*text, node_.place};
}

void Field::read(std::optional<Located<std::filesystem::path>>& target) const {
  const auto* text = node_.as<std::string>();
  if (text == nullptr || text->empty()) return reject("use a path in quotes");
  std::u8string path(text->begin(), text->end());
  // "sounds\boom.wav" is valid TOML, with a backspace in it.
  if (std::any_of(path.begin(), path.end(), [](char8_t c) { return c < u8' '; })) {
    return reject(kBackslashAdvice);
  }
  std::replace(path.begin(), path.end(), u8'\\', u8'/');
  target = {problems_.file_of(node_.place).parent_path() / path, node_.place};
}

void Field::report(const std::string& cause) const {
  problems_.add(node_.place, owner_.empty() ? cause : std::string(owner_) + ": " + cause);
}

void Field::reject(const std::string& remedy) const {
  report((node_.key.empty() ? "it" : node_.key) + " is " + describe(node_) + "; " + remedy);
}

void Field::reject_key(std::span<const std::string_view> known) const {
  // `[event.gui.ok]` makes "ok" a table within the event "gui".
  const bool may_be_name = node_.as<Table>() != nullptr && owner_.ends_with('"');
  const std::string hint = may_be_name ? "put a name with a dot in quotes, or " : "";
  report("unknown key " + in_quotes(node_.key) + "; " +
         suggest(node_.key, known, hint + "use " + one_of(known)));
}

}  // namespace throng::events
