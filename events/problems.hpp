#pragma once

#include <throng/result.hpp>

#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace throng::events {

/// Where something is written. Line 0 stands for the whole file.
struct Place {
  std::uint32_t file = 0;
  std::uint32_t line = 0;
  std::uint32_t column = 0;
  auto operator<=>(const Place&) const = default;
};

/// Collects what is wrong with some files, so that one run tells a designer everything.
class Problems {
 public:
  static constexpr std::size_t kMaxListed = 1000;

  /// Gives the place of the file as a whole.
  Place add_file(const std::filesystem::path& file);
  const std::filesystem::path& file_of(Place place) const { return files_[place.file]; }
  const std::vector<std::filesystem::path>& files() const { return files_; }

  void add(Place place, std::string cause);
  std::size_t count() const { return count_; }

  /// Searching thousands of names for each of thousands of problems would take minutes.
  bool is_worth_searching() const { return count_ < 50; }

  /// "file:line: cause".
  std::string describe(Place place, std::string_view cause) const;
  /// One line for each problem, in file order.
  Error to_error() const;

 private:
  std::vector<std::filesystem::path> files_;
  std::multimap<Place, std::string> listed_;
  std::size_t count_ = 0;
};

/// `did you mean "x"?` if a known name is close, and `otherwise` if none is.
std::string suggest(std::string_view unknown, std::span<const std::string_view> known,
                    std::string otherwise);

/// The same, among the keys of some maps.
template <class... Maps>
std::string suggest_name(const Problems& problems, std::string_view unknown, std::string otherwise,
                         const Maps&... maps) {
  if (!problems.is_worth_searching()) return otherwise;
  std::vector<std::string_view> names;
  const auto add_names = [&](const auto& map) {
    for (const auto& entry : map) names.emplace_back(entry.first);
  };
  (add_names(maps), ...);
  return suggest(unknown, names, std::move(otherwise));
}

}  // namespace throng::events
