#include "tools/performance.hpp"

#include <throng/offline.hpp>

#include <algorithm>
#include <bit>
#include <type_traits>

namespace throng::tools {
namespace {

template <class VoiceOrBus>
void change(Mixer& mixer, const Cue& cue, VoiceOrBus target) {
  if (cue.action == Action::stop) mixer.stop(target, cue.fade);
  if (cue.action == Action::pause) mixer.pause(target, cue.fade);
  if (cue.action == Action::resume) mixer.resume(target, cue.fade);
  if (cue.volume_db) mixer.set_volume_db(target, *cue.volume_db, cue.fade);
  if constexpr (std::is_same_v<VoiceOrBus, Voice>) {
    if (cue.action == Action::release) mixer.release(target);
    if (cue.position) mixer.seek(target, *cue.position);
    if (cue.pitch) mixer.set_pitch(target, *cue.pitch, cue.fade);
    if (cue.pan) mixer.set_pan(target, *cue.pan, cue.fade);
  } else {
    if (cue.level) mixer.set_level(target, *cue.level, cue.fade);
  }
}

/// With those that wait to start, and those that have ended but are not yet reported.
std::size_t most_voices(const MixerConfig& config) {
  return static_cast<std::size_t>(config.max_tracked) +
         2 * static_cast<std::size_t>(config.queue_capacity);
}

}  // namespace

Result<std::unique_ptr<Performance>> Performance::create(const Scene& scene,
                                                         const PerformanceOptions& options) {
  MixerConfig config = scene.bank.config;
  config.max_simd = options.max_simd;
  config.queue_capacity = std::max(config.queue_capacity, scene.timeline.queue_needed);
  // Between two updates, any voice that was alive or has started since may end.
  const std::int64_t lead = config.tick_frames + to_frame(kLatencyBoundSeconds, config.sample_rate);
  const std::size_t starts =
      most_plays_within(scene.timeline, options.frames_between_updates + lead, config.sample_rate);
  config.notice_capacity = static_cast<int>(most_voices(config) + starts);

  std::unique_ptr<Performance> performance(new Performance(scene, config, options.lists_plays));
  if (options.lists_plays) performance->starts_.emplace().reserve(starts);
  Mixer& mixer = performance->mixer_;
  if (const Result<void> added = events::add_bank(scene.bank, mixer); !added) return added.error();
  for (const Cue& cue : scene.timeline.cues) {
    const std::string& name = cue.target->value;
    performance->targets_.push_back({mixer.find_sound(name), mixer.find_bus(name)});
  }
  mixer.set_tick_hook([self = performance.get()](std::int64_t frame) { self->on_tick(frame); });
  return performance;
}

Performance::Performance(const Scene& scene, const MixerConfig& config, bool lists_plays)
    : timeline_(scene.timeline),
      steps_(timeline_.cues, config.sample_rate),
      mixer_(config),
      report_(scene, mixer_, lists_plays) {
  late_stops_.reserve(static_cast<std::size_t>(timeline_.queue_needed));
  for (const std::size_t plays : timeline_.plays_by_name) {
    voices_by_name_.emplace_back().voices.reserve(std::min(plays, 2 * most_voices(config) + 1));
  }
}

void Performance::on_tick(std::int64_t frame) {
  for (const auto& [voice, fade] : late_stops_) mixer_.stop(voice, fade);
  late_stops_.clear();

  const std::int64_t next_tick = frame + mixer_.config().tick_frames;
  while (!steps_.empty() && steps_.next().frame < next_tick) {
    const Step step = steps_.take();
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
  const PlayId play{plays_++, step.cue};
  const Voice voice =
      mixer_.play(targets_[step.cue].sound, {.volume_db = cue.volume_db.value_or(0.0f),
                                             .pitch = cue.pitch.value_or(1.0f),
                                             .pan = cue.pan.value_or(0.0f),
                                             .priority = cue.priority,
                                             .fade_in = cue.fade,
                                             .from = cue.position.value_or(Seconds{}),
                                             .at_frame = step.frame,
                                             .tag = std::bit_cast<std::uint64_t>(play)});
  if (starts_) starts_->emplace_back(voice, play);
  if (!cue.voice_name) return;
  NamedVoices& named = voices_by_name_[*cue.voice_name];
  if (named.voices.size() > 2 * named.survivors) drop_the_dead(named);
  named.voices.push_back(voice);
}

/// Else a long scene would hold every play, and cost plays times cues.
void Performance::drop_the_dead(NamedVoices& named) const {
  std::erase_if(named.voices,
                [&](Voice voice) { return mixer_.info(voice).state == VoiceState::ended; });
  named.survivors = named.voices.size();
}

void Performance::change_voices(const Cue& cue, NamedVoices& named) {
  drop_the_dead(named);
  const bool fades_out = cue.action == Action::stop && cue.fade > Seconds::zero();
  for (const Voice voice : named.voices) {
    // A stop would cancel a play that starts later in this tick, and its fade would go unheard.
    if (fades_out && mixer_.info(voice).state == VoiceState::pending) {
      late_stops_.emplace_back(voice, cue.fade);
    } else {
      change(mixer_, cue, voice);
    }
  }
}

Report& Performance::update_report() {
  if (starts_) {
    for (const auto& [voice, play] : *starts_) report_.note_start(voice, play);
    starts_->clear();
  }
  while (const std::optional<Notice> notice = mixer_.poll()) {
    report_.note_end(*notice, std::bit_cast<PlayId>(notice->tag));
  }
  return report_;
}

Result<void> Performance::finish() {
  // A sound that ends with the scene is reported in the tick after.
  while (!is_over()) render_offline(mixer_, mixer_.config().tick_frames);
  update_report().note_peaks(*stats_at_end_);
  const Stats stats = mixer_.stats();
  if (stats.not_queued > 0 || stats.notices_lost > 0) {
    return Error{"the mixer lost plays or notices of this scene, which is a bug in Throng"};
  }
  return {};
}

}  // namespace throng::tools
