#include "core/voice_mixer.hpp"

#include "core/containers.hpp"

#include <hwy/cache_control.h>

#include <algorithm>
#include <numeric>
#include <utility>

namespace throng::core {
namespace {

using dsp::GainRamp;
using dsp::StereoGain;

StereoGain times(StereoGain a, StereoGain b) noexcept { return {a[0] * b[0], a[1] * b[1]}; }
StereoGain times(StereoGain a, float b) noexcept { return {a[0] * b, a[1] * b}; }

}  // namespace

VoiceMixer::VoiceMixer(const Dimensions& dimensions, const dsp::Kernels& kernels, BusGraph& buses,
                       EditionTable& editions, const StreamVoices& streams, const Space& space)
    : dimensions_(dimensions),
      kernels_(kernels),
      buses_(buses),
      editions_(editions),
      streams_(streams),
      space_(space),
      resampler_(kernels),
      // A filter needs room before its block.
      aside_(dsp::kGroupFrames + dimensions.tick_frames),
      strips_(static_cast<std::size_t>(dimensions.max_voices)),
      free_strips_(strips_.size()),
      fading_(with_room_for<Fading>(static_cast<std::size_t>(dimensions.max_buses))) {
  std::iota(free_strips_.rbegin(), free_strips_.rend(), std::uint16_t{0});
}

inline void VoiceMixer::play(const VoiceRecord& voice, const Pass& pass, const GainRamp& gain,
                             dsp::Stereo out) noexcept {
  const dsp::Playhead playhead{pass.position, voice.laps};
  out = out.from(pass.delay);
  if (voice.streams()) {
    resampler_.mix(streams_.view(voice), playhead, pass.motion, pass.frames, gain, out);
  } else {
    resampler_.mix(*voice.route().timeline, playhead, pass.motion, pass.frames, gain, out);
  }
}

// Thousands of virtual voices push the real ones out of the cache between ticks.
void VoiceMixer::mix(std::span<const Turn> turns) noexcept {
  for (std::size_t index = 0; index < turns.size(); ++index) {
    if (index + 2 < turns.size()) {
      hwy::Prefetch(turns[index + 2].voice);
      hwy::Prefetch(&turns[index + 2].voice->placed);
      hwy::Prefetch(&strips_[turns[index + 1].voice->strip]);
    }
    mix(turns[index]);
  }
}

inline void VoiceMixer::mix(const Turn& turn) noexcept {
  VoiceRecord& voice = *turn.voice;
  if (!std::exchange(voice.sounding, true)) {
    const bool attack = turn.position == 0 && voice.laps == 0;
    if (!attack) voice.applied = {};
    voice.settling.start(attack ? 0 : dimensions_.declick_frames);
    if (voice.has_strip()) open_strip(voice, turn.slot, false);
  }
  const Pass pass{turn.position, voice.motion, voice.delay, dimensions_.tick_frames - voice.delay};
  const StereoGain from = voice.applied;
  if (from != voice.goal) {
    const float share = voice.settling.next_share(pass.frames);
    voice.applied = {dsp::approach(from[0], voice.goal[0], share),
                     dsp::approach(from[1], voice.goal[1], share)};
  }
  if (voice.has_strip()) {
    mix_strip(voice, pass, from);
  } else {
    play(voice, pass, GainRamp::between(from, voice.applied, pass.frames),
         buses_.input(voice.sound->bus).pair(0));
  }
}

// No more voices sound than the budget allows, so there is always one free.
void VoiceMixer::open_strip(VoiceRecord& voice, std::uint32_t slot, bool plain) noexcept {
  voice.strip = free_strips_.back();
  free_strips_.pop_back();
  strips_[voice.strip].open(voice, slot, plain, space_, dimensions_);
  follow_bypassed(voice, &Sweep::start);
}

// A send goes on from the gain that it last had, so neither a cut nor a bus that moves makes it
// jump.
void VoiceMixer::follow_bypassed(const VoiceRecord& voice, float Sweep::* moment) noexcept {
  const SoundData& sound = *voice.sound;
  for (std::size_t index = 0; index < sound.sends.size(); ++index) {
    strips_[voice.strip].bypassed[index] =
        buses_.bypassed_gain(sound.bus, sound.sends[index].bus).*moment;
  }
}

void VoiceMixer::shape(VoiceRecord& voice, std::uint32_t slot) noexcept {
  const bool needs_one = voice.sounding && !voice.has_strip();
  voice.shaped = true;
  if (needs_one) open_strip(voice, slot, true);
}

void VoiceMixer::drop(VoiceRecord& voice) noexcept {
  if (voice.has_strip()) free_strips_.push_back(voice.strip);
  voice.sounding = false;
}

inline bool VoiceMixer::goes_straight_out(const VoiceRecord& voice) const noexcept {
  const Strip& strip = strips_[voice.strip];
  const SoundData& sound = *voice.sound;
  const bool sends = voice.shaped && !sound.sends.empty();
  const bool folds = voice.placed && sound.channels == 2;
  return strip.pairs == 1 && !strip.is_filtering() && !sends && !folds;
}

void VoiceMixer::mix_strip(VoiceRecord& voice, const Pass& pass, StereoGain own_from) noexcept {
  Strip& strip = strips_[voice.strip];
  const Gains before{strip.speakers, strip.send, strip.bypassed};
  strip.advance(voice, pass.frames, space_, dimensions_);
  if (goes_straight_out(voice)) {
    play(voice, pass,
         GainRamp::between(times(own_from, before.speakers[0]),
                           times(voice.applied, strip.speakers[0]), pass.frames),
         buses_.input(voice.sound->bus).pair(0));
    return;
  }
  follow_bypassed(voice, &Sweep::end);
  Gains from = before;
  for (StereoGain& pair : from.speakers) pair = times(pair, own_from);
  distribute(voice, pass, from, gains_of(voice, voice.applied),
             [this](std::uint32_t bus) { return buses_.input(bus); });
}

VoiceMixer::Gains VoiceMixer::gains_of(const VoiceRecord& voice, StereoGain own) const noexcept {
  const Strip& strip = strips_[voice.strip];
  Gains gains{strip.speakers, strip.send, strip.bypassed};
  for (StereoGain& pair : gains.speakers) pair = times(pair, own);
  return gains;
}

/// The voice by itself, filtered, from the start of the block.
dsp::Stereo VoiceMixer::play_aside(const VoiceRecord& voice, const Pass& pass) noexcept {
  const int frames = (pass.delay + pass.frames + dsp::kGroupFrames - 1) & -dsp::kGroupFrames;
  dsp::Stereo block = aside_.view().from(dsp::kGroupFrames);
  std::fill_n(block.left, frames, 0.0f);
  std::fill_n(block.right, frames, 0.0f);
  const bool folded = voice.placed && voice.sound->channels == 2;
  const float gain = folded ? 0.5f : 1;
  play(voice, pass, {{gain, gain}, {}}, block);
  if (folded) std::transform(block.left, block.left + frames, block.right, block.left, std::plus{});

  const int channels = folded ? 1 : voice.sound->channels;
  if (rings(voice)) strips_[voice.strip].filter(kernels_, block, channels, frames);
  if (channels == 1) block.right = block.left;
  return block;
}

template <class BlockOf>
void VoiceMixer::distribute(const VoiceRecord& voice, const Pass& pass, const Gains& from,
                            const Gains& to, BlockOf block_of) noexcept {
  const dsp::Stereo signal = play_aside(voice, pass).from(pass.delay);
  const auto add_to = [&](std::uint32_t bus, Sweep level) {
    for (int pair = 0; pair < strips_[voice.strip].pairs; ++pair) {
      const StereoGain start = times(from.speakers[static_cast<std::size_t>(pair)], level.start);
      const StereoGain end = times(to.speakers[static_cast<std::size_t>(pair)], level.end);
      if (start == StereoGain{} && end == StereoGain{}) continue;
      kernels_.add(signal, pass.frames, GainRamp::between(start, end, pass.frames),
                   block_of(bus).pair(pair).from(pass.delay));
    }
  };
  const SoundData& sound = *voice.sound;
  add_to(sound.bus, {});
  for (std::size_t index = 0; index < sound.sends.size(); ++index) {
    const SoundData::Send& send = sound.sends[index];
    add_to(send.bus, {from.send * send.gain * from.bypassed[index],
                      to.send * send.gain * to.bypassed[index]});
  }
}

dsp::Block VoiceMixer::fades_of(const SoundData& sound, std::uint32_t bus) noexcept {
  BusFades& fades = buses_.fades(bus);
  if (std::exchange(fades.frames_left, dimensions_.declick_frames) == 0) {
    fading_.push_back({editions_.pin(sound.edition->handle), bus});
  }
  return fades.buffer.view();
}

void VoiceMixer::cut(VoiceRecord& voice, dsp::Fixed position, Cut how) noexcept {
  if (!voice.sounding) return;
  const SoundData& sound = *voice.sound;
  const dsp::Fixed step = voice.motion.step;
  const dsp::Fixed left = voice.route().course.end() - position;
  const bool plays_out = how == Cut::make_room && !voice.looping && left > 0 &&
                         left <= step * dimensions_.declick_frames;
  const int frames = plays_out ? dimensions_.declick_frames : dimensions_.cut_frames;
  const auto gain =
      GainRamp::between(voice.applied, plays_out ? voice.applied : StereoGain{}, frames);
  for (int at = 0; at < frames; at += dimensions_.tick_frames) {
    const Pass pass{
        position + step * at, {step}, 0, std::min(frames - at, dimensions_.tick_frames)};
    if (voice.has_strip()) {
      distribute(voice, pass, gains_of(voice, gain.at(at)),
                 gains_of(voice, gain.at(at + pass.frames)),
                 [&](std::uint32_t bus) { return fades_of(sound, bus).from(at); });
    } else {
      play(voice, pass, gain.from(at), fades_of(sound, sound.bus).pair(0).from(at));
    }
  }
  drop(voice);
}

void VoiceMixer::mix_fades() noexcept {
  const int frames = dimensions_.tick_frames;
  std::erase_if(fading_, [&](const Fading& fading) {
    BusFades& fades = buses_.fades(fading.bus);
    for (int pair = 0; pair < dimensions_.pairs(); ++pair) {
      const dsp::Stereo block = fades.buffer.view().pair(pair);
      kernels_.add(block, frames, {{1, 1}, {}}, buses_.input(fading.bus).pair(pair));
      for (float* const side : {block.left, block.right}) {
        std::fill_n(std::copy(side + frames, side + fades.frames_left, side), frames, 0.0f);
      }
    }
    fades.frames_left -= frames;
    if (fades.frames_left == 0) editions_.unpin(*fading.edition);
    return fades.frames_left == 0;
  });
}

}  // namespace throng::core
