#include "tools/toml/rewrite.hpp"

#include "events/toml_text.hpp"
#include "events/wording.hpp"
#include "tools/toml/patch.hpp"
#include "tools/toml/values.hpp"

#include <algorithm>

namespace throng::tools {
namespace {

using events::List;
using events::Node;
using events::Table;
using Form = Written::Form;

constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

bool is_table(const Node& node) { return node.as<Table>() != nullptr; }

bool are_tables(const std::vector<Node>& nodes) {
  return !nodes.empty() && std::ranges::all_of(nodes, is_table);
}

bool is_list_of_tables(const Node& node) {
  return node.as<List>() != nullptr && are_tables(node.as<List>()->items);
}

/// If not, the old text must go and the value be written anew.
bool can_hold(const Written& written, const Node& value) {
  if (written.form == Form::value) return true;
  if (written.form == Form::sections) return is_list_of_tables(value);
  // Only its keys show that a table without a header exists.
  return is_table(value) && (written.form == Form::section || !value.as<Table>()->entries.empty());
}

std::string path_of(const std::string& table, const std::string& key) {
  return (table.empty() ? table : table + '.') + events::toml_key(key);
}

/// Walks two documents together, and patches the text wherever they differ. A `path` is what a
/// header for the value would have between its brackets.
class Rewriter {
 public:
  Rewriter(const Layout& layout, Patch& patch) : layout_(layout), patch_(patch) {}

  void update(const Node& old, const Node& wanted, const Written& written,
              const std::string& path) {
    if (is_table(old) && is_table(wanted)) {
      update_table(*old.as<Table>(), *wanted.as<Table>(), written, path);
    } else if (old.as<List>() != nullptr && wanted.as<List>() != nullptr) {
      update_list(*old.as<List>(), *wanted.as<List>(), written, path);
    } else if (!has_same_value(old, wanted)) {
      patch_.replace_value(written, in_the_manner_of(layout_.at(written.span), wanted));
    }
  }

 private:
  static std::string in_the_manner_of(std::string_view old, const Node& value) {
    const auto* text = value.as<std::string>();
    const auto needs_escape = [](unsigned char c) { return c < ' ' || c == '\'' || c == 0x7F; };
    if (text == nullptr || !old.starts_with('\'') || std::ranges::any_of(*text, needs_escape)) {
      return toml_value(value);
    }
    return '\'' + *text + '\'';
  }

  void update_table(const Table& old, const Table& wanted, const Written& table,
                    const std::string& path) {
    const bool is_dotted = table.form == Form::dotted;
    const Run* home = is_dotted ? table.run : table.inner;
    const std::string prefix(is_dotted ? layout_.at(table.span) : "");
    const bool uses_headers =
        path.empty() || (table.last_section != nullptr && table.last_section != table.inner);

    auto unmatched = index_keys(old);
    std::size_t position = is_dotted ? table.member + 1 : 0;
    std::vector<std::string> own_section{'[' + path + ']'};
    std::vector<const Node*> new_sections;
    for (const Node& entry : wanted.entries) {
      const auto match = unmatched.find(entry.key);
      const Written* written = match != unmatched.end() ? table.keys.at(entry.key) : nullptr;
      if (written != nullptr && can_hold(*written, entry)) {
        update(*match->second, entry, *written, path_of(path, entry.key));
        unmatched.erase(match);
        if (written->run != nullptr && written->run == home) position = written->member + 1;
      } else if (uses_headers && (is_table(entry) || is_list_of_tables(entry))) {
        new_sections.push_back(&entry);
      } else if (home != nullptr) {
        patch_.add_member(*home, position, prefix + toml_pair(entry));
      } else {
        own_section.push_back(toml_pair(entry));
      }
    }
    for (const auto& [key, entry] : unmatched) remove(*table.keys.find(key)->second);

    // These come last, since the old entries may add sections of their own at the same offset.
    if (own_section.size() > 1) patch_.add_section(table.last_section->lines.end, own_section);
    for (const Node* entry : new_sections) {
      add_sections(table.last_section->lines.end, path_of(path, entry->key), *entry);
    }
  }

