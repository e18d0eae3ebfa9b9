#include "tools/toml/rewrite.hpp"

#include "tests/tools/random_toml.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <set>

namespace throng::test {
namespace {

using events::List;
using events::Node;
using events::Table;

constexpr unsigned kSeeds = 2000;

Node parse(const std::string& text) {
  const Result<Node> root = tools::parse_toml("a.toml", text);
  if (!root) throw std::runtime_error(root.error().message + '\n' + text);
  return *root;
}

std::string rewrite(const std::string& text, const std::function<void(Node&)>& change) {
  const Node old = parse(text);
  Node wanted = old;
  change(wanted);
  const Result<std::string> result = tools::rewrite_toml("a.toml", text, old, wanted);
  if (!result) throw std::runtime_error(result.error().message + '\n' + text);
  return *result;
}

std::vector<Node>& keys(Node& table) { return std::get<Table>(table.value).entries; }
std::vector<Node>& items(Node& list) { return std::get<List>(list.value).items; }
Node& at(Node& table, const std::string& key) {
  return *std::ranges::find(keys(table), key, &Node::key);
}
Node number(const std::string& key, std::int64_t value) { return {key, {}, value}; }

/// To compare documents without the code that is being tested.
void flatten(const Node& node, const std::string& path, std::set<std::string>& lines) {
  std::string line = path + ' ' + std::to_string(node.value.index());
  if (const auto* flag = node.as<bool>()) line += *flag ? "true" : "false";
  if (const auto* integer = node.as<std::int64_t>()) line += std::to_string(*integer);
  if (const auto* fraction = node.as<double>()) line += std::to_string(*fraction);
  if (const auto* text = node.as<std::string>()) line += *text;
  lines.insert(line);
  if (const auto* table = node.as<Table>()) {
    for (const Node& entry : table->entries) flatten(entry, path + '/' + entry.key, lines);
  } else if (const auto* list = node.as<List>()) {
    int index = 0;
    for (const Node& item : list->items) flatten(item, path + '/' + std::to_string(index++), lines);
  }
}

std::size_t count(const std::string& text, const std::string& part) {
  std::size_t found = 0;
  for (auto at = text.find(part); at != text.npos; at = text.find(part, at + 1)) ++found;
  return found;
}

TEST(Rewrite, MakesAnyChangeAndKeepsEveryCommentAndTheLineEndings) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    RandomToml random(seed);
    const std::string text = random.text();
    std::set<std::string> wanted;
    const std::string result = rewrite(text, [&](Node& root) {
      random.change(root);
      flatten(root, {}, wanted);
    });
    std::set<std::string> got;
    flatten(parse(result), {}, got);
    ASSERT_EQ(got, wanted);
    for (const std::string& comment : random.comments()) ASSERT_EQ(count(result, comment), 1U);
    ASSERT_EQ(count(result, "\r"), count(text, "\r") > 0 ? count(result, "\n") : 0);
    ASSERT_EQ(result.starts_with("\xEF"), text.starts_with("\xEF"));
  }
}

TEST(Rewrite, RemovesNoByteWhenItAdds) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    RandomToml random(seed);
    const std::string text = random.text();
    std::size_t found = 0;
    for (const char c : rewrite(text, [&](Node& root) { random.add_to(root); })) {
      if (found < text.size() && c == text[found]) ++found;
    }
    ASSERT_EQ(found, text.size()) << "seed " << seed;
  }
}

TEST(Rewrite, TouchesOnlyTheValuesThatChange) {
  for (unsigned seed = 0; seed < kSeeds; ++seed) {
    const std::string text = RandomToml(seed).text();
    std::string expected = text;
    const std::function<void(Node&)> negate = [&](Node& node) {
      if (node.as<Table>() != nullptr) std::ranges::for_each(keys(node), negate);
      if (node.as<List>() != nullptr) std::ranges::for_each(items(node), negate);
      auto* value = std::get_if<std::int64_t>(&node.value);
      if (value == nullptr || *value < 1'000'000 || *value % 2 == 0) return;
      expected.insert(expected.find(std::to_string(*value)), "-");
      *value = -*value;
    };
    const std::string result = rewrite(text, negate);
    ASSERT_EQ(result, expected) << "seed " << seed;
  }
}

