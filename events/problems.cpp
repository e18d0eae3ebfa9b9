#include "events/problems.hpp"

#include "events/wording.hpp"

#include <utility>

namespace throng::events {

Place Problems::add_file(const std::filesystem::path& file) {
  files_.push_back(file);
  return {.file = static_cast<std::uint32_t>(files_.size() - 1)};
}

void Problems::add(Place place, std::string cause) {
  if (++count_ <= kMaxListed) listed_.emplace(place, std::move(cause));
}

std::string Problems::describe(Place place, std::string_view cause) const {
  std::string text = to_text(file_of(place));
  if (place.line > 0) text += ':' + std::to_string(place.line);
  return text.append(": ").append(cause);
}

Error Problems::to_error() const {
  std::string text;
  for (const auto& [place, cause] : listed_) {
    if (!text.empty()) text += '\n';
    text += describe(place, cause);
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
