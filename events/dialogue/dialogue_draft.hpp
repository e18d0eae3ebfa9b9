#pragma once

#include "events/field.hpp"

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace throng::events {

struct BankDraft;

/// No line is shorter, whatever its sound. So a tick never has more than a few.
inline constexpr Seconds kShortestLine{0.01};

struct LineDraft {
  Place place;
  std::string speaker;
  std::string text;
  std::optional<Located<std::string>> sound;
  std::optional<Seconds> duration;
  Seconds pause_after{};
  /// True even if the value of the key was rejected.
  bool has_content = false;
};

struct DialogueDraft {
  Place place;
  /// None if the key is missing, and empty if it was rejected.
  std::optional<std::vector<Located<std::string>>> lines;
  bool waits_for_game = false;
  int priority = 128;
  bool interruptible = true;
  std::optional<Seconds> expiry;
};

/// A bank's `[line.NAME]` and `[dialogue.NAME]`.
struct SpeechDraft {
  std::map<std::string, LineDraft, std::less<>> lines;
  std::map<std::string, DialogueDraft, std::less<>> dialogues;
};

void read_lines(const Field& field, SpeechDraft& speech);
void read_dialogues(const Field& field, SpeechDraft& speech);
std::vector<KeyList> list_dialogue_keys();

/// Reports what the bank's lines and dialogues lack.
void check_speech(const BankDraft& bank, Problems& problems);

}  // namespace throng::events
