#pragma once

#include "events/bank_contents.hpp"

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

namespace throng::events {

/// Finds an event's assignment without looking at those that it cannot have. It is a tree in which
/// each assignment lies at the end of the path of its sorted tags.
class AssignmentTree {
 public:
  struct Match {
    std::size_t assignment = kNoIndex;
    std::size_t tags = 0;
    /// Another has as many tags.
    bool is_tied = false;
  };

  /// The assignments must outlive it.
  explicit AssignmentTree(std::span<const AssignmentDraft> assignments);

  /// The one with the most tags, all of which are among these; of equals, the last.
  Match find(std::span<const std::string> tags) const;

 private:
  using Number = std::uint32_t;

  static std::uint64_t edge(Number node, Number tag) { return std::uint64_t{node} << 32 | tag; }
  void search(Number node, std::span<const Number> tags, Match& best) const;

  std::unordered_map<std::string_view, Number> tag_numbers_;
  std::unordered_map<std::uint64_t, Number> children_;
  /// The first is the root.
  std::vector<Match> nodes_{1};
};

}  // namespace throng::events
