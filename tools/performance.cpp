#include "tools/performance.hpp"

#include "events/snapshots.hpp"

#include <throng/offline.hpp>

#include <algorithm>

#include <type_traits>

namespace throng::tools {
namespace {

/// Of the queue: more than music and dialogue send in a tick, with every layer.
constexpr int kDirectorsShare = 24 * kMaxLayers;

template <class VoiceOrBus>
void change(Mixer& mixer, const Cue& cue, VoiceOrBus target) {
  const Seconds fade = cue.fade.value_or(Seconds{});
  if (cue.action == Action::stop) mixer.stop(target, fade);
  if (cue.action == Action::pause) mixer.pause(target, fade);
  if (cue.action == Action::resume) mixer.resume(target, fade);
  if (cue.volume_db) mixer.set_volume_db(target, *cue.volume_db, fade);
  if (cue.pitch) mixer.set_pitch(target, *cue.pitch, fade);
  if constexpr (std::is_same_v<VoiceOrBus, Voice>) {
    if (cue.action == Action::release) mixer.release(target);
    if (cue.playhead) mixer.seek(target, *cue.playhead);
    if (cue.pan) mixer.set_pan(target, *cue.pan, fade);
    if (cue.lowpass_hz) mixer.set_lowpass(target, cue.lowpass_hz->value, fade);
    if (cue.highpass_hz) mixer.set_highpass(target, cue.highpass_hz->value, fade);
    if (cue.send_db) mixer.set_send_db(target, *cue.send_db, fade);
  } else {
    if (cue.action == Action::clear) mixer.clear(target);
    if (cue.level) mixer.set_level(target, *cue.level, fade);
  }
}

void change(Mixer& mixer, const Cue& cue, Snapshot snapshot) {
  if (cue.action == Action::snapshot) mixer.start(snapshot, cue.fade);
  if (cue.action == Action::stop) mixer.stop(snapshot, cue.fade);
  if (cue.amount) mixer.set_amount(snapshot, *cue.amount, cue.fade.value_or(Seconds{}));
}

PlayOptions options_of(const Cue& cue) {
  PlayOptions options{.volume_db = cue.volume_db.value_or(0.0f),
                      .pitch = cue.pitch.value_or(1.0f),
                      .pan = cue.pan.value_or(0.0f),
                      .position = cue.pose.position,
                      .occlusion = cue.pose.occlusion.value_or(0.0f),
                      .send_db = cue.send_db.value_or(0.0f),
                      .priority = cue.priority,
                      .fade_in = cue.fade.value_or(Seconds{}),
                      .from = cue.playhead.value_or(Seconds{}),
                      .tags = cue.tags};
  if (cue.lowpass_hz) options.lowpass_hz = cue.lowpass_hz->value;
  if (cue.highpass_hz) options.highpass_hz = cue.highpass_hz->value;
  return options;
}

/// A bank that does not own its contents, since the scene outlives the performance.
Bank borrow(const events::BankContents& contents) {
  return Bank({std::shared_ptr<const events::BankContents>(), &contents});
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
  config.queue_capacity =
      std::max(config.queue_capacity, scene.timeline.queue_needed + kDirectorsShare);
  // Between two updates, any voice that was alive or has started since may end.
  const std::int64_t lead = config.tick_frames + to_frame(kLatencyBoundSeconds, config.sample_rate);
  const std::size_t starts =
      most_plays_within(scene.timeline, options.frames_between_updates + lead, config);
  config.notice_capacity = static_cast<int>(most_voices(config) + starts);

  std::unique_ptr<Performance> performance(new Performance(scene, config, options.detail));
  Mixer& mixer = performance->mixer_;
  if (options.detail != Detail::failures) {
    performance->play_log_ = std::make_shared<PlayLog>();
    performance->play_log_->notes.reserve(starts);
    mixer.swap_observer(nullptr, performance->play_log_);
  }
  if (const auto added = performance->director_.add(borrow(scene.bank)); !added)
    return added.error();
  if (const Result<void> found = performance->find_targets(); !found) return found.error();
  mixer.set_tick_hook([self = performance.get()](std::int64_t frame) { self->on_tick(frame); });
  return performance;
}

Performance::Performance(const Scene& scene, const MixerConfig& config, Detail detail)
    : timeline_(scene.timeline),
      steps_(timeline_.cues, config.sample_rate),
      mixer_(config),
      director_(mixer_, {.trace_capacity = 0}),
      stage_(timeline_, most_voices(config), mixer_),
      report_(scene, mixer_, director_, detail) {
  late_stops_.reserve(static_cast<std::size_t>(timeline_.queue_needed));
  for (const std::size_t plays : timeline_.plays_by_name) {
    voices_by_name_.emplace_back().voices.reserve(std::min(plays, 2 * most_voices(config) + 1));
  }
}

Result<void> Performance::find_targets() {
  targets_.reserve(timeline_.cues.size());
  std::vector<std::string_view> music;
  for (const Cue& cue : timeline_.cues) {
    Target& target = targets_.emplace_back();
    if (cue.action == Action::play) target.sound = mixer_.find_sound(cue.target->value);
    if (cue.action == Action::music && cue.target) music.emplace_back(cue.target->value);
    if (cue.subject == Subject::snapshot) target.snapshot = mixer_.find_snapshot(cue.target->value);
    if (cue.subject != Subject::bus) continue;
    target.bus = mixer_.find_bus(cue.target->value);
    if (cue.sends) target.sends = events::find_sends(*cue.sends, mixer_);
    auto parameters = events::find_parameters(cue.parameters, target.bus, mixer_);
    if (!parameters) return parameters.error();
    target.parameters = std::move(*parameters);
  }
  director_.music().prepare(music);
  return {};
}

Emitter Performance::emitter_of(const Cue& cue) const {
  return cue.actor ? stage_.emitter_of(stage_.declared_emitter(*cue.actor)) : Emitter{};
}

void Performance::on_tick(std::int64_t frame) {
  for (const auto& [voice, fade] : late_stops_) mixer_.stop(voice, fade);
  late_stops_.clear();

  const std::int64_t next_tick = frame + mixer_.config().tick_frames;
  while (!steps_.empty() && steps_.next().frame < next_tick) run(steps_.take());
  stage_.advance_to(next_tick);

  if (frame >= timeline_.frames && !stats_at_end_) stats_at_end_ = mixer_.stats();
  if (frame >= timeline_.frames + mixer_.latency_frames() && !is_over()) {
    mixer_.set_level(Bus::master, 0);
    is_over_.store(true, std::memory_order_relaxed);
  }
}

void Performance::run(const Step& step) {
  const Cue& cue = timeline_.cues[step.cue];
  if (cue.starts_voice()) return start(step);
  if (cue.action == Action::mono) return mixer_.set_mono(cue.mono);
  if (!cue.subject) return direct(step);
  switch (*cue.subject) {
    case Subject::voice:
      return change_voices(cue, step.frame, voices_by_name_[*cue.voice_name]);
    case Subject::bus:
      return change_bus(cue, targets_[step.cue]);
    case Subject::emitter:
      return change_body(cue, step.frame, stage_.declared_emitter(*cue.actor));
    case Subject::listener:
      return change_body(cue, step.frame, Stage::listener(*cue.actor));
    case Subject::snapshot:
      return change(mixer_, cue, targets_[step.cue].snapshot);
  }
}

void Performance::start(const Step& step) {
  const Cue& cue = timeline_.cues[step.cue];
  PlayOptions options = options_of(cue);
  options.at_frame = step.frame;
  options.tag = tag_of_cue(step.cue);
  options.emitter = emitter_of(cue);
  const Stage::BodyId body = cue.is_moved ? stage_.lend(cue.pose, step.frame) : 0;
  if (cue.is_moved) options.emitter = stage_.emitter_of(body);

  const Voice voice = cue.action == Action::post ? director_.post(cue.target->value, options)
                                                 : mixer_.play(targets_[step.cue].sound, options);
  if (cue.is_moved) stage_.note_borrower(body, voice);
  if (!cue.voice_name || !voice) return;
  NamedVoices& named = voices_by_name_[*cue.voice_name];
  if (named.voices.size() > 2 * named.survivors) drop_the_dead(named);
  named.voices.emplace_back(voice, body);
}

void Performance::direct(const Step& step) {
  const Cue& cue = timeline_.cues[step.cue];
  Music& music = director_.music();
  const MusicChange change{cue.fade, cue.sync, step.frame};
  if (cue.action == Action::music) {
    cue.target ? music.play(TrackId(cue.target->value), change) : music.stop(change);
  } else if (cue.action == Action::music_tags) {
    music.set_tags(cue.tags);
    if (step.repetition == 0) music.follow_tags(change);
  } else if (cue.action == Action::say) {
    director_.dialogue().say(cue.target->value,
                             {emitter_of(cue), cue.priority, cue.expiry, step.frame});
  } else if (cue.action == Action::dialogue) {
    (director_.dialogue().*cue.dialogue_call)();
  } else {
    const GameParameter parameter(cue.target->value);
    const Seconds fade = cue.fade.value_or(Seconds{});
    cue.actor ? mixer_.set_parameter(emitter_of(cue), parameter, *cue.value, fade)
              : mixer_.set_parameter(parameter, *cue.value, fade);
  }
}

/// Else a long scene would hold every play, and cost plays times cues.
void Performance::drop_the_dead(NamedVoices& named) const {
  std::erase_if(named.voices, [&](const auto& entry) {
    return mixer_.info(entry.first).state == VoiceState::ended;
  });
  named.survivors = named.voices.size();
}

void Performance::change_voices(const Cue& cue, std::int64_t frame, NamedVoices& named) {
  drop_the_dead(named);
  const Seconds fade = cue.fade.value_or(Seconds{});
  const bool fades_out = cue.action == Action::stop && fade > Seconds::zero();
  for (const auto& [voice, body] : named.voices) {
    // A stop would cancel a play that starts later in this tick, and its fade would go unheard.
    if (fades_out && mixer_.info(voice).state == VoiceState::pending) {
      late_stops_.emplace_back(voice, fade);
    } else {
      change(mixer_, cue, voice);
    }
    if (!cue.pose.is_empty()) stage_.move(body, cue.pose, frame, fade);
  }
}

void Performance::change_bus(const Cue& cue, const Target& target) {
  const Seconds fade = cue.fade.value_or(Seconds{});
  change(mixer_, cue, target.bus);
  for (const Send& send : target.sends)
    mixer_.set_send_db(target.bus, send.bus, send.volume_db, fade);
  for (const auto& [parameter, value] : target.parameters)
    mixer_.set_parameter(parameter, value, fade);
}

void Performance::change_body(const Cue& cue, std::int64_t frame, Stage::BodyId body) {
  const Seconds fade = cue.fade.value_or(Seconds{});
  if (cue.action == Action::set) stage_.move(body, cue.pose, frame, fade);
  if (cue.action == Action::stop) mixer_.stop(stage_.emitter_of(body), fade);
  if (cue.action == Action::remove) stage_.remove(body, frame, cue.fade);
}

Report& Performance::update_report() {
  if (play_log_) {
    // Within a tick, the cues, the music and the dialogue each come in their own order.
    std::ranges::stable_sort(play_log_->notes, {}, &PlayNote::frame);
    for (const PlayNote& play : play_log_->notes) report_.note_start(play);
    play_log_->notes.clear();
  }
  while (const std::optional<Notice> notice = mixer_.poll()) report_.note_end(*notice);
  return report_;
}

Result<void> Performance::finish() {
  // A sound that ends with the scene is reported in the tick after.
  while (!is_over()) render_offline(mixer_, mixer_.config().tick_frames);
  update_report().complete(*stats_at_end_);
  const Stats stats = mixer_.stats();
  if (stats.not_queued > 0 || stats.notices_lost > 0) {
    return Error{"the mixer lost plays or notices of this scene, which is a bug in Throng"};
  }
  return {};
}

}  // namespace throng::tools
