#pragma once

#include "tools/toml/layout.hpp"

#include <cstddef>
#include <map>
#include <set>
#include <string>
#include <string_view>
#include <vector>

namespace throng::tools {

/// Changes to a TOML text, gathered and then made in one pass. It sees to commas, indents and line
/// breaks, and it removes no comment: one inside a value that goes moves to the line above.
class Patch {
 public:
  Patch(const Layout& layout, std::string_view line_break)
      : layout_(layout), line_break_(line_break) {}

  void replace_value(const Written& value, std::string text);
  void remove_member(const Run& run, std::size_t member);
  /// `position` is how many of the old members come before it.
  void add_member(const Run& run, std::size_t position, std::string text);

  /// Its members must be removed too.
  void remove_header(const Run& section);
  /// `offset` is where a section begins or ends.
  void add_section(std::size_t offset, const std::vector<std::string>& lines);

  /// Once only.
  std::string apply(std::string_view text);

 private:
  struct Edit {
    Span span;
    std::string text{};
    /// At one offset, the pairs of the old section come before a new one.
    bool is_section = false;
  };
  struct RunChanges {
    std::set<std::size_t> removed;
    std::multimap<std::size_t, std::string> added;
  };

  void insert(std::size_t offset, std::string text);
  void insert_line(std::size_t offset, std::string_view indent, std::string_view text);
  /// With its line if it is alone there, or else with the spaces on one side.
  void erase(Span span, bool takes_spaces_before = false);
  void rescue_comments(const Member& member);
  void change_section(const Run& run, const RunChanges& changes);
  void change_brackets(const Run& run, const RunChanges& changes);
  void erase_with_comma(const Member& member, bool follows_another);
  void insert_in_brackets(const Run& run, std::size_t offset, const std::string& text);

  const Layout& layout_;
  std::string_view line_break_;
  std::map<const Run*, RunChanges> runs_;
  std::vector<Edit> edits_;
};

}  // namespace throng::tools
