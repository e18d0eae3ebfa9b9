#include "events/wording.hpp"
#include "tools/timeline.hpp"

namespace throng::tools {
namespace {

/// How the plays and cues of one voice name place it.
struct Placing {
  const Cue* panned_play = nullptr;
  const Cue* play_on_emitter = nullptr;
  bool has_position = false;
  bool is_moved = false;
};

std::string fault_in_play(const Cue& play, bool gets_position) {
  if (play.pan && (play.pose.position || play.emitter)) {
    return std::string("it has both pan and ") + (play.emitter ? "emitter" : "position") +
           "; a voice in space is panned by where it is, so use one";
  }
  if (play.emitter && play.pose.position) return "it has both emitter and position; use one";
  if (play.emitter && play.pose.occlusion)
    return "it follows an emitter, so give that the occlusion";
  if (play.pose.occlusion && !play.pose.position && !gets_position)
    return "occlusion needs a position; add one";
  return "";
}

std::string fault_in_set(const Cue& set, const Placing& placing) {
  const std::string name = events::in_quotes(set.target->value);
  if (set.pan && (placing.has_position || placing.play_on_emitter != nullptr)) {
    return name + " is in space, so it is panned by where it is; remove pan";
  }
  if (set.pose.is_empty()) return "";
  if (const Cue* play = placing.play_on_emitter) {
    return name + " follows an emitter; set " + events::in_quotes(play->emitter->value) +
           " instead";
  }
  if (const Cue* play = placing.panned_play) {
    return name + " is played with a pan, on line " + std::to_string(play->place.line) +
           "; give that play a position instead";
  }
  return placing.has_position ? "" : "occlusion needs a position; give " + name + " one";
}

}  // namespace

void place_voices(Timeline& timeline, events::Problems& problems) {
  std::vector<Placing> placings(timeline.plays_by_name.size());
  for (const Cue& cue : timeline.cues) {
    if (!cue.voice_name) continue;
    Placing& placing = placings[*cue.voice_name];
    const bool is_play = cue.starts_voice();
    if (is_play && cue.pan) placing.panned_play = &cue;
    if (cue.emitter) placing.play_on_emitter = &cue;
    placing.has_position |= cue.pose.position.has_value();
    placing.is_moved |= !is_play && !cue.pose.is_empty();
  }
  for (Cue& cue : timeline.cues) {
    std::string fault;
    if (cue.starts_voice()) {
      cue.is_moved = cue.voice_name && placings[*cue.voice_name].is_moved;
      fault = fault_in_play(cue, cue.is_moved);
    } else if (cue.voice_name) {
      fault = fault_in_set(cue, placings[*cue.voice_name]);
    }
    if (!fault.empty()) problems.add(cue.place, title(cue.action) + ": " + fault);
  }
}

}  // namespace throng::tools
