#pragma once

#include "core/bus_graph.hpp"
#include "core/dimensions.hpp"
#include "core/sound_table.hpp"
#include "core/stream_voices.hpp"
#include "core/voice.hpp"
#include "dsp/resampler.hpp"

#include <vector>

namespace throng::core {

enum class Cut : std::uint8_t {
  fade,
  /// The same, but a voice that would end within the fade plays out, so that clips which are
  /// scheduled back to back leave no dip.
  make_room,
};

/// Adds voices to their buses, and hides every entry and exit in mid-clip. Audio thread.
class VoiceMixer {
 public:
  VoiceMixer(const Dimensions& dimensions, const dsp::Kernels& kernels, BusGraph& buses,
             SoundTable& sounds, const StreamVoices& streams);

  /// This tick of a real voice, from `position`.
  void mix(VoiceRecord& voice, dsp::Fixed position) noexcept;
  /// Takes a voice out of the mix before this tick. If it was sounding, its fade from `position` is
  /// mixed now and heard over the next ticks, so the voice and its stream are free at once.
  void cut(VoiceRecord& voice, dsp::Fixed position, Cut how = Cut::fade) noexcept;
  /// Once a tick.
  void mix_fades() noexcept;

 private:
  void play(const VoiceRecord& voice, dsp::Fixed position, dsp::Motion motion, int frames,
            const dsp::GainRamp& gain, dsp::Stereo out) noexcept;

  const Dimensions& dimensions_;
  dsp::Kernels kernels_;
  BusGraph& buses_;
  SoundTable& sounds_;
  const StreamVoices& streams_;
  dsp::Resampler resampler_;
  /// For each bus with fades to be heard, a reference to a sound on it, which keeps the bus alive.
  std::vector<const SoundData*> fading_;
};

}  // namespace throng::core
