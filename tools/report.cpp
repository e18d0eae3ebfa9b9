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

Report::Report(const Scene& scene, const Mixer& mixer, bool lists_plays)
    : timeline_(scene.timeline), mixer_(mixer) {
  if (lists_plays) endings_.emplace();
}

void Report::note_start(Voice voice, PlayId play) { live_plays_.emplace(voice.id, play); }

void Report::note_end(const Notice& notice, PlayId play) {
  if (notice.frame > timeline_.frames) return;
  ++count_by_outcome_[to_string(notice.outcome)];
  if (notice.reason == Reason::stream_failed) {
    StreamFailure& failure =
        failures_.try_emplace(sound_of(play.cue), StreamFailure{notice.frame}).first->second;
    if (!failure.error) failure.error = mixer_.error_of(notice.voice);
  }
  if (!endings_) return;
  Ending ending{notice.frame, notice.bus, std::nullopt, notice.outcome, notice.reason, notice.rule};
  // A victim's notice comes before that of the play that took its place.
  if (notice.by) ending.by = live_plays_.at(notice.by.id);
  live_plays_.erase(notice.voice.id);
  endings_->set(play.index, ending);
}

void Report::note_peaks(const Stats& stats) {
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

const std::string& Report::sound_of(std::uint32_t cue) const {
  return timeline_.cues[cue].target->value;
}

double Report::to_seconds(std::int64_t frame) const {
  return static_cast<double>(frame) / mixer_.config().sample_rate;
}

std::string Report::to_json(const Step& play, const EndingLog::Entry& ending) const {
  JsonLine line;
  line.add("sound", sound_of(play.cue));
  if (const auto& name = timeline_.cues[play.cue].as) line.add("as", name->value);
  if (const auto& name = timeline_.cues[play.cue].emitter) line.add("emitter", name->value);
  line.add("at", to_seconds(play.frame));
  line.add("outcome", ending ? to_string(ending->outcome) : kStillPlaying);
  if (!ending) return line.add("reason", nullptr).add("ended", nullptr).text();

  line.add("reason", to_string(ending->reason));
  // A stop acts from the start of its tick, which may be before the play's own frame.
  line.add("ended", to_seconds(std::max(ending->frame, play.frame)));
  if (has_rule(ending->reason)) line.add("rule", to_string(ending->rule));
  if (ending->reason == Reason::bus_limit) line.add("bus", mixer_.bus_settings(ending->bus)->name);
  if (ending->by) line.add("by", sound_of(ending->by->cue)).add("by_play", ending->by->index);
  return line.text();
}

Result<void> Report::write_json(StagedFile& file) {
  const int sample_rate = mixer_.config().sample_rate;
  Result<void> written = file.write(
      "{\"frames\": " + to_text(timeline_.frames) + ", \"sample_rate\": " + to_text(sample_rate) +
      ", \"peak_real\": " + to_text(peak_real_) + ", \"peak_virtual\": " + to_text(peak_virtual_) +
      ",\n \"plays\": [");
  if (!written) return written;

  Steps steps(timeline_.cues, sample_rate);
  const char* separator = "\n  ";
  written = endings_->read(timeline_.plays, [&](const EndingLog::Entry& ending) {
    Step step = steps.take();
    while (timeline_.cues[step.cue].action != Action::play) step = steps.take();
    return file.write(std::exchange(separator, ",\n  ") + to_json(step, ending));
  });
  return written ? file.write("\n ]}\n") : written;
}

std::string Report::summary() const {
  std::map<std::string_view, std::size_t> counts = count_by_outcome_;
  std::size_t playing = timeline_.plays;
  for (const auto& entry : counts) playing -= entry.second;
  if (playing > 0) counts[kStillPlaying] = playing;

  std::string outcomes;
  for (const auto& [outcome, count] : counts) {
    outcomes.append(outcomes.empty() ? " (" : ", ").append(std::to_string(count) + ' ');
    outcomes.append(outcome);
  }
  if (!outcomes.empty()) outcomes += ')';
  return to_text(static_cast<float>(to_seconds(timeline_.frames))) + " s, " +
         events::counted(timeline_.plays, "play") + outcomes + ", at most " + to_text(peak_real_) +
         " real and " + to_text(peak_virtual_) + " virtual voices";
}

}  // namespace throng::tools
