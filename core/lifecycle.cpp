#include "core/lifecycle.hpp"

#include <algorithm>
#include <utility>

namespace throng::core {

Lifecycle::Lifecycle(const VoiceParts& parts)
    : VoiceParts(parts), scratch_(with_room_for<std::uint32_t>(dimensions.tracked())) {}

void Lifecycle::apply(const Command& command) noexcept {
  if (voices[command.index].stage == Stage::free || !command.is_for(voices.handle(command.index))) {
    return;
  }
  voices.for_each_layer(command.index, [&](std::uint32_t slot) { apply(command, slot); });
}

void Lifecycle::apply(const Command& command, std::uint32_t slot) noexcept {
  VoiceRecord& voice = voices[slot];
  if (voice.spent && command.kind > Command::Kind::pause) return;
  const int fade = command.fade_frames;
  const bool judged = voice.stage != Stage::pending;

  switch (command.kind) {
    case Command::Kind::stop:
      stop(slot, fade, false);
      return;
    case Command::Kind::pause:
      voice.paused = command.value != 0;
      if (judged) update_hold(slot, fade, voice.paused);
      return;
    case Command::Kind::pitch:
      voice.aim_pitch(command.number(), fade);
      break;
    case Command::Kind::seek:
      seek(slot, command.value);
      if (judged) seating.reweigh(slot);
      break;
    case Command::Kind::release:
      release(slot);
      if (judged) seating.reweigh(slot);
      break;
    case Command::Kind::lowpass:
      voice.aim_lowpass(command.number(), fade);
      mixer.shape(voice, slot);
      break;
    case Command::Kind::highpass:
      voice.aim_highpass(command.number(), fade);
      mixer.shape(voice, slot);
      break;
    case Command::Kind::send:
      voice.send.aim(command.number(),
                     voice.sounding ? std::max(fade, dimensions.declick_frames) : fade);
      break;
    case Command::Kind::volume:
      voice.volume.aim(command.number(), fade);
      if (fade < dimensions.declick_frames) voice.settling.start(dimensions.declick_frames);
      if (judged) seating.reweigh(slot);
      break;
    default:
      voice.pan.aim(command.number(), fade);
      if (fade < dimensions.declick_frames) voice.settling.start(dimensions.declick_frames);
  }
  voices.stir(slot);
}

Ending Lifecycle::stopped_on(std::uint32_t slot, std::int64_t frame) noexcept {
  return {.frame = frame,
          .outcome = Outcome::stopped,
          .reason = voices[slot].orphaned ? Reason::emitter_removed : Reason::requested};
}

void Lifecycle::stop_orphans() noexcept {
  for (const Space::Orphan& orphan : space.orphans()) {
    const std::uint32_t slot = orphan.slot;
    const VoiceRecord& voice = voices[slot];
    if (voice.stage == Stage::free || voice.generation != orphan.generation) continue;
    const bool released = !voice.looping || (voice.streams() && streams.has_exit(voice));
    if (released) continue;
    reporter.mark_stopped(slot);
    stop(slot, orphan.fade_frames, true);
  }
}

void Lifecycle::stop(std::uint32_t slot, int fade_frames, bool orphaned) noexcept {
  VoiceRecord& voice = voices[slot];
  if (voice.stage != Stage::stopping) voice.orphaned = orphaned;
  if (!voice.spent && (voice.track == VoiceRecord::kNoTrack || voice.benched)) {
    end_layer(slot, stopped_on(slot, now));
    return;
  }
  if (voice.stage == Stage::stopping && voice.stop_frame <= now + fade_frames) return;
  voice.stop_frame = now + fade_frames;
  if (!voice.spent && fade_frames <= dimensions.declick_frames) {
    end_layer(slot, stopped_on(slot, voice.stop_frame));
    return;
  }
  voice.life.aim(0, fade_frames);
  voice.stage = Stage::stopping;
  seating.retire(slot);
  voices.stir(slot);
}

void Lifecycle::seek(std::uint32_t slot, std::uint32_t mark) noexcept {
  VoiceRecord& voice = voices[slot];
  const std::uint32_t frame = voice.sound->frame_at_mark(mark);
  if (voice.sound->pushed != nullptr) return;
  dsp::Fixed& position = voices.position_of(voice);
  mixer.cut(voice, position);
  if (voice.streams() && streams.has_exit(voice)) voices.leave_loop(slot, frame);
  position = dsp::to_fixed(voice.route().course.clip_frame(frame));
  voice.laps = 0;
  if (voice.streams()) streams.restart(voice);
  if (voice.track == VoiceRecord::kNoTrack) report_at_rest(slot);
}

void Lifecycle::release(std::uint32_t slot) noexcept {
  VoiceRecord& voice = voices[slot];
  if (!voice.looping || voice.sound->pushed != nullptr) return;
  if (voice.streams() && streams.plan_exit(voice)) return;
  const dsp::Fixed position = voices.position_of(voice);
  const std::int64_t frame = voice.route().course.clip_frame(dsp::whole_frames(position));
  // The fade of an early end has begun there, and stepping into it would click.
  if (frame > voice.sound->straight.course.plain_end()) mixer.cut(voice, position);
  voices.leave_loop(slot, frame);
  if (voice.streams()) streams.restart(voice);
  if (voice.track == VoiceRecord::kNoTrack) report_at_rest(slot);
}

void Lifecycle::check_streams() noexcept {
  using enum StreamVoices::Readiness;
  for (std::size_t index = streams.slots().size(); index-- > 0;) {
    // A failure may have closed the streams of several layers.
    if (index >= streams.slots().size()) continue;
    const std::uint32_t slot = streams.slots()[index];
    VoiceRecord& voice = voices[slot];
    Track* const track = voices.track_of(voice);
    if (track == nullptr) continue;
    switch (streams.prepare(voice, *track)) {
      case ready:
        break;
      case ran_dry:
        reporter.count_underrun();
        [[fallthrough]];
      case waiting:
        silence(slot);
        track->gain = 0;
        break;
      case failed:
        end_play(slot,
                 {.frame = now, .outcome = Outcome::stopped, .reason = Reason::stream_failed});
        break;
      case finished:
        mixer.drop(voice);
        end_layer(slot, {.frame = now});
    }
  }
}

bool Lifecycle::should_hold(const VoiceRecord& voice) const noexcept {
  const SoundEdition& edition = *voice.sound->edition;
  return voice.paused || (buses[edition.bus].held && !edition.ignore_pause);
}

void Lifecycle::begin(std::uint32_t slot, std::int64_t frame) noexcept {
  VoiceRecord& voice = voices[slot];
  if (voice.sound->stream) streams.open(slot);
  if (voice.held) {
    voice.presence.aim(0, 0);
    report_at_rest(slot);
  } else {
    run(slot, frame);
  }
}

void Lifecycle::run(std::uint32_t slot, std::int64_t frame) noexcept {
  voices.add_track(slot, static_cast<int>(frame - now));
  if (!std::exchange(voices[slot].started, true)) stacking.join(slot, frame);
}

/// `pausing` is true if this call would hold the voice by itself. It may hasten another's fade.
void Lifecycle::update_hold(std::uint32_t slot, int fade_frames, bool pausing) noexcept {
  VoiceRecord& voice = voices[slot];
  const bool was_held = std::exchange(voice.held, should_hold(voice));
  if (was_held == voice.held && !(pausing && voice.presence.moving())) return;
  if (!voice.held && voice.benched) seating.call_for_review();
  if (voice.spent) return report_at_rest(slot);
  // The fade of a cut, or the ramp of an entry, does the work of a short fade.
  const int fade = fade_frames > dimensions.declick_frames ? fade_frames : 0;
  voice.presence.aim(voice.held ? 0 : 1, fade);
  voice.settling.start(fade == 0 ? dimensions.declick_frames : 0);
  if (!voice.held && voice.track == VoiceRecord::kNoTrack) run(slot, now);
  voices.stir(slot);
  seating.reweigh(slot);
  if (voice.presence.rests_at(0)) park(slot);
}

void Lifecycle::follow_buses(int fade_frames) noexcept {
  scratch_.clear();
  for (const Claim& claim : seating.everyone()) scratch_.push_back(claim.slot);
  for (const std::uint32_t slot : scratch_) {
    if (voices[slot].stage == Stage::free) continue;
    const SoundEdition& edition = *voices[slot].sound->edition;
    update_hold(slot, fade_frames, buses[edition.bus].newly_held && !edition.ignore_pause);
  }
}

void Lifecycle::silence(std::uint32_t slot, Cut how) noexcept {
  VoiceRecord& voice = voices[slot];
  Track* const track = voices.track_of(voice);
  if (track == nullptr) return;
  mixer.cut(voice, track->position, how);
  track->real = false;
}

void Lifecycle::park(std::uint32_t slot) noexcept {
  VoiceRecord& voice = voices[slot];
  if (voice.stage == Stage::stopping) {
    end_layer(slot, stopped_on(slot, now));
    return;
  }
  silence(slot);
  voices.remove_track(voice);
  seating.reweigh(slot);
  report_at_rest(slot);
}

void Lifecycle::report_at_rest(std::uint32_t slot) noexcept {
  const VoiceRecord& voice = voices[slot];
  VoiceState state = voice.stage == Stage::pending ? VoiceState::pending : VoiceState::paused;
  if (voice.spent && !voice.held) state = VoiceState::real;
  slots.report(slot, {state, voice.looping,
                      static_cast<std::uint32_t>(dsp::whole_frames(voice.resting_position))});
}

int Lifecycle::complete_fades() noexcept {
  int real = 0;
  for (const std::uint32_t slot : voices.fading_out()) {
    VoiceRecord& voice = voices[slot];
    if (voice.stage == Stage::free || voice.spent) continue;
    real += static_cast<int>(voices.track_of(voice)->real);
    // With a short tick, a gain can still be settling, and then it needs a fade after all.
    if (voice.applied == dsp::StereoGain{}) mixer.drop(voice);
    if (voice.life.rests_at(0)) {
      end_layer(slot, stopped_on(slot, voice.stop_frame));
    } else {
      park(slot);
    }
  }
  return real;
}

void Lifecycle::end_layer(std::uint32_t slot, Ending ending) noexcept {
  const std::uint32_t first = voices[slot].leader;
  VoiceRecord& leader = voices[first];
  if (slot == first && leader.next_layer == kNoSlot) {
    if (ending.outcome == Outcome::finished && leader.stage != Stage::stopping)
      ending.frame = std::max(ending.frame, leader.stop_frame);
    return close(first, ending);
  }
  let_go(slot, ending.outcome);
  if (leader.stage != Stage::stopping)
    leader.stop_frame = std::max(leader.stop_frame, ending.frame);
  if (slot == first) {
    seating.leave_stream_seat(slot);
    leader.spent = true;
    ++spent_;
    report_at_rest(slot);
  } else {
    voices.unlink(slot);
    vacate(slot, {});
    reporter.add_layer(slot);
  }
  if (leader.spent && leader.next_layer == kNoSlot) return end_layer(first, ending);
  if (leader.stage != Stage::pending) seating.reweigh(first);
}

void Lifecycle::end_play(std::uint32_t slot, const Ending& ending) noexcept {
  const std::uint32_t first = voices[slot].leader;
  voices.for_each_layer(std::exchange(voices[first].next_layer, kNoSlot), [&](std::uint32_t layer) {
    let_go(layer, ending.outcome);
    vacate(layer, {});
    reporter.add_layer(layer);
  });
  close(first, ending);
}

void Lifecycle::close(std::uint32_t leader, Ending ending) noexcept {
  VoiceRecord& voice = voices[leader];
  if (voice.stage == Stage::stopping)
    ending = stopped_on(leader, std::min(ending.frame, voice.stop_frame));
  if (voice.stage == Stage::finishing && ending.outcome == Outcome::stolen) {
    // It is gone before the play that wants its place begins.
    ending = {.frame = ending.frame};
    const auto end = static_cast<std::uint32_t>(voice.route().course.loop_end());
    slots.report(leader, {VoiceState::real, false, end});
  }
  reporter.add(leader, ending);
  let_go(leader, ending.outcome);
  spent_ -= static_cast<int>(voice.spent);
  vacate(leader, slots.request(leader).emitter);
}

void Lifecycle::let_go(std::uint32_t slot, Outcome outcome) noexcept {
  VoiceRecord& voice = voices[slot];
  silence(slot, outcome == Outcome::stopped ? Cut::fade : Cut::make_room);
  if (voice.streams()) streams.close(voice);
  voices.remove_track(voice);
}

void Lifecycle::vacate(std::uint32_t slot, Emitter held) noexcept {
  if (voices[slot].stage != Stage::pending) seating.leave_all_seats(slot);
  space.leave(slot, held);
  voices[slot].stage = Stage::free;
}

}  // namespace throng::core
