#include "events/problems.hpp"

#include "events/wording.hpp"

#include <algorithm>
#include <utility>

namespace throng::events {

Place Problems::add_file(const std::filesystem::path& file) {
  files_.push_back(file);
  return {.file = static_cast<std::uint32_t>(files_.size() - 1)};
}

void Problems::add(Place place, std::string cause) {
  if (++count_ <= kMaxListed) listed_.push_back({place, std::move(cause)});
}

std::string Problems::describe(Place place, std::string_view cause) const {
  std::string text = to_text(file_of(place));
  if (place.line > 0) text += ':' + std::to_string(place.line);
  return text.append(": ").append(cause);
}

Error Problems::to_error() const {
  std::vector<Problem> sorted = listed_;
  std::stable_sort(sorted.begin(), sorted.end(),
                   [](const Problem& a, const Problem& b) { return a.place < b.place; });
  std::string text;
  for (const Problem& problem : sorted) {
    if (!text.empty()) text += '\n';
    text += describe(problem.place, problem.cause);
  }
  if (count_ > kMaxListed) text += "\nand " + std::to_string(count_ - kMaxListed) + " more";
  return {text};
}

std::string suggest(std::string_view unknown, std::span<const std::string_view> known,
                    std::string otherwise) {
  const std::string_view name = nearest(unknown, known);
  if (name.empty()) return otherwise;
  return "did you mean " + in_quotes(name) + '?';
}

}  // namespace throng::events
