#pragma once

#include "core/bus_graph.hpp"
#include "core/dimensions.hpp"
#include "core/sound_table.hpp"
#include "core/voice.hpp"
#include "dsp/resampler.hpp"

#include <vector>

namespace throng::core {

/// Adds voices to their buses, and hides every entry and exit in mid-clip. Audio thread.
class VoiceMixer {
 public:
  VoiceMixer(const Dimensions& dimensions, const dsp::Kernels& kernels, BusGraph& buses,
             SoundTable& sounds);

  /// This tick of a real voice, from `position`.
  void mix(VoiceRecord& voice, dsp::Fixed position) noexcept;
  /// Takes a voice out of the mix before this tick. If it was sounding, a tail plays on from
  /// `position` and fades, so the voice itself is free at once.
  void cut(VoiceRecord& voice, dsp::Fixed position) noexcept;
  /// Once a tick.
  void mix_tails() noexcept;

 private:
  struct Tail {
    /// The tail holds a reference to it.
    const SoundData* sound;
    dsp::Playhead playhead;
    dsp::Fixed step;
    dsp::StereoGain gain;
    int frames_left;
  };

  const Dimensions& dimensions_;
  BusGraph& buses_;
  SoundTable& sounds_;
  dsp::Resampler resampler_;
  std::vector<Tail> tails_;
};

}  // namespace throng::core
