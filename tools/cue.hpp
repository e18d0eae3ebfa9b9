#pragma once

#include "events/field.hpp"

#include <throng/settings.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace throng::tools {

/// The longest scene, and the latest time that a cue may name.
inline constexpr double kMaxSceneSeconds = 86'400;
/// Plays and other cues that fall within a scene.
inline constexpr int kMaxSteps = 2'000'000;

enum class Action : std::uint8_t { play, stop, pause, resume, release, seek, set };

/// One `[[cue]]` as it is written, but for `voice_name` and what `schedule` cuts off.
struct Cue {
  events::Place place;
  Action action = Action::play;
  /// The sound of a play, or else a voice's or bus's name. None if it was rejected.
  std::optional<events::Located<std::string>> target;
  std::optional<events::Located<std::string>> as;
  double at = 0;
  int repeat = 1;
  double every = 0;
  Seconds fade{};
  /// `from` of a play, or `to` of a seek.
  std::optional<Seconds> position;
  std::optional<float> volume_db;
  std::optional<float> pitch;
  std::optional<float> pan;
  std::optional<float> level;
  std::optional<int> priority;
  /// Set by `bind_cues`: the voice name that a play gives, or that another cue acts on. None for a
  /// play without `as`, and for a cue on a bus.
  std::optional<std::size_t> voice_name;
};

/// Reads the list under the key `cue`.
void read_cues(const events::Field& field, std::vector<Cue>& cues);
std::vector<events::KeyList> list_cue_keys();

/// "play cue", to start a message.
std::string title(Action action);

}  // namespace throng::tools
