#include "core/voice_pool.hpp"

#include <algorithm>

namespace throng::core {
namespace {

void follow_route(Track& track, const VoiceRecord& voice) noexcept {
  const Route& route = voice.route();
  track.end = route.course.end();
  track.cells = route.envelope->cells();
  track.first_cell = route.envelope->first_cell();
  track.shift = static_cast<std::uint8_t>(route.envelope->shift());
  track.looping = voice.looping;
}

}  // namespace

VoicePool::VoicePool(const Dimensions& dimensions, const BusGraph& buses)
    : dimensions_(dimensions),
      buses_(buses),
      records_(dimensions.slots),
      tracks_(with_room_for<Track>(dimensions.tracked())),
      restless_(dimensions.slots),
      fading_out_(with_room_for<std::uint32_t>(dimensions.tracked())) {}

void VoicePool::add_track(std::uint32_t slot, int delay) noexcept {
  VoiceRecord& voice = records_[slot];
  voice.track = static_cast<std::uint32_t>(tracks_.size());
  voice.delay = static_cast<std::int16_t>(delay);
  voice.bus_factor = buses_.pitch(voice.sound->bus).end;
  voice.bend = voice.bend_goal();
  Track& track = tracks_.emplace_back();
  track.position = voice.resting_position;
  track.slot = slot;
  track.bus = static_cast<std::uint16_t>(voice.sound->bus);
  track.priority = voice.priority;
  // An attack that misses its first tick is lost, so it gets the margin too.
  track.real = true;
  track.fresh = true;
  follow_route(track, voice);
  stir(slot);
}

void VoicePool::leave_loop(std::uint32_t slot, std::int64_t frame) noexcept {
  VoiceRecord& voice = records_[slot];
  voice.looping = false;
  voice.laps = 0;
  dsp::Fixed& position = position_of(voice);
  position = std::min(dsp::to_fixed(frame) + position % dsp::kOneFrame, voice.route().course.end());
  if (Track* const track = track_of(voice)) follow_route(*track, voice);
}

void VoicePool::change_sound(std::uint32_t slot, const SoundData& take,
                             bool keeps_looping) noexcept {
  VoiceRecord& voice = records_[slot];
  const SoundData& old = *voice.sound;
  if (!take.has_frames_of(old)) {
    dsp::Fixed& position = position_of(voice);
    const std::int64_t frame = voice.route().course.clip_frame(dsp::whole_frames(position));
    const bool at_start = !voice.started && frame == old.extent.start;
    const Seconds time(at_start ? 0 : static_cast<double>(frame) / old.clip_rate);
    voice.looping = take.loops() && keeps_looping;
    const dsp::Course& course = take.route(voice.looping).course;
    position =
        std::min(dsp::to_fixed(course.clip_frame(take.frame_at(time))) + position % dsp::kOneFrame,
                 course.end());
    voice.laps = 0;
  }
  voice.change_sound(take);
  if (Track* const track = track_of(voice)) {
    track->bus = static_cast<std::uint16_t>(take.bus);
    follow_route(*track, voice);
  }
  stir(slot);
}

void VoicePool::unlink(std::uint32_t slot) noexcept {
  std::uint32_t* link = &records_[records_[slot].leader].next_layer;
  while (*link != slot) link = &records_[*link].next_layer;
  *link = records_[slot].next_layer;
}

void VoicePool::remove_track(VoiceRecord& voice) noexcept {
  Track* const track = track_of(voice);
  if (track == nullptr) return;
  voice.resting_position = track->position;
  *track = tracks_.back();
  records_[track->slot].track = voice.track;
  tracks_.pop_back();
  voice.track = VoiceRecord::kNoTrack;
}

void VoicePool::prepare() noexcept {
  fading_out_.clear();
  restless_.keep_if([this](std::uint32_t slot) { return prepare(slot); });
}

void VoicePool::end_tick() noexcept {
  for (const std::uint32_t slot : restless_.items()) {
    VoiceRecord& voice = records_[slot];
    voice.delay = 0;
    if (Track* const track = track_of(voice)) track->fresh = false;
  }
}

/// True if the next tick will differ from this one.
bool VoicePool::prepare(std::uint32_t slot) noexcept {
  VoiceRecord& voice = records_[slot];
  Track* const track = track_of(voice);
  if (track == nullptr) return false;

  const bool ramping = voice.ramping();
  const int frames = dimensions_.tick_frames - voice.delay;
  const float gain = voice.advance_ramps(frames, buses_.pitch(track->bus), dimensions_);
  track->gain = voice.benched ? 0 : gain;
  track->advance = voice.motion.distance(frames);
  const dsp::Fixed warning =
      voice.motion.step * (dimensions_.tick_frames + dimensions_.declick_frames);
  track->outruns = warning > voice.route().envelope->foresight() ? 1 : 0;

  if (voice.life.rests_at(0) || voice.presence.rests_at(0)) fading_out_.push_back(slot);
  return ramping || track->fresh || voice.streams() ||
         (voice.sounding && voice.applied != voice.goal);
}

}  // namespace throng::core
