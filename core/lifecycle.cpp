#include "core/lifecycle.hpp"

#include <algorithm>
#include <utility>

namespace throng::core {
namespace {

Notice stopped_on(std::int64_t frame) noexcept {
  return {.frame = frame, .outcome = Outcome::stopped, .reason = Reason::requested};
}

}  // namespace

Lifecycle::Lifecycle(const VoiceParts& parts)
    : VoiceParts(parts), scratch_(with_room_for<std::uint32_t>(dimensions.tracked())) {}

void Lifecycle::apply(const Command& command) noexcept {
  const std::uint32_t slot = command.index;
  VoiceRecord& voice = voices[slot];
  if (voice.stage == Stage::free || !command.is_for(voices.handle(slot))) return;
  const int fade = command.fade_frames;
  const bool judged = voice.stage != Stage::pending;

  switch (command.kind) {
    case Command::Kind::stop:
      stop(slot, fade);
      return;
    case Command::Kind::pause:
      voice.paused = command.value != 0;
      if (judged) update_hold(slot, fade);
      return;
    case Command::Kind::pitch:
      voice.aim_pitch(command.number(), fade);
      break;
    case Command::Kind::seek:
      seek(slot, command.value);
      if (judged) seating.reweigh(slot);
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

void Lifecycle::stop(std::uint32_t slot, int fade_frames) noexcept {
  VoiceRecord& voice = voices[slot];
  if (voice.track == VoiceRecord::kNoTrack || voice.benched) {
    end(slot, stopped_on(now));
    return;
  }
  if (voice.stage == Stage::stopping && voice.stop_frame <= now + fade_frames) return;
  voice.stop_frame = now + fade_frames;
  if (fade_frames <= dimensions.declick_frames) {
    end(slot, stopped_on(voice.stop_frame));
    return;
  }
  voice.life.aim(0, fade_frames);
  voice.stage = Stage::stopping;
  seating.retire(slot);
  voices.stir(slot);
}

void Lifecycle::seek(std::uint32_t slot, std::uint32_t frame) noexcept {
  VoiceRecord& voice = voices[slot];
  dsp::Fixed& position = voices.position_of(voice);
  mixer.cut(voice, position);
  position = dsp::to_fixed(frame);
  voice.laps = 0;
  if (voice.track == VoiceRecord::kNoTrack) report_at_rest(slot);
}

bool Lifecycle::should_hold(const VoiceRecord& voice) const noexcept {
  return voice.paused || (buses[voice.sound->bus].held && !voice.sound->ignore_pause);
}

void Lifecycle::begin(std::uint32_t slot, std::int64_t frame) noexcept {
  VoiceRecord& voice = voices[slot];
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

void Lifecycle::update_hold(std::uint32_t slot, int fade_frames) noexcept {
  VoiceRecord& voice = voices[slot];
  if (std::exchange(voice.held, should_hold(voice)) == voice.held) return;
  // A tail, or the ramp of an entry, does the work of a short fade.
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
  for (const std::uint32_t slot : scratch_) update_hold(slot, fade_frames);
}

void Lifecycle::silence(std::uint32_t slot) noexcept {
  VoiceRecord& voice = voices[slot];
  Track* const track = voices.track_of(voice);
  if (track == nullptr) return;
  mixer.cut(voice, track->position);
  track->real = false;
}

void Lifecycle::park(std::uint32_t slot) noexcept {
  VoiceRecord& voice = voices[slot];
  if (voice.stage == Stage::stopping) {
    end(slot, stopped_on(now));
    return;
  }
  silence(slot);
  voices.remove_track(voice);
  report_at_rest(slot);
}

void Lifecycle::report_at_rest(std::uint32_t slot) noexcept {
  const VoiceRecord& voice = voices[slot];
  slots.report(slot, {voice.stage == Stage::pending ? VoiceState::pending : VoiceState::paused,
                      static_cast<std::uint32_t>(dsp::whole_frames(voice.resting_position))});
}

int Lifecycle::complete_fades() noexcept {
  int real = 0;
  for (const std::uint32_t slot : voices.fading_out()) {
    VoiceRecord& voice = voices[slot];
    if (voice.stage == Stage::free) continue;
    real += static_cast<int>(voices.track_of(voice)->real);
    // With a short tick, a gain can still be settling, and then it needs a tail after all.
    if (voice.applied == dsp::StereoGain{}) voice.sounding = false;
    if (voice.life.rests_at(0)) {
      end(slot, stopped_on(voice.stop_frame));
    } else {
      park(slot);
    }
  }
  return real;
}

void Lifecycle::end(std::uint32_t slot, Notice notice) noexcept {
  VoiceRecord& voice = voices[slot];
  if (voice.stage == Stage::stopping) notice = stopped_on(std::min(notice.frame, voice.stop_frame));
  notice.voice = voices.handle(slot);
  notice.sound = voice.sound->handle;
  notice.tag = slots.request(slot).tag;
  reporter.add(notice);

  silence(slot);
  voices.remove_track(voice);
  if (voice.stage != Stage::pending) seating.leave_all_seats(slot);
  voice.stage = Stage::free;
}

}  // namespace throng::core
