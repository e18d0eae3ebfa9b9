#include "events/effect_keys.hpp"
#include "events/wording.hpp"
#include "tools/timeline.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace throng::tools {
namespace {

using events::in_quotes;

struct Kind {
  Subject subject;
  std::string_view noun;
  std::string_view with_article;
};

constexpr std::array kKinds{
    Kind{Subject::voice, "voice", "a voice"},
    Kind{Subject::bus, "bus", "a bus"},
    Kind{Subject::emitter, "emitter", "an emitter"},
    Kind{Subject::listener, "listener", "a listener"},
    Kind{Subject::snapshot, "snapshot", "a snapshot"},
};

class Binder {
 public:
  Binder(const std::vector<Cue>& cues, const Cast& cast, events::BankDraft& bank,
         events::Problems& problems)
      : cast_(cast), bank_(bank), problems_(problems) {
    for (const Cue& cue : cues) {
      if (cue.as) voices_.try_emplace(cue.as->value, voices_.size());
    }
  }

  std::size_t voice_names() const { return voices_.size(); }

  void bind(Cue& cue) {
    const std::string owner = title(cue.action);
    check_dimensions(cue.pose, cast_, owner, problems_);
    const int rate = bank_.mixer.config.sample_rate;
    if (cue.lowpass_hz) check_cutoff(*cue.lowpass_hz, owner, "lowpass_hz", rate, problems_);
    if (cue.highpass_hz) check_cutoff(*cue.highpass_hz, owner, "highpass_hz", rate, problems_);
    for (const auto& tag : cue.tag_names) cue.tags.emplace_back(tag);
    if (cue.as) cue.voice_name = voices_.at(cue.as->value);
    if (cue.emitter && check_name(*cue.emitter, owner, "emitter", cast_.emitters, problems_)) {
      cue.actor = cast_.emitters.at(cue.emitter->value).index;
    }
    if (!cue.target || !has_subject(cue.action)) return;

    std::string fault = find_subject(cue);
    if (cue.subject == Subject::voice) cue.voice_name = voices_.at(cue.target->value);
    if (cue.subject == Subject::emitter) cue.actor = cast_.emitters.at(cue.target->value).index;
    if (cue.subject == Subject::listener) fault = bind_listener(cue);
    if (cue.subject == Subject::bus) bind_bus(cue, owner);
    if (!fault.empty()) problems_.add(cue.target->place, owner + ": " + fault);
  }

 private:
  /// Calls `use` with the map of the names of one kind of subject.
  template <class Use>
  auto with_names(Subject subject, Use use) const {
    if (subject == Subject::voice) return use(voices_);
    if (subject == Subject::bus) return use(bank_.buses);
    if (subject == Subject::snapshot) return use(bank_.snapshots);
    return use(subject == Subject::emitter ? cast_.emitters : cast_.listeners);
  }

  std::string bind_listener(Cue& cue) const {
    const Actor& listener = cast_.listeners.at(cue.target->value);
    cue.actor = listener.index;
    if (cue.action != Action::remove) return fault_in_listener_pose(cue.pose, listener);
    if (listener.index == 0)
      return in_quotes(cue.target->value) + " is the first listener, which stays";
    return cue.fade ? "a listener goes at once; remove fade" : "";
  }

  void bind_bus(Cue& cue, const std::string& owner) {
    const std::string& name = cue.target->value;
    cue.parameters =
        read_effect_changes(std::exchange(cue.effect_changes, {}), name, owner, bank_, problems_);
    if (!cue.sends) return;
    const events::Sends known = bank_.buses.at(name).sends.value_or(events::Sends{});
    for (const events::SendDraft& send : *cue.sends) {
      const auto is_it = [&](const events::SendDraft& other) {
        return other.bus.value == send.bus.value;
      };
      if (std::ranges::any_of(known, is_it)) continue;
      problems_.add(send.bus.place, owner + ": " + events::title("bus", name) + " has no send to " +
                                        in_quotes(send.bus.value) + "; add one to the bus's sends");
    }
  }

  /// Sets the cue's subject, or says why it has none. A name may stand for several things, as long
  /// as the cue fits only one.
  std::string find_subject(Cue& cue) const {
    const std::string& name = cue.target->value;
    const Kind* named = nullptr;
    const Kind* fitting = nullptr;
    for (const Kind& kind : kKinds) {
      if (!with_names(kind.subject, [&](const auto& names) { return names.contains(name); }))
        continue;
      const bool is_acted_on = acts_on(cue.action, kind.subject);
      if (named == nullptr || is_acted_on) named = &kind;
      if (!is_acted_on || !misfit(cue, kind.subject).empty()) continue;
      if (fitting != nullptr) {
        return in_quotes(name) + " is both " + std::string(fitting->with_article) + " and " +
               std::string(kind.with_article) + "; rename one";
      }
      fitting = &kind;
    }
    if (fitting != nullptr) {
      cue.subject = fitting->subject;
      return "";
    }
    if (named == nullptr) return describe_unknown(cue);
    const std::string what = in_quotes(name) + " is " + std::string(named->with_article);
    if (acts_on(cue.action, named->subject)) return what + ", which " + misfit(cue, named->subject);
    return what + "; name " + list_kinds(cue, &Kind::with_article);
  }

  static std::vector<Kind> kinds_for(const Cue& cue) {
    std::vector<Kind> acted_on;
    std::vector<Kind> fitting;
    for (const Kind& kind : kKinds) {
      if (!acts_on(cue.action, kind.subject)) continue;
      acted_on.push_back(kind);
      if (misfit(cue, kind.subject).empty()) fitting.push_back(kind);
    }
    return fitting.empty() ? acted_on : fitting;
  }

  static std::string list_kinds(const Cue& cue, std::string_view Kind::* form) {
    std::vector<std::string_view> words;
    for (const Kind& kind : kinds_for(cue)) words.push_back(kind.*form);
    return events::one_of(words);
  }

  std::string describe_unknown(const Cue& cue) const {
    const std::string& name = cue.target->value;
    const std::vector<Kind> kinds = kinds_for(cue);
    const bool may_be_voice = kinds.front().subject == Subject::voice;
    const std::string remedy =
        may_be_voice ? "name a play with as = " + in_quotes(name)
                     : "declare it with [" + std::string(kinds.front().noun) + ".NAME]";
    if (may_be_voice && bank_.sounds.contains(name))
      return in_quotes(name) + " is a sound, not a voice; " + remedy;

    std::vector<std::string_view> known;
    for (const Kind& kind : kinds) {
      if (!problems_.is_worth_searching()) break;
      with_names(kind.subject, [&](const auto& names) {
        for (const auto& entry : names) known.emplace_back(entry.first);
      });
    }
    return "unknown " + list_kinds(cue, &Kind::noun) + ' ' + in_quotes(name) + "; " +
           events::suggest(name, known, remedy);
  }

  const Cast& cast_;
  events::BankDraft& bank_;
  events::Problems& problems_;
  events::ByName<std::size_t> voices_;
};

}  // namespace

Timeline bind_cues(std::vector<Cue> cues, Cast cast, events::BankDraft& bank,
                   events::Problems& problems) {
  Timeline timeline;
  timeline.cast = std::move(cast);
  timeline.cues = std::move(cues);
  Binder binder(timeline.cues, timeline.cast, bank, problems);
  for (Cue& cue : timeline.cues) binder.bind(cue);
  timeline.plays_by_name.resize(binder.voice_names());
  place_voices(timeline, problems);
  return timeline;
}

}  // namespace throng::tools
