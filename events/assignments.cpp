#include "events/assignments.hpp"

#include <algorithm>
#include <array>

namespace throng::events {

AssignmentTree::AssignmentTree(std::span<const AssignmentDraft> assignments) {
  std::vector<Number> path;
  for (std::size_t index = 0; index < assignments.size(); ++index) {
    path.clear();
    for (const std::string& tag : assignments[index].tags) {
      const auto next = static_cast<Number>(tag_numbers_.size());
      path.push_back(tag_numbers_.try_emplace(tag, next).first->second);
    }
    std::ranges::sort(path);
    Number node = 0;
    for (const Number tag : path) {
      const auto next = static_cast<Number>(nodes_.size());
      node = children_.try_emplace(edge(node, tag), next).first->second;
      if (node == next) nodes_.emplace_back();
    }
    nodes_[node] = {index, path.size(), nodes_[node].assignment != kNoIndex};
  }
}

AssignmentTree::Match AssignmentTree::find(std::span<const std::string> tags) const {
  std::array<Number, kMaxTags> numbers{};
  std::size_t count = 0;
  for (const std::string& tag : tags) {
    const auto found = tag_numbers_.find(tag);
    if (found != tag_numbers_.end()) numbers[count++] = found->second;
  }
  const std::span known(numbers.data(), count);
  std::ranges::sort(known);
  Match best;
  search(0, known, best);
  return best;
}

void AssignmentTree::search(Number node, std::span<const Number> tags, Match& best) const {
  if (const Match& here = nodes_[node]; here.assignment != kNoIndex) {
    if (best.assignment == kNoIndex || here.tags > best.tags) {
      best = here;
    } else if (here.tags == best.tags) {
      best = {std::max(here.assignment, best.assignment), here.tags, true};
    }
  }
  for (std::size_t i = 0; i < tags.size(); ++i) {
    const auto child = children_.find(edge(node, tags[i]));
    if (child != children_.end()) search(child->second, tags.subspan(i + 1), best);
  }
}

}  // namespace throng::events
