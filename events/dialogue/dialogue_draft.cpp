#include "events/dialogue/dialogue_draft.hpp"

#include "events/keys.hpp"

#include <array>
#include <utility>

namespace throng::events {
namespace {

constexpr Range<double> kLineSecondsRange{kShortestLine.count(), kDurationSecondsRange.max};

void read_text(const Field& field, std::string& target) {
  const auto* text = field.node().as<std::string>();
  if (text == nullptr) return field.reject("use text in quotes");
  target = *text;
}

/// A line needs one key of this kind.
LineDraft& with_content(LineDraft& line) {
  line.has_content = true;
  return line;
}

void read_line_names(const Field& field, DialogueDraft& dialogue) {
  auto& names = dialogue.lines.emplace();
  const auto* list = field.node().as<List>();
  if (list == nullptr || list->items.empty()) {
    return field.reject(R"(use a list of one or more lines' names, such as ["warning", "taunt"])");
  }
  const std::string owner = std::string(field.owner()) + ": one of its lines";
  for (const Node& item : list->items) {
    std::optional<Located<std::string>> name;
    Field(item, owner, field.problems()).read(name);
    if (name) names.push_back(std::move(*name));
  }
}

void read_advance(const Field& field, DialogueDraft& dialogue) {
  constexpr std::array<std::string_view, 2> kNames{"auto", "game"};
  if (const auto index = field.choice(kNames)) dialogue.waits_for_game = *index == 1;
}

constexpr Key<LineDraft> kLineKeys[] = {
    {"speaker", [](auto& f, auto& l) { read_text(f, l.speaker); }},
    {"text", [](auto& f, auto& l) { read_text(f, with_content(l).text); }},
    {"sound", [](auto& f, auto& l) { f.read(with_content(l).sound); }},
    {"duration", [](auto& f, auto& l) { f.read(with_content(l).duration, kLineSecondsRange); }},
    {"pause_after", [](auto& f, auto& l) { f.read(l.pause_after, kDurationSecondsRange); }},
};

constexpr Key<DialogueDraft> kDialogueKeys[] = {
    {"lines", read_line_names},
    {"advance", read_advance},
    {"priority", [](auto& f, auto& d) { f.read(d.priority, kPriorityRange); }},
    {"interruptible", [](auto& f, auto& d) { f.read(d.interruptible); }},
    {"expiry", [](auto& f, auto& d) { f.read(d.expiry, kDurationSecondsRange); }},
};

}  // namespace

void read_lines(const Field& field, SpeechDraft& speech) {
  read_named_tables(field, kLineKeys, speech.lines);
}

void read_dialogues(const Field& field, SpeechDraft& speech) {
  read_named_tables(field, kDialogueKeys, speech.dialogues);
}

std::vector<KeyList> list_dialogue_keys() {
  return {{"Line", names_of(kLineKeys)}, {"Dialogue", names_of(kDialogueKeys)}};
}

void check_speech(const BankDraft& bank, Problems& problems) {
  for (const auto& [name, line] : bank.speech.lines) {
    const std::string owner = title("line", name);
    if (line.sound) check_name(*line.sound, owner, "sound", bank.sounds, problems);
    if (!line.has_content) problems.add(line.place, owner + ": it is empty; add text or sound");
  }
  for (const auto& [name, dialogue] : bank.speech.dialogues) {
    const std::string owner = title("dialogue", name);
    if (!dialogue.lines) {
      problems.add(dialogue.place, owner + ": it has no lines; add lines = [\"NAME\"]");
      continue;
    }
    for (const auto& line : *dialogue.lines) {
      check_name(line, owner, "line", bank.speech.lines, problems);
    }
  }
}

}  // namespace throng::events
