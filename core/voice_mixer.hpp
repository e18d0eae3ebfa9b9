#pragma once

#include "core/bus_graph.hpp"
#include "core/dimensions.hpp"
#include "core/sound_table.hpp"
#include "core/space.hpp"
#include "core/stream_voices.hpp"
#include "core/strip.hpp"
#include "core/voice.hpp"
#include "dsp/resampler.hpp"

#include <cstdint>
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
             EditionTable& editions, const StreamVoices& streams, const Space& space);

  /// A real voice, and where this tick of it starts.
  struct Turn {
    dsp::Fixed position;
    VoiceRecord* voice;
    std::uint32_t slot;
  };

  void mix(std::span<const Turn> turns) noexcept;
  /// Takes a voice out of the mix before this tick. If it was sounding, its fade from `position` is
  /// mixed now and heard over the next ticks, so the voice and its stream are free at once.
  void cut(VoiceRecord& voice, dsp::Fixed position, Cut how = Cut::fade) noexcept;
  /// The same with no fade, for a voice that has fallen silent by itself.
  void drop(VoiceRecord& voice) noexcept;
  /// True if a filter rings on after the clip.
  bool rings(const VoiceRecord& voice) const noexcept {
    return voice.has_strip() && strips_[voice.strip].is_filtering();
  }
  /// For a voice that has been given a filter.
  void shape(VoiceRecord& voice, std::uint32_t slot) noexcept;
  /// Once a tick.
  void mix_fades() noexcept;

 private:
  /// A stretch of a voice, within one block of its buses.
  struct Pass {
    dsp::Fixed position;
    dsp::Motion motion;
    /// Frames of the block before it starts.
    int delay;
    int frames;
  };

  struct Gains {
    dsp::SpeakerGains speakers;
    float send;
    std::array<float, kMaxSends> bypassed;
  };

  struct Fading {
    /// A reference to it keeps the bus alive.
    const SoundEdition* edition;
    std::uint32_t bus;
  };

  void mix(const Turn& turn) noexcept;
  void open_strip(VoiceRecord& voice, std::uint32_t slot, bool plain) noexcept;
  void follow_bypassed(const VoiceRecord& voice, float Sweep::* moment) noexcept;
  Gains gains_of(const VoiceRecord& voice, dsp::StereoGain own) const noexcept;
  bool goes_straight_out(const VoiceRecord& voice) const noexcept;
  void mix_strip(VoiceRecord& voice, const Pass& pass, dsp::StereoGain own_from) noexcept;
  void play(const VoiceRecord& voice, const Pass& pass, const dsp::GainRamp& gain,
            dsp::Stereo out) noexcept;
  dsp::Stereo play_aside(const VoiceRecord& voice, const Pass& pass) noexcept;
  template <class BlockOf>
  void distribute(const VoiceRecord& voice, const Pass& pass, const Gains& from, const Gains& to,
                  BlockOf block_of) noexcept;
  dsp::Block fades_of(const SoundData& sound, std::uint32_t bus) noexcept;

  const Dimensions& dimensions_;
  dsp::Kernels kernels_;
  BusGraph& buses_;
  EditionTable& editions_;
  const StreamVoices& streams_;
  const Space& space_;
  dsp::Resampler resampler_;
  dsp::StereoBuffer aside_;
  std::vector<Strip> strips_;
  std::vector<std::uint16_t> free_strips_;
  std::vector<Fading> fading_;
};

}  // namespace throng::core