  void update_list(const List& old, const List& wanted, const Written& list,
                   const std::string& path) {
    const auto matches = match_items(old, wanted);
    std::size_t next = 0;
    for (std::size_t i = 0; i < matches.size(); ++i) {
      const Node& item = wanted.items[i];
      if (matches[i]) {
        for (; next < *matches[i]; ++next) remove(*list.items[next]);
        update(old.items[next], item, *list.items[next], path);
        ++next;
      } else if (list.form == Form::value) {
        patch_.add_member(*list.inner, next, toml_value(item));
      } else {
        add_section(next > 0 ? list.items[next - 1]->last_section->lines.end
                             : list.items.front()->inner->lines.begin,
                    "[[" + path + "]]", item);
      }
    }
    for (; next < list.items.size(); ++next) remove(*list.items[next]);
  }

  void remove(const Written& written) {
    if (written.form == Form::value) return patch_.remove_member(*written.run, written.member);
    if (written.form == Form::section) patch_.remove_header(*written.inner);
    for (const auto& [key, entry] : written.keys) remove(*entry);
    for (const Written* item : written.items) remove(*item);
  }

  void add_sections(std::size_t offset, const std::string& path, const Node& node) {
    if (const auto* list = node.as<List>()) {
      for (const Node& item : list->items) add_section(offset, "[[" + path + "]]", item);
    } else if (const auto& entries = node.as<Table>()->entries; are_tables(entries)) {
      for (const Node& entry : entries) add_sections(offset, path_of(path, entry.key), entry);
    } else {
      add_section(offset, '[' + path + ']', node);
    }
  }

  void add_section(std::size_t offset, const std::string& header, const Node& table) {
    std::vector<std::string> lines{header};
    for (const Node& entry : table.as<Table>()->entries) lines.push_back(toml_pair(entry));
    patch_.add_section(offset, lines);
  }

  const Layout& layout_;
  Patch& patch_;
};

std::string edit(std::string_view text, const Node& old, const Node& wanted) {
  const std::string_view mark = text.starts_with(kByteOrderMark) ? kByteOrderMark : "";
  std::string lines(text.substr(mark.size()));
  const std::string_view line_break = text.find("\r\n") != text.npos ? "\r\n" : "\n";
  const bool lacks_last_break = !lines.empty() && !lines.ends_with('\n');
  if (lacks_last_break) lines += line_break;

  const Layout layout(lines);
  Patch patch(layout, line_break);
  Rewriter(layout, patch).update(old, wanted, layout.root(), {});
  std::string result = patch.apply(lines);
  for (const char c : {'\n', '\r'}) {
    if (lacks_last_break && result.ends_with(c)) result.pop_back();
  }
  return result.insert(0, mark);
}

}  // namespace

Result<Node> parse_toml(const std::filesystem::path& file, std::string_view text) {
  events::Problems problems;
  std::optional<Node> root = events::read_document(
      file, AudioSource::borrow_memory({}, std::as_bytes(std::span(text))), problems);
  if (!root) return problems.to_error();
  return std::move(*root);
}

Result<std::string> rewrite_toml(const std::filesystem::path& file, std::string_view text,
                                 const Node& old, const Node& wanted) {
  if (has_same_value(old, wanted)) return std::string(text);
  std::string result = edit(text, old, wanted);
  const std::string refusal = events::to_text(file) + ": is left as it is, since the new text ";
  const Result<Node> parsed = parse_toml(file, result);
  if (!parsed) return Error{refusal + "would not load:\n" + parsed.error().message};
  if (!has_same_value(*parsed, wanted)) return Error{refusal + "would not read back the same"};
  return result;
}

}  // namespace throng::tools
