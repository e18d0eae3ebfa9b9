#pragma once

#include "events/live/clock.hpp"
#include "events/live/piece.hpp"

#include <throng/dialogue.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

// What the audio thread knows of the banks' dialogue. It is immutable. Times are in frames.

namespace throng::events {

struct Subtitle {
  std::string line;
  std::string speaker;
  std::string text;
};

/// A notice may outlast its bank, so it shares its subtitle. This holds the last share of each,
/// so that the audio thread never frees one.
using SubtitleKeeper = std::vector<std::shared_ptr<const Subtitle>>;

struct Line {
  /// The hash of its name.
  std::uint64_t id = 0;
  std::shared_ptr<const Subtitle> subtitle;
  Piece piece;
  /// The least that it lasts, and how long it does if no sound is heard.
  std::int64_t least = 0;
  std::int64_t unheard = 0;
  std::int64_t pause_after = 0;
};

/// A dialogue, or a line by itself.
struct Script {
  /// Into `DialogueTable::lines`. Never empty.
  std::vector<std::size_t> lines;
  bool waits_for_game = false;
  bool is_interruptible = true;
  int priority = 0;
  std::int64_t expiry = kNever;
};

struct DialogueTable {
  const Script* find(DialogueId id) const noexcept;
  const Line& line(const Script& script, std::size_t index) const noexcept {
    return lines[script.lines[index]];
  }

  std::vector<Line> lines;
  std::unordered_map<std::uint64_t, Script> scripts;
  BusPauses pauses;
};

/// The library must be locked.
DialogueTable make_dialogue_table(Library& library, SubtitleKeeper& keeper);

}  // namespace throng::events
