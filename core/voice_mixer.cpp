#include "core/voice_mixer.hpp"

#include "core/containers.hpp"

#include <algorithm>
#include <utility>

namespace throng::core {

VoiceMixer::VoiceMixer(const Dimensions& dimensions, const dsp::Kernels& kernels, BusGraph& buses,
                       SoundTable& sounds, const StreamVoices& streams)
    : dimensions_(dimensions),
      kernels_(kernels),
      buses_(buses),
      sounds_(sounds),
      streams_(streams),
      resampler_(kernels),
      fading_(with_room_for<const SoundData*>(static_cast<std::size_t>(dimensions.max_buses))) {}

inline void VoiceMixer::play(const VoiceRecord& voice, dsp::Fixed position, dsp::Motion motion,
                             int frames, const dsp::GainRamp& gain, dsp::Stereo out) noexcept {
  const dsp::Playhead playhead{position, voice.laps};
  if (voice.streams()) {
    resampler_.mix(streams_.view(voice), playhead, motion, frames, gain, out);
  } else {
    resampler_.mix(*voice.route().timeline, playhead, motion, frames, gain, out);
  }
}

void VoiceMixer::mix(VoiceRecord& voice, dsp::Fixed position) noexcept {
  if (!std::exchange(voice.sounding, true)) {
    const bool attack = position == 0 && voice.laps == 0;
    if (!attack) voice.applied = {};
    voice.settling.start(attack ? 0 : dimensions_.declick_frames);
  }
  const int frames = dimensions_.tick_frames - voice.delay;
  const dsp::StereoGain from = voice.applied;
  if (from != voice.goal) {
    const float share = voice.settling.next_share(frames);
    voice.applied = {dsp::approach(from[0], voice.goal[0], share),
                     dsp::approach(from[1], voice.goal[1], share)};
  }
  play(voice, position, voice.motion, frames, dsp::GainRamp::between(from, voice.applied, frames),
       buses_.input(voice.sound->bus).pair(0).from(voice.delay));
}

void VoiceMixer::cut(VoiceRecord& voice, dsp::Fixed position, Cut how) noexcept {
  if (!std::exchange(voice.sounding, false)) return;
  BusFades& fades = buses_.fades(voice.sound->bus);
  if (std::exchange(fades.frames_left, dimensions_.declick_frames) == 0) {
    fading_.push_back(sounds_.pin(voice.sound->handle));
  }
  const dsp::Fixed step = voice.motion.step;
  const bool plays_out = how == Cut::make_room && !voice.looping &&
                         position + step * dimensions_.declick_frames >= voice.route().course.end();
  const int frames = plays_out ? dimensions_.declick_frames : dimensions_.cut_frames;
  const auto gain =
      dsp::GainRamp::between(voice.applied, plays_out ? voice.applied : dsp::StereoGain{}, frames);
  for (int at = 0; at < frames; at += dimensions_.tick_frames) {
    play(voice, position + step * at, {step}, std::min(frames - at, dimensions_.tick_frames),
         gain.from(at), fades.buffer.view().pair(0).from(at));
  }
}

void VoiceMixer::mix_fades() noexcept {
  const int frames = dimensions_.tick_frames;
  std::erase_if(fading_, [&](const SoundData* sound) {
    BusFades& fades = buses_.fades(sound->bus);
    const dsp::Stereo block = fades.buffer.view().pair(0);
    kernels_.add(block, frames, {{1, 1}, {}}, buses_.input(sound->bus).pair(0));
    for (float* const side : {block.left, block.right}) {
      std::fill_n(std::copy(side + frames, side + fades.frames_left, side), frames, 0.0f);
    }
    fades.frames_left -= frames;
    if (fades.frames_left == 0) sounds_.release(sound->handle, SoundTable::kReference);
    return fades.frames_left == 0;
  });
}

}  // namespace throng::core
