#include "tools/header/header.hpp"

#include "events/bank_draft.hpp"
#include "events/wording.hpp"
#include "tools/header/identifiers.hpp"

#include <throng/staged_file.hpp>

#include <ostream>
#include <system_error>

namespace throng::tools {
namespace {

namespace fs = std::filesystem;
using events::to_text;
using Names = std::set<std::string>;

/// All that a game may spell.
struct BankNames {
  Names events, tags, parameters, tracks, dialogues, sounds, buses, snapshots, load_groups;
};

struct Section {
  std::string_view cpp_namespace;
  std::string_view type;
  Names BankNames::* names;
};

constexpr Section kSections[] = {
    {"events", "::throng::EventId", &BankNames::events},
    {"tags", "::throng::Tag", &BankNames::tags},
    {"parameters", "::throng::GameParameter", &BankNames::parameters},
    {"tracks", "::throng::TrackId", &BankNames::tracks},
    {"dialogues", "::throng::DialogueId", &BankNames::dialogues},
    {"sounds", "::std::string_view", &BankNames::sounds},
    {"buses", "::std::string_view", &BankNames::buses},
    {"snapshots", "::std::string_view", &BankNames::snapshots},
    {"load_groups", "::std::string_view", &BankNames::load_groups},
};

template <class Map>
void add_keys(const Map& map, Names& names) {
  for (const auto& entry : map) names.insert(entry.first);
}

void add_names(const events::BankDraft& bank, BankNames& names) {
  add_keys(bank.events, names.events);
  add_keys(bank.game_parameters, names.parameters);
  add_keys(bank.music.tracks, names.tracks);
  add_keys(bank.music.tags, names.tags);
  add_keys(bank.speech.dialogues, names.dialogues);
  add_keys(bank.speech.lines, names.dialogues);
  add_keys(bank.sounds, names.sounds);
  add_keys(bank.buses, names.buses);
  add_keys(bank.snapshots, names.snapshots);

  const auto add_tags = [&](const auto& tags) { names.tags.insert(tags.begin(), tags.end()); };
  for (const auto& [name, event] : bank.events) add_tags(event.tags);
  for (const auto& assignment : bank.assignments) add_tags(assignment.tags);
  for (const auto& [name, track] : bank.music.tracks) add_tags(track.tags);
  for (const auto& [name, sound] : bank.sounds) {
    for (const auto& layer : sound.layers) add_tags(layer.when);
    if (sound.load_group) names.load_groups.insert(sound.load_group->value);
  }
}

Result<std::string> write_header(const BankNames& all, const std::string& cpp_namespace) {
  std::string text =
      "// Written by `throng header`. Edit the bank, and run that again.\n"
      "#pragma once\n\n#include <throng/director.hpp>\n\n#include <string_view>\n";
  for (const Section& section : kSections) {
    const Names& names = all.*section.names;
    if (names.empty()) continue;
    const Result<std::vector<std::string>> identifiers = make_identifiers(names);
    if (!identifiers) return identifiers.error();
    text.append("\nnamespace ").append(cpp_namespace).append("::").append(section.cpp_namespace);
    text += " {\n";
    auto identifier = identifiers->begin();
    for (const std::string& name : names) {
      text.append("inline constexpr ").append(section.type).append(" ").append(*identifier++);
      text.append("{").append(cpp_string(name)).append("};").append(cpp_comment(name)) += '\n';
    }
    text += "}\n";
  }
  return text;
}

Result<void> save(const fs::path& file, const std::string& text) {
  if (const Result<std::string> old = events::read_text(file); old && *old == text) return {};
  Result<StagedFile> staged = StagedFile::create(file);
  if (!staged) return staged.error();
  const Result<void> written = staged->write(text);
  return written ? staged->commit() : written;
}

}  // namespace

Result<void> header(const HeaderOptions& options, std::ostream& out) {
  if (!is_namespace_name(options.cpp_namespace)) {
    return Error{"--namespace: use a C++ name, such as audio or game::audio"};
  }
  events::Problems problems;
  BankNames names;
  for (const fs::path& bank : options.banks) {
    std::error_code ignored;
    if (options.output && fs::equivalent(bank, *options.output, ignored)) {
      return Error{to_text(*options.output) + ": is the bank; write to another file"};
    }
    events::BankDraft draft;
    events::read_bank_file(bank, bank, draft, problems);
    add_names(draft, names);
  }
  if (problems.count() > 0) return problems.to_error();

  const Result<std::string> text = write_header(names, options.cpp_namespace);
  if (!text) return Error{to_text(options.banks.front()) + ": " + text.error().message};
  if (options.output) return save(*options.output, *text);
  out << *text;
  return {};
}

}  // namespace throng::tools
