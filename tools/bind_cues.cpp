#include "events/wording.hpp"
#include "tools/timeline.hpp"

#include <utility>

namespace throng::tools {
namespace {

using VoiceNames = events::ByName<std::size_t>;

/// What is wrong with the target of a cue other than a play. Empty if nothing is.
std::string fault_in_target(const Cue& cue, const VoiceNames& voices, const events::BankDraft& bank,
                            const events::Problems& problems) {
  const std::string& name = cue.target->value;
  const std::string quoted = events::in_quotes(name);
  const bool is_voice = voices.contains(name);
  const bool is_bus = bank.buses.contains(name);
  if (is_voice && is_bus) return quoted + " is both a voice and a bus; change the voice's as";
  if (is_voice) return cue.level ? quoted + " is a voice, which has no level; use volume_db" : "";
  if (is_bus && cue.action == Action::seek) return quoted + " is a bus; only a voice can seek";
  if (is_bus && cue.action == Action::release) {
    return quoted + " is a bus; only a voice can be released";
  }
  if (is_bus && (cue.pitch || cue.pan)) {
    return quoted + " is a bus, which has no pitch or pan; use level or volume_db";
  }
  if (is_bus) return "";

  const std::string remedy = "name a play with as = " + quoted;
  if (bank.sounds.contains(name)) return quoted + " is a sound, not a voice or bus; " + remedy;
  return "unknown voice or bus " + quoted + "; " +
         suggest_name(problems, name, remedy, voices, bank.buses);
}

}  // namespace

Timeline bind_cues(std::vector<Cue> cues, const events::BankDraft& bank,
                   events::Problems& problems) {
  std::erase_if(cues, [](const Cue& cue) { return !cue.target; });
  VoiceNames voices;
  for (const Cue& cue : cues) {
    if (cue.as) voices.try_emplace(cue.as->value, voices.size());
  }

  Timeline timeline;
  timeline.plays_by_name.resize(voices.size());
  for (Cue& cue : cues) {
    const bool is_play = cue.action == Action::play;
    if (is_play) {
      check_name(*cue.target, title(cue.action), "sound", bank.sounds, problems);
    } else if (const auto fault = fault_in_target(cue, voices, bank, problems); !fault.empty()) {
      problems.add(cue.target->place, title(cue.action) + ": " + fault);
    }
    const auto& name = is_play ? cue.as : cue.target;
    const auto voice = name ? voices.find(name->value) : voices.end();
    if (voice != voices.end()) cue.voice_name = voice->second;
  }
  timeline.cues = std::move(cues);
  return timeline;
}

}  // namespace throng::tools
