#include "tools/performance.hpp"

#include <throng/offline.hpp>

#include <algorithm>
#include <type_traits>
#include <unordered_map>

namespace throng::tools {
namespace {

template <class VoiceOrBus>
void change(Mixer& mixer, const Cue& cue, VoiceOrBus target) {
  if (cue.action == Action::stop) mixer.stop(target, cue.fade);
  if (cue.action == Action::pause) mixer.pause(target, cue.fade);
  if (cue.action == Action::resume) mixer.resume(target, cue.fade);
  if (cue.volume_db) mixer.set_volume_db(target, *cue.volume_db, cue.fade);
  if constexpr (std::is_same_v<VoiceOrBus, Voice>) {
    if (cue.position) mixer.seek(target, *cue.position);
    if (cue.pitch) mixer.set_pitch(target, *cue.pitch, cue.fade);
    if (cue.pan) mixer.set_pan(target, *cue.pan, cue.fade);
  } else {
    if (cue.level) mixer.set_level(target, *cue.level, cue.fade);
  }
}

}  // namespace

Result<std::unique_ptr<Performance>> Performance::create(const Scene& scene, Simd max_simd) {
  MixerConfig config = scene.bank.config;
  config.max_simd = max_simd;
  config.queue_capacity = std::max(config.queue_capacity, scene.timeline.queue_needed);
  // With room for every notice, nobody has to poll while the scene runs.
  static_assert(kMaxSteps <= kNoticeCapacityRange.max);
  config.notice_capacity = kNoticeCapacityRange.clamp(static_cast<int>(scene.timeline.plays));

  std::unique_ptr<Performance> performance(new Performance(scene, config));
  Mixer& mixer = performance->mixer_;
  if (const Result<void> added = events::add_bank(scene.bank, mixer); !added) return added.error();
  for (const Cue& cue : scene.timeline.cues) {
    const std::string& name = cue.target->value;
    performance->targets_.push_back({mixer.find_sound(name), mixer.find_bus(name)});
  }
  mixer.set_tick_hook([self = performance.get()](std::int64_t frame) { self->on_tick(frame); });
  return performance;
}

Performance::Performance(const Scene& scene, const MixerConfig& config)
    : timeline_(scene.timeline), mixer_(config) {
  plays_.reserve(timeline_.plays);
  late_stops_.reserve(static_cast<std::size_t>(timeline_.queue_needed));
  for (const std::size_t plays : timeline_.plays_by_name) {
    voices_by_name_.emplace_back().reserve(plays);
  }
}

void Performance::on_tick(std::int64_t frame) {
  for (const auto& [voice, fade] : late_stops_) mixer_.stop(voice, fade);
  late_stops_.clear();

  const std::int64_t next_tick = frame + mixer_.config().tick_frames;
  const std::vector<Step>& steps = timeline_.steps;
  for (; next_step_ < steps.size() && steps[next_step_].frame < next_tick; ++next_step_) {
    const Step& step = steps[next_step_];
    const Cue& cue = timeline_.cues[step.cue];
    if (cue.action == Action::play) {
      start(step);
    } else if (cue.voice_name) {
      change_voices(cue, voices_by_name_[*cue.voice_name]);
    } else {
      change(mixer_, cue, targets_[step.cue].bus);
    }
  }

  if (frame >= timeline_.frames && !stats_at_end_) stats_at_end_ = mixer_.stats();
  if (frame >= timeline_.frames + mixer_.latency_frames() && !is_over()) {
    mixer_.set_level(Bus::master, 0);
    is_over_.store(true, std::memory_order_relaxed);
  }
}

void Performance::start(const Step& step) {
  const Cue& cue = timeline_.cues[step.cue];
  const Voice voice =
      mixer_.play(targets_[step.cue].sound, {.volume_db = cue.volume_db.value_or(0.0f),
                                             .pitch = cue.pitch.value_or(1.0f),
                                             .pan = cue.pan.value_or(0.0f),
                                             .priority = cue.priority,
                                             .fade_in = cue.fade,
                                             .from = cue.position.value_or(Seconds{}),
                                             .at_frame = step.frame,
                                             .tag = plays_.size()});
  plays_.push_back(voice);
  if (cue.voice_name) voices_by_name_[*cue.voice_name].push_back(voice);
}

void Performance::change_voices(const Cue& cue, std::vector<Voice>& voices) {
  // Forgetting the dead keeps a long scene from costing plays times cues.
  std::erase_if(voices, [&](Voice voice) { return mixer_.info(voice).state == VoiceState::ended; });
  const bool fades_out = cue.action == Action::stop && cue.fade > Seconds::zero();
  for (const Voice voice : voices) {
    // A stop would cancel a play that starts later in this tick, and its fade would go unheard.
    if (fades_out && mixer_.info(voice).state == VoiceState::pending) {
      late_stops_.emplace_back(voice, cue.fade);
    } else {
      change(mixer_, cue, voice);
    }
  }
}

Result<Report> Performance::finish() {
  // A sound that ends with the scene is reported in the tick after.
  while (!is_over()) render_offline(mixer_, mixer_.config().tick_frames);
  const Stats stats = mixer_.stats();
  if (stats.not_queued > 0 || stats.notices_lost > 0) {
    return Error{"the mixer lost plays or notices of this scene, which is a bug in Throng"};
  }

  Report report{.frames = timeline_.frames,
                .sample_rate = mixer_.config().sample_rate,
                .peak_real = stats_at_end_->peak_real,
                .peak_virtual = stats_at_end_->peak_virtualized};
  report.plays.reserve(plays_.size());
  for (const Step& step : timeline_.steps) {
    const Cue& cue = timeline_.cues[step.cue];
    if (cue.action == Action::play) report.plays.push_back({.cue = &cue, .frame = step.frame});
  }

  std::unordered_map<std::uint64_t, std::size_t> play_of_voice(plays_.size());
  for (std::size_t i = 0; i < plays_.size(); ++i) play_of_voice.emplace(plays_[i].id, i);
  while (const std::optional<Notice> notice = mixer_.poll()) {
    if (notice->frame > timeline_.frames) continue;
    PlayRecord& play = report.plays[notice->tag];
    // A stop acts from the start of its tick, which may be before the play's own frame.
    Ending& ending = play.ending.emplace(
        Ending{std::max(notice->frame, play.frame), notice->outcome, notice->reason, notice->rule});
    if (notice->by) ending.by_play = play_of_voice.at(notice->by.id);
    if (notice->reason == Reason::bus_limit) ending.bus = mixer_.bus_settings(notice->bus)->name;
  }
  return report;
}

}  // namespace throng::tools
