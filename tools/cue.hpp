#pragma once

#include "events/bank_draft.hpp"
#include "tools/pose.hpp"

#include <throng/dialogue.hpp>
#include <throng/music.hpp>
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

enum class Action : std::uint8_t {
  play,
  stop,
  pause,
  resume,
  release,
  seek,
  set,
  remove,
  snapshot,
  clear,
  mono,
  post,
  parameter,
  music,
  music_tags,
  say,
  dialogue
};

/// What a `dialogue` cue does.
using DialogueCall = void (Dialogue::*)() noexcept;

/// What the name in a cue may stand for.
enum class Subject : std::uint8_t { voice, bus, emitter, listener, snapshot };

/// One `[[cue]]` as it is written, but for what `bind_cues` sets and `schedule` cuts off.
struct Cue {
  /// True for a post too, though its event may be silent.
  bool starts_voice() const { return action == Action::play || action == Action::post; }

  /// True for a cue that goes to the music or the dialogue.
  bool is_directed() const { return action >= Action::music; }

  events::Place place;
  Action action = Action::play;
  /// A bit for each key of its action that it has.
  std::uint32_t keys = 0;
  /// The name under its first key. None if that key takes no name, or it was rejected.
  std::optional<events::Located<std::string>> target;
  std::optional<events::Located<std::string>> as;
  std::optional<events::Located<std::string>> emitter;
  double at = 0;
  int repeat = 1;
  double every = 0;
  std::optional<Seconds> fade;
  /// `from` of a play, or `to` of a seek.
  std::optional<Seconds> playhead;
  std::optional<float> volume_db;
  std::optional<float> pitch;
  std::optional<float> pan;
  std::optional<float> level;
  std::optional<float> send_db;
  std::optional<float> amount;
  std::optional<events::Located<float>> lowpass_hz;
  std::optional<events::Located<float>> highpass_hz;
  std::optional<int> priority;
  bool mono = false;
  std::vector<std::string> tag_names;
  std::optional<float> value;
  std::optional<MusicSync> sync;
  std::optional<Seconds> expiry;
  DialogueCall dialogue_call = nullptr;
  Pose pose;
  std::optional<events::Sends> sends;
  /// As they are written. `bind_cues` turns them into `parameters`.
  std::vector<events::Node> effect_changes;

  // Set by `bind_cues`.
  events::ParameterValues parameters;
  std::vector<Tag> tags;
  /// The most voices that one of its plays takes, which is one for each layer.
  std::size_t layers = 1;
  /// None for a cue that acts on none of them.
  std::optional<Subject> subject;
  /// The voice name that a play gives, or that another cue acts on.
  std::optional<std::size_t> voice_name;
  /// The index of the listener or emitter that it acts on, or of the emitter that it plays on.
  std::optional<std::size_t> actor;
  /// For a play whose voice needs an emitter of its own.
  bool is_moved = false;
};

/// Reads the list under the key `cue`.
void read_cues(const events::Field& field, std::vector<Cue>& cues);
std::vector<events::KeyList> list_cue_keys();

bool has_subject(Action action);
bool acts_on(Action action, Subject subject);
/// Why a cue cannot set some of its keys on this subject: "has no pan; use volume_db or pitch".
/// Empty if it can set all.
std::string misfit(const Cue& cue, Subject subject);

/// "play cue", to start a message.
std::string title(Action action);

}  // namespace throng::tools
