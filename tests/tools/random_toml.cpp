#include "tests/tools/random_toml.hpp"

#include <utility>

// No expression draws twice, since compilers differ in the order of operands.

namespace throng::test {
namespace {

using events::List;
using events::Node;
using events::Table;

constexpr int kDeepest = 3;

/// Null if it is neither a table nor a list.
std::vector<Node>* children_of(Node& node) {
  if (auto* table = std::get_if<Table>(&node.value)) return &table->entries;
  auto* list = std::get_if<List>(&node.value);
  return list != nullptr ? &list->items : nullptr;
}

}  // namespace

std::string RandomToml::pick(std::initializer_list<const char*> choices) {
  return choices.begin()[below(choices.size())];
}

std::string RandomToml::line_end() {
  std::string text;
  do {
    text += spaces();
    if (one_in(3)) {
      const std::string start = "#" + serial();
      text += comments_.emplace_back(start + pick({";", " a = 'b", " [\"x]", " é }, #", " \\"}));
    }
    text += line_break_;
  } while (one_in(3));
  return text;
}

std::string RandomToml::key() {
  std::string key = pick({"@", "k-@", "\"a.b = @\"", "'#]\\@'", R"("\u00e9\"@")", "\"音 @\""});
  return key.replace(key.find('@'), 1, serial());
}

std::string RandomToml::value(int depth) {
  const std::size_t kind = below(depth < kDeepest ? 6 : 3);
  if (kind == 0) return serial();
  if (kind == 1) return pick({"true", "1.50", "-1e3", "nan", "0xFF", "1_000"});
  if (kind == 2) {
    std::string text = pick(
        {"''", R"("a\"# ]")", R"('C:\')", "'''x@[a]@# no'''''", R"("""\@ b = "1"""")", "\"é, }\""});
    for (auto at = text.find('@'); at != text.npos; at = text.find('@')) {
      text.replace(at, 1, line_break_);
    }
    return text;
  }
  if (kind > 3) return list(depth);
  std::string text;
  for (const std::string& pair : pairs(depth + 1)) {
    text.append(text.empty() ? "" : ",").append(spaces()).append(pair).append(spaces());
  }
  return '{' + text + '}';
}

std::string RandomToml::list(int depth) {
  const bool has_lines = one_in(2);
  const auto gap = [&] {
    std::string text = has_lines && one_in(2) ? line_end() : "";
    return text += spaces();
  };
  std::string text = '[' + gap();
  for (std::size_t left = below(5); left > 0; --left) {
    text += value(depth + 1);
    if (one_in(4)) text += gap();
    if (left > 1 || one_in(2)) text += ',';
    text += gap();
  }
  return text + ']';
}

std::vector<std::string> RandomToml::pairs(int depth) {
  std::vector<std::string> all;
  for (std::size_t left = below(4); left > 0; --left) {
    std::string start = key();
    start += spaces();
    if (depth < kDeepest && one_in(4)) {
      start += '.' + spaces();
      for (const std::string& pair : pairs(depth + 1)) all.push_back(start + pair);
    } else {
      start += '=' + spaces();
      all.push_back(start + value(depth));
    }
  }
  // The keys of a dotted table need not be together.
  if (all.size() > 1) std::swap(all.front(), all[below(all.size())]);
  return all;
}

std::string RandomToml::header(const std::string& path, bool is_in_list) {
  std::string text = spaces() + (is_in_list ? "[[" : "[");
  text += spaces() + path;
  text += spaces() + (is_in_list ? "]]" : "]");
  return text + line_end();
}

/// The pairs of a table, and then the sections within it.
std::string RandomToml::section(const std::string& path, int depth) {
  std::string text;
  for (const std::string& pair : pairs(depth)) {
    text += spaces() + pair;
    text += line_end();
  }
  const std::string outer = path.empty() ? path : path + '.';
  if (depth < kDeepest && one_in(5)) {
    const std::string dotted = key();
    text += dotted + ".x = true" + line_end();
    text += sections(outer + dotted + '.' + key(), depth + 1);
  }
  for (std::size_t left = depth < kDeepest ? below(3) : 0; left > 0; --left) {
    text += sections(outer + key(), depth + 1);
  }
  return text;
}

std::string RandomToml::sections(const std::string& path, int depth) {
  std::string text;
  const std::size_t kind = below(depth < kDeepest ? 4 : 2);
  if (kind >= 2) text = sections(path + '.' + key(), depth + 1);
  // A table may also get its header after one that is within it.
  const std::size_t count = kind == 2 ? 0 : kind == 1 ? 1 + below(3) : 1;
  for (std::size_t i = 0; i < count; ++i) {
    text += header(path, kind == 1);
    text += section(path, depth);
  }
  return text;
}

std::string RandomToml::text() {
  line_break_ = pick({"\n", "\r\n"});
  std::string text = pick({"", "", "\xEF\xBB\xBF"});
  text += line_end() + "first = true" + line_break_;
  text += section({}, 0);
  if (one_in(4)) text.resize(text.size() - line_break_.size());
  return text;
}

Node RandomToml::node(int depth) {
  Node made{pick({"new", "", "a.b ", "\"\n]\\", "é'"}), {}, {}};
  made.key += serial();
  const std::size_t kind = below(depth < kDeepest ? 8 : 4);
  if (kind == 0) made.value = one_in(2);
  if (kind == 1) made.value = std::int64_t{-3};
  if (kind == 2) made.value = static_cast<double>(below(30)) / 10;
  if (kind == 3) made.value = pick({"", "plain", "it's", "\"\"\"\r\n# \\", "\x7F\t音"});
  if (kind >= 4) made.value = Table{};
  if (kind >= 7) made.value = List{};
  if (auto* children = children_of(made)) {
    for (std::size_t left = below(3); left > 0; --left) children->push_back(node(depth + 1));
  }
  return made;
}

void RandomToml::add_to(Node& parent) {
  std::vector<Node>* children = children_of(parent);
  if (children == nullptr) return;
  for (Node& child : *children) add_to(child);
  while (one_in(4)) {
    Node added = node(1);
    // A list of tables stays one, and so keeps its headers.
    if (parent.as<List>() != nullptr) added.value = Table{{node(1)}};
    const auto position = static_cast<std::ptrdiff_t>(below(children->size() + 1));
    children->insert(children->begin() + position, std::move(added));
  }
}

void RandomToml::change(Node& parent) {
  std::vector<Node>* children = children_of(parent);
  if (children == nullptr) return;
  for (Node& child : *children) {
    if (one_in(10)) child.value = node(1).value;
    change(child);
  }
  std::erase_if(*children, [&](const Node&) { return one_in(6); });
  if (children->size() > 1 && one_in(3)) {
    std::swap(children->back(), (*children)[below(children->size() - 1)]);
  }
  if (one_in(5)) add_to(parent);
}

}  // namespace throng::test
