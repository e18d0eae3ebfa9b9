#include "tools/scan/scanned_bank.hpp"

#include "events/bank_draft.hpp"
#include "tools/toml/rewrite.hpp"

#include <span>

namespace throng::tools {
namespace {

using events::Field;
using events::Node;
using events::Table;

std::span<const Node> items_of(const Node& node) {
  const auto* list = node.as<events::List>();
  return list != nullptr ? std::span(list->items) : std::span(&node, 1);
}

/// Its keys have been checked.
void read_sound(const Node& node, std::size_t index, ScannedBank& bank) {
  const auto& table = *node.as<Table>();
  const auto file_key = std::ranges::find_if(table.entries, names_files);
  if (file_key == table.entries.end()) return;
  ScannedSound& sound = bank.sounds.emplace_back(ScannedSound{index});
  for (const Node& item : items_of(*file_key)) {
    std::optional<events::Located<std::filesystem::path>> path;
    Field(item, {}, bank.problems).read(path);
    if (path) sound.files.push_back({*item.as<std::string>(), std::move(path->value)});
  }
  if (const Node* hashes = table.find("hash")) {
    for (const Node& item : items_of(*hashes)) {
      if (const auto* digits = item.as<std::string>()) sound.hashes.push_back(*digits);
    }
  }
}

}  // namespace

Result<ScannedBank> ScannedBank::parse(const std::filesystem::path& file, std::string_view text) {
  Result<Node> document = parse_toml(file, text);
  if (!document) return document.error();
  ScannedBank bank;
  bank.problems.add_file(file);
  bank.document = std::move(*document);

  events::BankDraft draft;
  read_table(Field(bank.document, {}, bank.problems), {}, events::bank_keys(), draft);
  const Node* sounds = bank.document.as<Table>()->find("sound");
  if (bank.problems.count() == 0 && sounds != nullptr) {
    std::size_t index = 0;
    for (const Node& node : sounds->as<Table>()->entries) read_sound(node, index++, bank);
  }
  if (bank.problems.count() > 0) return bank.problems.to_error();
  return bank;
}

}  // namespace throng::tools
