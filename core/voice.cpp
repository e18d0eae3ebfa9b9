#include "core/voice.hpp"

#include <throng/ranges.hpp>

#include "dsp/pan.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace throng::core {

void VoiceRecord::reset(Voice voice, const PlayRequest& request, const SoundData& take,
                        Spread spread) noexcept {
  *this = VoiceRecord();
  sound = &take;
  leader = index_of(voice);
  stage = Stage::pending;
  priority = request.priority;
  paused = request.paused;
  looping = sound->loops();
  generation = generation_of(voice);
  rest_at(request.from_mark);
  pitch_scale = sound->pitch * spread.pitch * request.trim_pitch;
  gain_scale = spread.gain * request.trim_gain;
  aim_pitch(request.pitch, 0);
  volume.aim(request.gain, 0);
  pan.aim(request.pan, 0);
  placed = request.placed;
  aim_lowpass(request.lowpass_hz, 0);
  aim_highpass(request.highpass_hz, 0);
  send.aim(request.send, 0);
  shaped =
      sound->shaped || lowpass_hz.target() != kNoLowpass || highpass_hz.target() != kNoHighpass;
  life.aim(0, 0);
  life.aim(1, request.fade_in_frames);
}

void VoiceRecord::rest_at(std::uint32_t mark) noexcept {
  resting_position = dsp::to_fixed(
      mark == 0 ? sound->extent.start : route().course.clip_frame(sound->frame_at_mark(mark)));
}

void VoiceRecord::change_sound(const SoundData& take) noexcept {
  const SoundData& old = *std::exchange(sound, &take);
  if (take.pitch != old.pitch) {
    const float factor = pitch.target() / pitch_scale;
    pitch_scale *= take.pitch / old.pitch;
    aim_pitch(factor, pitch.remaining_frames());
  }
  // A cutoff that is the old sound's own was not the game's wish.
  const auto wish = [](const auto& cutoff, float own, float off) {
    return cutoff.target() == own ? off : cutoff.target();
  };
  aim_lowpass(wish(lowpass_hz, old.lowpass_hz, kNoLowpass), lowpass_hz.remaining_frames());
  aim_highpass(wish(highpass_hz, old.highpass_hz, kNoHighpass), highpass_hz.remaining_frames());
  shaped |= take.shaped || take.lowpass_hz != kNoLowpass || take.highpass_hz != kNoHighpass;
}

void VoiceRecord::aim_pitch(float factor, int frames) noexcept {
  pitch.aim(kPitchRange.clamp(pitch_scale * factor), frames);
}

void VoiceRecord::aim_lowpass(float hz, int frames) noexcept {
  lowpass_hz.aim(std::min(hz, sound->lowpass_hz), frames);
}

void VoiceRecord::aim_highpass(float hz, int frames) noexcept {
  highpass_hz.aim(std::max(hz, sound->highpass_hz), frames);
}

double VoiceRecord::speed_at(double factor) const noexcept {
  return sound->unit_speed * std::clamp<double>(factor, kPitchRange.min, kPitchRange.max);
}

dsp::Motion VoiceRecord::steady_motion() const noexcept {
  return dsp::Motion::steady(speed_at(double{pitch.value()} * bus_factor * bend));
}

bool VoiceRecord::ramping() const noexcept {
  return volume.moving() || life.moving() || presence.moving() || stack.moving() ||
         pitch.moving() || pan.moving() || bend != bend_goal() ||
         (shaped && (lowpass_hz.moving() || highpass_hz.moving() || send.moving()));
}

float VoiceRecord::unstacked_gain() const noexcept {
  return sound->gain * gain_scale * steer.gain * volume.value() * life.value() * presence.value();
}

dsp::StereoGain VoiceRecord::panned(float gain) const noexcept {
  if (placed || !sound->pans) return {gain, gain};
  const dsp::StereoGain sides = dsp::pan_gains(pan.value(), sound->channels);
  return {gain * sides[0], gain * sides[1]};
}

void VoiceRecord::advance_pitch(int frames, Sweep bus_pitch,
                                const Dimensions& dimensions) noexcept {
  // A smaller step is not heard as one, and a steady pitch is cheaper to mix.
  constexpr float kUnheardStep = 0.002f;
  constexpr float kArrived = 1e-5f;
  float own_before = bend;
  if (bend != bend_goal()) {
    const float share =
        std::min(1.0f, static_cast<float>(frames) / static_cast<float>(dimensions.follow_frames));
    bend = dsp::approach(bend, bend_goal(), std::abs(bend - bend_goal()) < kArrived ? 1 : share);
    if (std::abs(bend - own_before) < kUnheardStep) own_before = bend;
  }
  bus_factor = bus_pitch.end;
  const double bend_first = double{bus_pitch.start} * own_before;
  const double bend_last = double{bus_factor} * bend;
  const int gliding = std::min(pitch.remaining_frames(), frames);
  if (gliding == 0 && bend_first == bend_last) {
    motion = steady_motion();
    return;
  }
  const double first = pitch.value();
  pitch.advance(frames);
  const double last = pitch.value();
  const double mean = last + (dsp::Geometric::mean(first, last) - last) * gliding / frames;
  motion = dsp::Motion::glide(speed_at(mean * (bend_first + bend_last) / 2),
                              speed_at(last * bend_last) - speed_at(first * bend_first), frames);
}

float VoiceRecord::advance_ramps(int frames, Sweep bus_pitch,
                                 const Dimensions& dimensions) noexcept {
  advance_pitch(frames, bus_pitch, dimensions);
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
  lowpass_hz.advance(frames);
  highpass_hz.advance(frames);
  send.advance(frames);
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
