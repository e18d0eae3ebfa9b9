#include "events/document.hpp"

#include "events/text_limits.hpp"
#include "events/wording.hpp"

#include <toml++/toml.h>

#include <algorithm>
#include <span>

namespace throng::events {
namespace {

std::string_view line_of(std::string_view text, std::uint32_t line) {
  for (; line > 1; --line) text.remove_prefix(text.find('\n') + 1);
  return text.substr(0, text.find('\n'));
}

std::string describe(const toml::parse_error& error, std::string_view text) {
  std::string cause = "not valid TOML: " + std::string(error.description());
  const std::string_view line = line_of(text, error.source().begin.line);
  if (line.find('\\') != std::string_view::npos) return cause + "; " + kBackslashAdvice;
  if (std::ranges::any_of(line, [](char c) { return (c & 0x80) != 0; })) {
    return cause + "; save the file as UTF-8, and put text outside ASCII in plain quotes";
  }
  return cause;
}

Place place_of(const toml::source_region& source, Place file) {
  return {file.file, source.begin.line, source.begin.column};
}

/// Empties the source as it goes, so that a large file is not held twice.
Node to_node(toml::node& source, std::string_view key, Place place) {
  Node node{std::string(key), place, {}};
  if (auto* table = source.as_table()) {
    auto& entries = node.value.emplace<Table>().entries;
    entries.reserve(table->size());
    for (auto&& [name, value] : *table) {
      entries.push_back(to_node(value, name.str(), place_of(name.source(), place)));
    }
    table->clear();
    std::sort(entries.begin(), entries.end(),
              [](const Node& a, const Node& b) { return a.place < b.place; });
  } else if (auto* array = source.as_array()) {
    auto& items = node.value.emplace<List>().items;
    items.reserve(array->size());
    for (toml::node& item : *array) {
      items.push_back(to_node(item, {}, place_of(item.source(), place)));
    }
  } else if (const auto* text = source.as_string()) {
    node.value = text->get();
  } else if (const auto* integer = source.as_integer()) {
    node.value = integer->get();
  } else if (const auto* number = source.as_floating_point()) {
    node.value = number->get();
  } else if (const auto* flag = source.as_boolean()) {
    node.value = flag->get();
  }
  return node;
}

}  // namespace

Result<std::string> read_text(const AudioSource& source) {
  const Result<std::unique_ptr<ByteReader>> reader = source.bytes().open();
  if (!reader) return reader.error();
  const std::int64_t size = (*reader)->size();
  if (size > kMaxDocumentBytes) {
    return Error{"is larger than " + std::to_string(kMaxDocumentBytes >> 20) +
                 " MiB, the limit for a TOML file"};
  }
  std::string text(static_cast<std::size_t>(size), '\0');
  const Result<void> read = (*reader)->read(0, std::as_writable_bytes(std::span(text)));
  if (!read) return read.error();
  if (text.find('\0') != std::string::npos) {
    return Error{"is not UTF-8 text; use a TOML file, saved as UTF-8"};
  }
  return text;
}

const Node* Table::find(std::string_view key) const {
  const auto found = std::find_if(entries.begin(), entries.end(),
                                  [&](const Node& entry) { return entry.key == key; });
  return found == entries.end() ? nullptr : &*found;
}

std::optional<Node> read_document(const std::filesystem::path& file, const AudioSource& source,
                                  Problems& problems, std::optional<Place> named_at) {
  const Place whole = problems.add_file(file);
  const Result<std::string> text = read_text(source);
  if (!text) {
    const std::string& cause = text.error().message;
    problems.add(named_at.value_or(whole), named_at ? to_text(file) + ": " + cause : cause);
    return {};
  }
  if (const auto excess = find_excess(*text)) {
    problems.add({whole.file, excess->line}, excess->cause);
    return {};
  }
  try {
    toml::table root = toml::parse(*text);
    return to_node(root, {}, whole);
  } catch (const toml::parse_error& error) {
    problems.add(place_of(error.source(), whole), describe(error, *text));
    return {};
  }
}

}  // namespace throng::events
