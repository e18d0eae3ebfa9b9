#include "core/voice_mixer.hpp"

#include "core/containers.hpp"

#include <utility>

namespace throng::core {

VoiceMixer::VoiceMixer(const Dimensions& dimensions, const dsp::Kernels& kernels, BusGraph& buses,
                       SoundTable& sounds)
    : dimensions_(dimensions),
      buses_(buses),
      sounds_(sounds),
      resampler_(kernels),
      // Enough for every real voice to be cut on every tick.
      tails_(with_room_for<Tail>(static_cast<std::size_t>(
          dimensions.max_voices * (dimensions.declick_frames / dimensions.tick_frames)))) {}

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
  resampler_.mix(voice.sound->timeline, {position, voice.laps}, voice.motion, frames,
                 dsp::GainRamp::between(from, voice.applied, frames),
                 buses_.input(voice.sound->bus).from(voice.delay));
}

void VoiceMixer::cut(VoiceRecord& voice, dsp::Fixed position) noexcept {
  if (!std::exchange(voice.sounding, false)) return;
  tails_.push_back({sounds_.pin(voice.sound->handle),
                    {position, voice.laps},
                    voice.motion.step,
                    voice.applied,
                    dimensions_.declick_frames});
}

void VoiceMixer::mix_tails() noexcept {
  const int frames = dimensions_.tick_frames;
  for (Tail& tail : tails_) {
    const dsp::Timeline& timeline = tail.sound->timeline;
    const float kept = 1 - static_cast<float>(frames) / static_cast<float>(tail.frames_left);
    const dsp::StereoGain from =
        std::exchange(tail.gain, {tail.gain[0] * kept, tail.gain[1] * kept});
    resampler_.mix(timeline, tail.playhead, {tail.step}, frames,
                   dsp::GainRamp::between(from, tail.gain, frames), buses_.input(tail.sound->bus));
    tail.playhead =
        timeline.wrapped({tail.playhead.position + tail.step * frames, tail.playhead.laps});
    tail.frames_left -= frames;
    if (tail.frames_left == 0) sounds_.release(tail.sound->handle, SoundTable::kReference);
  }
  std::erase_if(tails_, [](const Tail& tail) { return tail.frames_left == 0; });
}

}  // namespace throng::core
