#pragma once

#include "events/field.hpp"

#include <optional>
#include <string>
#include <vector>

// Events and assignments as they are written.

namespace throng::events {

/// In any one list.
inline constexpr std::size_t kMaxTags = 32;

/// What an event, an assignment or a layer changes about the sound that it plays.
struct Overrides {
  /// Added to the sound's.
  std::optional<float> volume_db{};
  /// Multiplies the sound's.
  std::optional<float> pitch{};
  // These replace the sound's.
  std::optional<bool> loop{};
  std::optional<Located<float>> min_distance{};
  std::optional<Located<float>> max_distance{};
  std::optional<Located<double>> start{};
  std::optional<Located<double>> end{};
};

struct AssignmentDraft {
  Place place;
  /// Each once.
  std::vector<std::string> tags;
  std::optional<Located<std::string>> sound;
  bool silent = false;
  Overrides overrides;
  std::optional<float> fade_in;
};

struct EventDraft : AssignmentDraft {
  std::optional<Located<std::string>> stop;
  std::optional<Located<float>> fade;
  bool release = false;
};

}  // namespace throng::events
