#include "core/voice.hpp"

#include <throng/ranges.hpp>

#include "dsp/pan.hpp"

#include <algorithm>

namespace throng::core {

void VoiceRecord::reset(Voice voice, const PlayRequest& request, float spread) noexcept {
  *this = VoiceRecord();
  sound = request.sound;
  stage = Stage::pending;
  priority = request.priority;
  paused = request.paused;
  looping = sound->loops();
  generation = generation_of(voice);
  resting_position = dsp::to_fixed(request.from_frame);
  pitch_scale = sound->pitch * spread;
  aim_pitch(request.pitch, 0);
  volume.aim(request.gain, 0);
  pan.aim(request.pan, 0);
  life.aim(0, 0);
  life.aim(1, request.fade_in_frames);
}

void VoiceRecord::aim_pitch(float factor, int frames) noexcept {
  pitch.aim(kPitchRange.clamp(pitch_scale * factor), frames);
}

dsp::Motion VoiceRecord::steady_motion() const noexcept {
  return dsp::Motion::steady(sound->unit_speed * pitch.value());
}

bool VoiceRecord::ramping() const noexcept {
  return volume.moving() || life.moving() || presence.moving() || stack.moving() ||
         pitch.moving() || pan.moving();
}

float VoiceRecord::unstacked_gain() const noexcept {
  return sound->gain * volume.value() * life.value() * presence.value();
}

dsp::StereoGain VoiceRecord::panned(float gain) const noexcept {
  const dsp::StereoGain sides = dsp::pan_gains(pan.value(), sound->channels);
  return {gain * sides[0], gain * sides[1]};
}

float VoiceRecord::advance_ramps(int frames) noexcept {
  if (const int gliding = std::min(pitch.remaining_frames(), frames); gliding > 0) {
    const double first = pitch.value();
    pitch.advance(frames);
    const double last = pitch.value();
    const double mean = last + (dsp::Geometric::mean(first, last) - last) * gliding / frames;
    motion =
        dsp::Motion::glide(sound->unit_speed * mean, sound->unit_speed * (last - first), frames);
  } else {
    motion = steady_motion();
  }

  const bool steady = !ramping();
  const float before = gain();
  if (steady || !sounding) goal = panned(before);
  if (!sounding) applied = goal;
  // After a jump, the gain that was applied is still on its way down.
  const float standing = leads_stack ? unstacked_gain() : before;
  const float most = std::max({standing, applied[0], applied[1]});
  if (steady) return sounding && applied != goal ? most : standing;

  volume.advance(frames);
  life.advance(frames);
  presence.advance(frames);
  stack.advance(frames);
  pan.advance(frames);
  const float after = gain();
  goal = panned(after);
  return std::max(most, leads_stack ? unstacked_gain() : after);
}

void VoiceRecord::start_with_stack_gain(float gain) noexcept {
  const bool fading_in = applied == dsp::StereoGain{};
  stack.aim(gain, 0);
  goal = panned(this->gain());
  if (!fading_in) applied = goal;
}

}  // namespace throng::core
