#include "tools/report.hpp"

#include "events/wording.hpp"

#include <nlohmann/json.hpp>

#include <map>
#include <string_view>

namespace throng::tools {
namespace {

double to_seconds(std::int64_t frame, const Report& report) {
  return static_cast<double>(frame) / report.sample_rate;
}

std::string_view outcome_of(const PlayRecord& play) {
  return play.ending ? to_string(play.ending->outcome) : "playing";
}

bool is_limit(Reason reason) {
  return reason != Reason::end_of_clip && reason != Reason::requested && reason != Reason::cooldown;
}

/// Joins members by hand, since a tree for each of a million plays would take longer than the mix.
std::string to_json(const PlayRecord& play, const Report& report) {
  std::string text;
  const auto add = [&](std::string_view key, const nlohmann::json& value) {
    text.append(text.empty() ? "{\"" : ", \"").append(key).append("\": ").append(value.dump());
  };
  const std::optional<Ending>& ending = play.ending;
  add("sound", play.cue->target->value);
  if (play.cue->as) add("as", play.cue->as->value);
  add("at", to_seconds(play.frame, report));
  add("outcome", outcome_of(play));
  if (!ending) {
    add("reason", nullptr);
    add("ended", nullptr);
    return text + '}';
  }
  add("reason", to_string(ending->reason));
  add("ended", to_seconds(ending->frame, report));
  if (is_limit(ending->reason)) add("rule", to_string(ending->rule));
  if (!ending->bus.empty()) add("bus", ending->bus);
  if (ending->by_play) {
    add("by", report.plays[*ending->by_play].cue->target->value);
    add("by_play", *ending->by_play);
  }
  return text + '}';
}

}  // namespace

Result<void> write_json(const Report& report, StagedFile& file) {
  Result<void> written =
      file.write("{\"frames\": " + std::to_string(report.frames) +
                 ", \"sample_rate\": " + std::to_string(report.sample_rate) +
                 ", \"peak_real\": " + std::to_string(report.peak_real) +
                 ", \"peak_virtual\": " + std::to_string(report.peak_virtual) + ",\n \"plays\": [");
  for (std::size_t i = 0; written && i < report.plays.size(); ++i) {
    written = file.write((i == 0 ? "\n  " : ",\n  ") + to_json(report.plays[i], report));
  }
  return written ? file.write("\n ]}\n") : written;
}

std::string summarise(const Report& report) {
  std::map<std::string_view, std::size_t> counts;
  for (const PlayRecord& play : report.plays) ++counts[outcome_of(play)];
  std::string outcomes;
  for (const auto& [outcome, count] : counts) {
    outcomes.append(outcomes.empty() ? " (" : ", ").append(std::to_string(count) + ' ');
    outcomes.append(outcome);
  }
  if (!outcomes.empty()) outcomes += ')';
  return events::to_text(static_cast<float>(to_seconds(report.frames, report))) + " s, " +
         events::counted(report.plays.size(), "play") + outcomes + ", at most " +
         std::to_string(report.peak_real) + " real and " + std::to_string(report.peak_virtual) +
         " virtual voices";
}

}  // namespace throng::tools
