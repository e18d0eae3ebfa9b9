#include "tools/scan/scan.hpp"

#include "events/bank_draft.hpp"
#include "events/wording.hpp"
#include "tools/scan/audio_folder.hpp"
#include "tools/scan/file_survey.hpp"
#include "tools/text_file.hpp"
#include "tools/toml/rewrite.hpp"

#include <algorithm>
#include <ostream>
#include <set>

namespace throng::tools {
namespace {

namespace fs = std::filesystem;
using events::List;
using events::Node;
using events::Table;
using events::title;
using events::to_text;

/// About 8 MB of stereo, if it were held in memory.
constexpr Seconds kLongestUnstreamed{20};
constexpr std::string_view kNewBank = "format = 1\n";

Node string_node(std::string key, std::string text) {
  return {std::move(key), {}, std::move(text)};
}

/// One string, or a list of them.
Node hash_node(const std::vector<std::string>& hashes, bool is_list) {
  if (!is_list) return string_node("hash", hashes.front());
  List list;
  for (const std::string& digits : hashes) list.items.push_back(string_node({}, digits));
  return {"hash", {}, std::move(list)};
}

/// Brings a copy of a bank's document into line with a survey of its files.
class BankUpdate {
 public:
  BankUpdate(const ScannedBank& bank, const FileSurvey& survey, std::ostream& log)
      : bank_(bank), survey_(survey), log_(log), document_(bank.document) {
    std::vector<Node>& top = std::get<Table>(document_.value).entries;
    auto table = std::ranges::find(top, "sound", &Node::key);
    const bool is_new = table == top.end();
    if (is_new) table = top.insert(table, {"sound", {}, Table{}});
    std::vector<Node>& sounds = std::get<Table>(table->value).entries;
    for (const Node& sound : sounds) names_.insert(sound.key);

    std::span<const SurveyedUse> uses = survey.uses;
    for (const ScannedSound& sound : bank.sounds) {
      update_sound(uses.first(sound.files.size()), sounds[sound.index]);
      uses = uses.subspan(sound.files.size());
    }
    for (const SurveyedFile& file : survey.files) {
      if (!file.is_used && !file.in_folder.empty()) add_sound(file, sounds);
    }
    if (is_new && sounds.empty()) top.pop_back();
  }

  const Node& document() const { return document_; }
  /// A line for each change.
  const std::string& changes() const { return changes_; }

  std::string totals() const {
    return events::counted(names_.size(), "sound") + "; " + to_text(added_) + " added, " +
           to_text(moved_) + " moved, " + to_text(hashed_) + " hashed, " +
           events::counted(bad_files_, "file") + " missing or bad";
  }

 private:
  void update_sound(std::span<const SurveyedUse> uses, Node& node) {
    std::vector<Node>& keys = std::get<Table>(node.value).entries;
    const auto file_key = std::ranges::find_if(keys, names_files);
    auto* list = std::get_if<List>(&file_key->value);
    const std::string owner = title("sound", node.key);
    std::vector<std::string> hashes;
    for (std::size_t i = 0; i < uses.size(); ++i) {
      Node& path = list != nullptr ? list->items[i] : *file_key;
      hashes.push_back(update_file(owner, uses[i], path));
    }
    Node hash = hash_node(hashes, list != nullptr);
    if (const auto old = std::ranges::find(keys, "hash", &Node::key); old != keys.end()) {
      *old = std::move(hash);
    } else if (std::ranges::count(hashes, kNoHash) < std::ssize(hashes)) {
      keys.insert(file_key + 1, std::move(hash));
    }
  }

  /// Gives its hash.
  std::string update_file(const std::string& owner, const SurveyedUse& use, Node& node) {
    const SurveyedFile& file = survey_.files[use.file];
    auto& path = std::get<std::string>(node.value);
    if (use.has_moved) {
      note(moved_, "move " + owner + ": " + path + " -> " + file.written);
      path = file.written;
    } else if (file.error) {
      warn(bank_.problems.describe(node.place, "warning: " + owner + ": " + file.error->message));
      // With its old hash, it can be followed once it is back.
      return use.digits;
    } else if (use.content != file.content) {
      note(hashed_, "hash " + owner + ": " + path);
    }
    return write_hash(*file.content, path);
  }

  void add_sound(const SurveyedFile& file, std::vector<Node>& sounds) {
    if (file.error) return warn("warning: " + file.error->message + "; it is left out");
    Table keys{{string_node("file", file.written),
                string_node("hash", write_hash(*file.content, file.written))}};
    const bool is_long = file.duration > kLongestUnstreamed;
    if (is_long) keys.entries.push_back({"stream", {}, true});
    sounds.push_back({claim_name(file.in_folder), {}, std::move(keys)});
    note(added_, "add " + title("sound", sounds.back().key) + ": " + file.written +
                     (is_long ? ", streamed" : ""));
  }

  /// "guns/shot", or if that is taken "guns/shot.wav", then "guns/shot.wav-2".
  std::string claim_name(const fs::path& path) {
    const std::string whole = to_bank_path(path);
    std::string name = whole.substr(0, whole.rfind('.'));
    for (int attempt = 1; !names_.insert(name).second; ++attempt) {
      name = attempt == 1 ? whole : whole + '-' + to_text(attempt);
    }
    return name;
  }

  void note(int& count, const std::string& change) {
    ++count;
    changes_.append(change) += '\n';
  }

  void warn(const std::string& warning) {
    ++bad_files_;
    log_ << warning << '\n';
  }

  const ScannedBank& bank_;
  const FileSurvey& survey_;
  std::ostream& log_;
  Node document_;
  std::set<std::string> names_;
  std::string changes_;
  int added_ = 0;
  int moved_ = 0;
  int hashed_ = 0;
  std::size_t bad_files_ = 0;
};

}  // namespace

Result<void> scan(const ScanOptions& options, std::ostream& out, std::ostream& log) {
  const fs::path path = options.bank.value_or(options.folder / "bank.toml");
  const Result<TextFile> file = TextFile::read(path);
  if (!file) return file.error();
  const std::string_view old_text = file->text() ? *file->text() : kNewBank;
  const Result<ScannedBank> bank = ScannedBank::parse(path, old_text);
  if (!bank) return bank.error();
  const Result<FileSurvey> survey = survey_files(options.folder, path, *bank, log);
  if (!survey) return survey.error();

  const BankUpdate update(*bank, *survey, log);
  const Result<std::string> text = rewrite_toml(path, old_text, bank->document, update.document());
  if (!text) return text.error();
  if (!options.is_dry_run) {
    if (Result<void> replaced = file->replace(*text); !replaced) return replaced;
  }
  const char* outcome = options.is_dry_run ? "not written (dry run)" : "written";
  out << update.changes() << to_text(path) << ": "
      << (*text == file->text() ? "unchanged" : outcome) << ", " << update.totals() << '\n';
  return {};
}

}  // namespace throng::tools
