#include "events/dialogue/dialogue_table.hpp"

#include <algorithm>
#include <utility>

namespace throng::events {
namespace {

/// How long a line that is said by itself may wait.
constexpr Seconds kRemarkExpiry{5};

Seconds reading_time(std::string_view text) {
  constexpr Seconds kTimeToNotice{1};
  constexpr double kCharactersPerSecond = 15;
  const auto starts_character = [](char byte) { return (byte & 0xC0) != 0x80; };
  const auto characters = static_cast<double>(std::ranges::count_if(text, starts_character));
  return kTimeToNotice + Seconds(characters / kCharactersPerSecond);
}

Line make_line(Library& library, const BankContents& bank, const std::string& name,
               const LineDraft& draft) {
  const Mixer& mixer = library.mixer();
  Line line{.id = hash_name(name),
            .subtitle = std::make_shared<Subtitle>(Subtitle{name, draft.speaker, draft.text}),
            .piece = {.bus = Bus::dialogue},
            .least = frames_in(draft.duration.value_or(kShortestLine), mixer),
            .pause_after = frames_in(draft.pause_after, mixer)};
  if (draft.sound) line.piece = make_piece(library, bank, draft.sound->value, Role::dialogue, name);
  const Course& course = line.piece.course;
  const Seconds length((course.end - course.start) / course.pitch);
  const Seconds usual = length > Seconds::zero() ? length : reading_time(draft.text);
  line.unheard = std::max(line.least, frames_in(draft.duration.value_or(usual), mixer));
  return line;
}

Script make_script(const DialogueDraft& draft, const Mixer& mixer) {
  return {.lines = {},
          .waits_for_game = draft.waits_for_game,
          .is_interruptible = draft.interruptible,
          .priority = draft.priority,
          .expiry = draft.expiry ? frames_in(*draft.expiry, mixer) : kNever};
}

void add_bank(Library& library, const BankContents& bank, DialogueTable& table) {
  const Mixer& mixer = library.mixer();
  std::unordered_map<std::string_view, std::size_t> index_by_name;
  for (const auto& [name, draft] : bank.speech.lines) {
    index_by_name.emplace(name, table.lines.size());
    table.lines.push_back(make_line(library, bank, name, draft));
    table.pauses.add(table.lines.back().piece.bus, mixer);
  }
  for (const auto& [name, draft] : bank.speech.dialogues) {
    Script script = make_script(draft, mixer);
    for (const auto& line : *draft.lines) script.lines.push_back(index_by_name.at(line.value));
    table.scripts.try_emplace(hash_name(name), std::move(script));
  }
  Script remark = make_script({}, mixer);
  remark.expiry = frames_in(kRemarkExpiry, mixer);
  for (const auto& [name, index] : index_by_name) {
    remark.lines = {index};
    table.scripts.try_emplace(hash_name(name), remark);
  }
}

}  // namespace

const Script* DialogueTable::find(DialogueId id) const noexcept {
  const auto found = scripts.find(id.hash);
  return found != scripts.end() ? &found->second : nullptr;
}

DialogueTable make_dialogue_table(Library& library, SubtitleKeeper& keeper) {
  DialogueTable table;
  for (const BankContents* bank : library.banks()) add_bank(library, *bank, table);
  std::erase_if(keeper, [](const auto& subtitle) { return subtitle.use_count() == 1; });
  for (const Line& line : table.lines) keeper.push_back(line.subtitle);
  return table;
}

}  // namespace throng::events
