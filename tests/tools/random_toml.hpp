#pragma once

#include "events/document.hpp"

#include <random>
#include <string>
#include <vector>

namespace throng::test {

/// Writes TOML in every form that the language has, and changes documents at random.
class RandomToml {
 public:
  explicit RandomToml(unsigned seed) : random_(seed) {}

  /// Each whole number in it is there once, and has seven digits.
  std::string text();
  /// Those of the text, all different.
  const std::vector<std::string>& comments() const { return comments_; }

  /// Adds keys and items throughout.
  void add_to(events::Node& parent);
  /// Also removes, replaces and reorders them.
  void change(events::Node& parent);

 private:
  std::size_t below(std::size_t limit) { return random_() % limit; }
  bool one_in(std::size_t count) { return below(count) == 0; }
  std::string pick(std::initializer_list<const char*> choices);
  std::string spaces() { return pick({"", "", " ", " ", "  ", "\t"}); }
  std::string serial() { return std::to_string(++serial_); }

  std::string line_end();
  std::string key();
  std::string value(int depth);
  std::string list(int depth);
  std::vector<std::string> pairs(int depth);
  std::string header(const std::string& path, bool is_in_list);
  std::string section(const std::string& path, int depth);
  std::string sections(const std::string& path, int depth);
  events::Node node(int depth);

  std::mt19937 random_;
  std::string line_break_;
  std::vector<std::string> comments_;
  int serial_ = 1'000'000;
};

}  // namespace throng::test
