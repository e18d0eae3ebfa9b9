#pragma once

#include "events/document.hpp"
#include "events/problems.hpp"

#include <throng/ranges.hpp>
#include <throng/settings.hpp>

#include <algorithm>
#include <filesystem>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

// Turns the values of a document into settings, checking each once.

namespace throng::events {

/// A value whose check must wait until more is known, such as a name that is defined later.
template <class T>
struct Located {
  T value;
  Place place;
};

/// One value of a document. Each `read` either sets its target or reports what is wrong and
/// leaves the target alone.
class Field {
 public:
  /// `owner` starts each message: `sound "shot"`. It is empty at the top of a file.
  Field(const Node& node, std::string_view owner, Problems& problems)
      : node_(node), owner_(owner), problems_(problems) {}

  const Node& node() const { return node_; }
  std::string_view owner() const { return owner_; }
  Problems& problems() const { return problems_; }

  /// For `float`, `double`, `int` and `std::int64_t`.
  template <class T>
  std::optional<T> number(Range<T> range) const;
  /// The index of the name in quotes.
  std::optional<std::size_t> choice(std::span<const std::string_view> names) const;
  std::optional<WhenFull> rule() const;
  /// A list of `fewest` to `most` numbers. `remedy` is for anything but such a list.
  std::optional<std::vector<float>> numbers(std::size_t fewest, std::size_t most,
                                            Range<float> range, const std::string& remedy) const;

  template <class Target, class T>
  void read(Target& target, Range<T> range) const {
    if (const auto value = number(range)) target = Target(*value);
  }
  template <class T>
  void read(std::optional<T>& target, Range<T> range) const {
    if (const auto value = number(range)) target = value;
  }
  template <class T>
  void read(std::optional<Located<T>>& target, Range<T> range) const {
    if (const auto value = number(range)) target = {*value, node_.place};
  }
  void read_milliseconds(Seconds& target, Range<double> seconds) const;
  void read(bool& target) const;
  /// The name of something.
  void read(std::optional<Located<std::string>>& target) const;
  /// A path, which is made relative to the file that it is written in.
  void read(std::optional<Located<std::filesystem::path>>& target) const;

  /// Reports "`owner`: `cause`".
  void report(const std::string& cause) const;
  /// Reports "`owner`: key is value; `remedy`".
  void reject(const std::string& remedy) const;
  /// Reports a key that is none of `known`.
  void reject_key(std::span<const std::string_view> known) const;

 private:
  const Node& node_;
  std::string_view owner_;
  Problems& problems_;
};

/// The one declaration of a key: its name, and how its value is checked and stored.
template <class Target>
struct Key {
  std::string_view name;
  void (*read)(const Field& field, Target& target);
};

template <class Keys>
std::vector<std::string_view> names_of(const Keys& keys) {
  std::vector<std::string_view> names;
  names.reserve(std::size(keys));
  for (const auto& key : keys) names.push_back(key.name);
  return names;
}

/// False if the field's key is none of `keys`.
template <class Keys, class Target>
bool read_key(const Field& field, const Keys& keys, Target& target) {
  const auto key = std::find_if(std::begin(keys), std::end(keys),
                                [&](const auto& known) { return known.name == field.node().key; });
  if (key == std::end(keys)) return false;
  key->read(field, target);
  return true;
}

/// Reads a field that must be a table of `keys`. `owner` starts the messages about them.
template <class Keys, class Target>
void read_table(const Field& field, std::string_view owner, const Keys& keys, Target& target) {
  const Table* table = field.node().as<Table>();
  if (table == nullptr) return field.reject("use a table of keys");
  for (const Node& node : table->entries) {
    const Field entry(node, owner, field.problems());
    if (!read_key(entry, keys, target)) entry.reject_key(names_of(keys));
  }
}

/// The keys of one kind of table, for the test that the manual lists them all.
struct KeyList {
  std::string_view table;
  std::vector<std::string_view> names;
};

}  // namespace throng::events
