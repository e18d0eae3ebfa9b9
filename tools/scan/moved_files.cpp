#include "tools/scan/moved_files.hpp"

#include <map>
#include <set>
#include <string_view>
#include <utility>

namespace throng::tools {
namespace {

/// A file and the content that it no longer has. All its uses go the same way.
using Loss = std::pair<std::size_t, ContentHash>;
using Destinations = std::map<Loss, std::optional<std::size_t>>;

/// Leaves out the files that have merely been edited.
void drop_edits(Destinations& losses, std::span<const FileState> files) {
  std::set<ContentHash> lost;
  std::set<ContentHash> arrived;
  for (const auto& [loss, destination] : losses) {
    lost.insert(loss.second);
    if (const auto& now = files[loss.first].content) arrived.insert(*now);
  }
  std::erase_if(losses, [&](const auto& entry) {
    const auto& [file, content] = entry.first;
    const auto& now = files[file].content;
    return now && !lost.contains(*now) && !arrived.contains(content);
  });
}

/// Gives each loss that has no destination a file of its own with its content, in order.
void pair_off(Destinations& losses, std::span<const FileState> files, std::vector<bool>& is_taken,
              bool needs_same_name) {
  const auto name_of = [&](std::size_t file) {
    return needs_same_name ? std::string_view(files[file].name) : std::string_view();
  };
  std::map<std::pair<ContentHash, std::string_view>, std::vector<std::size_t>> free;
  for (std::size_t file = files.size(); file-- > 0;) {
    const auto& content = files[file].content;
    if (content && !is_taken[file]) free[{*content, name_of(file)}].push_back(file);
  }
  for (auto& [loss, destination] : losses) {
    const auto found = free.find({loss.second, name_of(loss.first)});
    if (destination || found == free.end() || found->second.empty()) continue;
    destination = found->second.back();
    found->second.pop_back();
    is_taken[*destination] = true;
  }
}

/// A duplicate that has been deleted gives way to a copy that is in use.
void share_copies(Destinations& losses, std::span<const FileState> files) {
  std::map<ContentHash, std::size_t> copies;
  for (std::size_t file = 0; file < files.size(); ++file) {
    if (const auto& content = files[file].content) copies.try_emplace(*content, file);
  }
  for (auto& [loss, destination] : losses) {
    const auto copy = copies.find(loss.second);
    if (!destination && !files[loss.first].content && copy != copies.end()) {
      destination = copy->second;
    }
  }
}

}  // namespace

std::vector<std::size_t> follow_moves(std::span<const FileUse> uses,
                                      std::span<const FileState> files) {
  Destinations losses;
  std::vector<bool> is_taken(files.size());
  for (const auto& [file, content] : uses) {
    if (content == files[file].content) {
      is_taken[file] = true;
    } else if (content) {
      losses.try_emplace({file, *content});
    }
  }
  drop_edits(losses, files);
  // Among duplicates, one that has kept its name is the likeliest.
  for (const bool needs_same_name : {true, false})
    pair_off(losses, files, is_taken, needs_same_name);
  share_copies(losses, files);

  std::vector<std::size_t> result;
  result.reserve(uses.size());
  for (const auto& [file, content] : uses) {
    const auto loss = content ? losses.find({file, *content}) : losses.end();
    result.push_back(loss != losses.end() ? loss->second.value_or(file) : file);
  }
  return result;
}

}  // namespace throng::tools
