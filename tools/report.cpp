#include "tools/report.hpp"

#include "events/wording.hpp"
#include "tools/json_line.hpp"

#include <algorithm>
#include <utility>

namespace throng::tools {
namespace {

using events::to_text;

constexpr std::string_view kStillPlaying = "playing";

bool has_rule(Reason reason) {
  return reason == Reason::sound_limit || reason == Reason::group_limit ||
         reason == Reason::bus_limit || reason == Reason::tracked_limit ||
         reason == Reason::emitter_limit;
}

}  // namespace

Report::Report(const Scene& scene, const Mixer& mixer, const Director& director, Detail detail)
    : timeline_(scene.timeline), mixer_(mixer), director_(director) {
  if (detail == Detail::plays) endings_.emplace();
}

void Report::note_start(const PlayNote& play) {
  // Music and dialogue do not know where the scene ends.
  if (play.frame >= timeline_.frames) return;
  live_plays_.emplace(play.voice.id, PlayStart{plays_++, play.frame, play.tag, play.origin});
}

void Report::note_end(const Notice& notice) {
  if (notice.frame > timeline_.frames) return;
  if (notice.reason == Reason::stream_failed) {
    StreamFailure& failure =
        failures_.try_emplace(director_.name_of(notice.sound), StreamFailure{notice.frame})
            .first->second;
    if (!failure.error) failure.error = mixer_.error_of(notice.voice);
  }
  const auto play = live_plays_.find(notice.voice.id);
  if (play == live_plays_.end()) return;
  Ending ending{notice.frame, notice.bus, std::nullopt, notice.outcome, notice.reason, notice.rule};
  if (notice.by) {
    // A victim's notice comes before that of the play that took its place.
    const auto thief = live_plays_.find(notice.by.id);
    if (thief == live_plays_.end()) return;
    ending.by = thief->second;
  }
  ++count_by_outcome_[to_string(notice.outcome)];
  if (endings_) endings_->set({play->second, ending});
  live_plays_.erase(play);
}

void Report::complete(const Stats& stats) {
  if (!live_plays_.empty()) count_by_outcome_[kStillPlaying] = live_plays_.size();
  for (const auto& [voice, play] : live_plays_) {
    if (endings_) endings_->set({play, std::nullopt});
  }
  peak_real_ = stats.peak_real;
  peak_virtual_ = stats.peak_virtualized;
}

std::string Report::StreamFailure::cause() const {
  return error ? error->message : "a stream failed, among too many to keep each cause";
}

Result<void> Report::check_streams() const {
  if (failures_.empty()) return {};
  std::string text;
  for (const auto& [sound, failure] : failures_) {
    if (!text.empty()) text += '\n';
    text += failure.cause() + " (" + events::title("sound", sound) + " stopped at " +
            to_text(static_cast<float>(to_seconds(failure.frame))) + " s)";
  }
  return Error{text};
}

const Cue* Report::cue_of(const PlayStart& play) const {
  return play.tag != 0 ? &timeline_.cues[play.tag - tag_of_cue(0)] : nullptr;
}

std::string Report::sound_of(const PlayStart& play) const {
  const Cue* const cue = cue_of(play);
  if (cue != nullptr && cue->action == Action::play) return cue->target->value;
  return director_.trace().subject_of(play.origin).sound;
}

double Report::to_seconds(std::int64_t frame) const {
  return static_cast<double>(frame) / mixer_.config().sample_rate;
}

std::string Report::to_json(const EndingLog::Entry& entry) const {
  const auto& [play, ending] = entry;
  JsonLine line;
  line.add("sound", sound_of(play));
  if (const Cue* const cue = cue_of(play)) {
    if (cue->action == Action::post) line.add("event", cue->target->value);
    if (cue->as) line.add("as", cue->as->value);
    if (cue->emitter) line.add("emitter", cue->emitter->value);
  } else {
    const TraceSubject origin = director_.trace().subject_of(play.origin);
    line.add(origin.source == TraceSource::music ? "track" : "line", origin.name);
  }
  line.add("at", to_seconds(play.frame));
  line.add("outcome", ending ? to_string(ending->outcome) : kStillPlaying);
  if (!ending) return line.add("reason", nullptr).add("ended", nullptr).text();

  line.add("reason", to_string(ending->reason));
  // A stop acts from the start of its tick, which may be before the play's own frame.
  line.add("ended", to_seconds(std::max(ending->frame, play.frame)));
  if (has_rule(ending->reason)) line.add("rule", to_string(ending->rule));
  if (ending->reason == Reason::bus_limit) line.add("bus", mixer_.bus_settings(ending->bus)->name);
  if (ending->by) line.add("by", sound_of(*ending->by)).add("by_play", ending->by->index);
  return line.text();
}

Result<void> Report::write_json(StagedFile& file) {
  const int sample_rate = mixer_.config().sample_rate;
  Result<void> written = file.write(
      "{\"frames\": " + to_text(timeline_.frames) + ", \"sample_rate\": " + to_text(sample_rate) +
      ", \"peak_real\": " + to_text(peak_real_) + ", \"peak_virtual\": " + to_text(peak_virtual_) +
      ",\n \"plays\": [");
  if (!written) return written;

  const char* separator = "\n  ";
  written = endings_->read(plays_, [&](const EndingLog::Entry& entry) {
    return file.write(std::exchange(separator, ",\n  ") + to_json(entry));
  });
  return written ? file.write("\n ]}\n") : written;
}

std::string Report::summary() const {
  std::string outcomes;
  for (const auto& [outcome, count] : count_by_outcome_) {
    outcomes.append(outcomes.empty() ? " (" : ", ").append(std::to_string(count) + ' ');
    outcomes.append(outcome);
  }
  if (!outcomes.empty()) outcomes += ')';
  return to_text(static_cast<float>(to_seconds(timeline_.frames))) + " s, " +
         events::counted(plays_, "play") + outcomes + ", at most " + to_text(peak_real_) +
         " real and " + to_text(peak_virtual_) + " virtual voices";
}

}  // namespace throng::tools
