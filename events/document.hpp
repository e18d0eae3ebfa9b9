#pragma once

#include "events/problems.hpp"

#include <throng/audio_source.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

// A TOML file as plain values that know their place. Only document.cpp sees the parser.

namespace throng::events {

struct Node;

/// In file order.
struct Table {
  std::vector<Node> entries;
  const Node* find(std::string_view key) const;
};

struct List {
  std::vector<Node> items;
};

struct DateOrTime {};

struct Node {
  /// Empty for the root and the items of a list.
  std::string key;
  Place place;
  std::variant<DateOrTime, bool, std::int64_t, double, std::string, Table, List> value;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&value);
  }
};

inline constexpr std::int64_t kMaxDocumentBytes = std::int64_t{16} << 20;

inline constexpr const char* kBackslashAdvice =
    "a backslash in double quotes starts an escape, so use / or single quotes";

/// The bytes of a TOML file. An error gives only the cause.
Result<std::string> read_text(const AudioSource& source);

/// The root table. None, and a problem, if the file cannot be read or is not TOML. Its bytes come
/// from `source`. If another file names this one, `named_at` is where.
std::optional<Node> read_document(const std::filesystem::path& file, const AudioSource& source,
                                  Problems& problems, std::optional<Place> named_at = {});

}  // namespace throng::events