TEST(Rewrite, WritesANewKeyInTheMannerOfItsTable) {
  const auto add = [](Node& root) {
    std::vector<Node>& table = keys(at(root, "t"));
    table.insert(table.begin() + (table.empty() ? 0 : 1), number("n", 9));
  };
  EXPECT_EQ(rewrite("[t]\n  a = 1 # A\n  # B\n  b = 2", add),
            "[t]\n  a = 1 # A\n  n = 9\n  # B\n  b = 2");
  EXPECT_EQ(rewrite("t.a = 1\nu = 2\n", add), "t.a = 1\nt.n = 9\nu = 2\n");
  EXPECT_EQ(rewrite("t = { a = 1, b = 2 }", add), "t = { a = 1, n = 9, b = 2 }");
  EXPECT_EQ(rewrite("t = {}", add), "t = { n = 9 }");
  EXPECT_EQ(rewrite("day = 2020-01-02 03:04:05\n[t.a]\n", add),
            "day = 2020-01-02 03:04:05\n[t.a]\n\n[t]\nn = 9\n");
}

TEST(Rewrite, PutsANewTableWithItsKindAndCanTakeItOutAgain) {
  const std::string text = "[t.a]\nx = 1\n# y = 2\n\n# Others\n[u]\n";
  const std::string longer = rewrite(text, [](Node& root) {
    keys(at(root, "t")).push_back({"b c", {}, Table{{number("x", 3)}}});
  });
  EXPECT_EQ(longer, "[t.a]\nx = 1\n# y = 2\n\n[t.\"b c\"]\nx = 3\n\n# Others\n[u]\n");
  EXPECT_EQ(rewrite(longer, [](Node& root) { keys(at(root, "t")).pop_back(); }), text);
}

TEST(Rewrite, LeavesCommentsWithTheItemsThatStay) {
  const std::string text = "l = [\n  1, # one\n  2, # two\n  3, # three\n  4,\n]\n";
  const auto last_to_front = [](Node& root) {
    std::vector<Node>& list = items(at(root, "l"));
    std::rotate(list.begin(), list.end() - 1, list.end());
  };
  const auto drop_first = [](Node& root) {
    items(at(root, "l")).erase(items(at(root, "l")).begin());
  };
  EXPECT_EQ(rewrite(text, last_to_front), "l = [\n  4,\n  1, # one\n  2, # two\n  3, # three\n]\n");
  EXPECT_EQ(rewrite(text, drop_first), "l = [\n  # one\n  2, # two\n  3, # three\n  4,\n]\n");
  EXPECT_EQ(rewrite("l = [1, 2, 3]", last_to_front), "l = [3, 1, 2]");
  EXPECT_EQ(rewrite("l = [1, 2, 3]", drop_first), "l = [2, 3]");
  EXPECT_EQ(rewrite(text, [](Node& root) { at(root, "l").value = 0.1; }),
            "# one\n# two\n# three\nl = 0.1\n");
}

TEST(Rewrite, KeepsSingleQuotesWhereItCan) {
  const auto set = [](const std::string& text) {
    return rewrite("a = 'x'", [&](Node& root) { at(root, "a").value = text; });
  };
  EXPECT_EQ(set("C:\\\"é\""), "a = 'C:\\\"é\"'");
  EXPECT_EQ(set("it's"), "a = \"it's\"");
}

TEST(Rewrite, RefusesWhatWouldNotReadBack) {
  const auto error_for = [](const std::string& text) {
    Node wanted = parse("");
    keys(wanted).push_back({"a", {}, text});
    return tools::rewrite_toml("a.toml", "", parse(""), wanted).error().message;
  };
  EXPECT_TRUE(error_for("caf\xe9 noir").starts_with("a.toml: is left as it is"));
  EXPECT_TRUE(error_for(std::string(events::kMaxDocumentBytes, 'x'))
                  .ends_with("is larger than 16 MiB, the limit for a TOML file"));
}

}  // namespace
}  // namespace throng::test
