#include "events/wording.hpp"
#include "tools/timeline.hpp"

#include <algorithm>
#include <map>
#include <set>

namespace throng::tools {
namespace {

class BankBinder {
 public:
  BankBinder(Timeline& timeline, const events::BankDraft& draft, const events::BankContents& bank,
             events::Problems& problems)
      : warnings_(timeline.warnings), draft_(draft), bank_(bank), problems_(problems) {
    for (const auto& [name, track] : draft.music.tracks) {
      for (const std::string& tag : track.tags) music_tags_.try_emplace(tag);
    }
  }

  void bind(Cue& cue) {
    if (cue.action == Action::music_tags) return check_music_tags(cue);
    if (!cue.target) return;
    if (cue.action == Action::post) return bind_post(cue);
    if (cue.action == Action::parameter) return check_parameter(cue);
    if (cue.action == Action::music)
      return check_either(cue, "track", draft_.music.tracks, "sound", draft_.sounds);
    if (cue.action == Action::say) {
      return check_either(cue, "dialogue", draft_.speech.dialogues, "line", draft_.speech.lines);
    }
    if (cue.action != Action::play) return;
    if (draft_.events.contains(cue.target->value) && !draft_.sounds.contains(cue.target->value)) {
      return report(
          cue, events::in_quotes(cue.target->value) + " is an event; use post in place of play");
    }
    check_name(*cue.target, title(cue.action), "sound", draft_.sounds, problems_);
    count_layers(cue, sound_number(bank_, cue.target->value));
  }

 private:
  static constexpr std::size_t kMaxWarnings = 50;

  void report(const Cue& cue, const std::string& cause) {
    problems_.add(cue.target->place, title(cue.action) + ": " + cause);
  }

  /// Once for each name.
  template <class Names>
  void warn_of(const Cue& cue, const std::string& name, const std::string& cause,
               const std::string& remedy, const Names& known) {
    if (warned_.size() == kMaxWarnings || !warned_.insert(cause).second) return;
    warnings_.push_back(problems_.describe(
        cue.place, "warning: " + cause + "; " + suggest_name(problems_, name, remedy, known)));
  }

  void count_layers(Cue& cue, std::size_t sound) const {
    if (sound != events::kNoIndex) cue.layers = bank_.sounds[sound].layers.size();
  }

  /// An unknown event is as harmless here as in a game.
  void bind_post(Cue& cue) {
    const std::string& name = cue.target->value;
    const auto event = std::ranges::lower_bound(bank_.events, name, {}, &events::LoadedEvent::name);
    if (event != bank_.events.end() && event->name == name) return count_layers(cue, event->sound);
    warn_of(cue, name, "the unknown " + events::title("event", name) + " is silent",
            "declare it with [event.NAME]", draft_.events);
  }

  void check_music_tags(const Cue& cue) {
    for (const std::string& tag : cue.tag_names) {
      if (music_tags_.contains(tag)) continue;
      warn_of(cue, tag, "no track has the " + events::title("tag", tag),
              "add it to the tags of a [track.NAME]", music_tags_);
    }
  }

  void check_parameter(const Cue& cue) {
    check_name(*cue.target, title(cue.action), "parameter", draft_.game_parameters, problems_);
    if (!cue.actor) return;
    std::set<std::string_view>& names = parameters_by_emitter_[*cue.actor];
    if (names.insert(cue.target->value).second && std::ssize(names) == kMaxEmitterParameters + 1) {
      report(cue, events::title("emitter", cue.emitter->value) + " gets " +
                      events::counted(names.size(), "parameter") + "; use at most " +
                      events::to_text(kMaxEmitterParameters));
    }
  }

  template <class Names, class Others>
  void check_either(const Cue& cue, const std::string& kind, const Names& names,
                    const std::string& other_kind, const Others& others) {
    const std::string& name = cue.target->value;
    if (names.contains(name) || others.contains(name)) return;
    report(cue,
           "unknown " + kind + " or " + events::title(other_kind, name) + "; " +
               suggest_name(problems_, name, "declare it with [" + kind + ".NAME]", names, others));
  }

  std::vector<std::string>& warnings_;
  const events::BankDraft& draft_;
  const events::BankContents& bank_;
  events::Problems& problems_;
  events::ByName<bool> music_tags_;
  std::set<std::string> warned_;
  std::map<std::size_t, std::set<std::string_view>> parameters_by_emitter_;
};

}  // namespace

void bind_to_bank(Timeline& timeline, const events::BankDraft& draft,
                  const events::BankContents& bank, events::Problems& problems) {
  BankBinder binder(timeline, draft, bank, problems);
  for (Cue& cue : timeline.cues) binder.bind(cue);
}

}  // namespace throng::tools
