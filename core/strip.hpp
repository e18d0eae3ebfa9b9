#pragma once

#include "core/dimensions.hpp"
#include "core/space.hpp"
#include "core/voice.hpp"
#include "dsp/panner.hpp"
#include "dsp/ramp.hpp"
#include "dsp/voice_filter.hpp"

#include <array>
#include <cstdint>

namespace throng::core {

/// What a voice with a position, a filter or sends needs only while it is mixed. Audio thread.
class alignas(64) Strip {
 public:
  /// Starts with everything where it should be. `plain` says that the voice has sounded unfiltered
  /// until now.
  void open(const VoiceRecord& voice, std::uint32_t slot, bool plain, const Space& space,
            const Dimensions& dimensions) noexcept;

  /// Moves `speakers` and `send` on by a tick's `frames`.
  void advance(const VoiceRecord& voice, int frames, const Space& space,
               const Dimensions& dimensions) noexcept;

  bool is_filtering() const noexcept { return filtering_; }
  /// In place. See `dsp::VoiceFilter::process`.
  void filter(const dsp::Kernels& kernels, dsp::Stereo block, int channels, int frames) noexcept;

  /// The pairs of speakers that it can reach.
  int pairs = 1;
  /// The factor for its sends.
  float send = 0;
  /// For each send, the gain of the buses that it bypasses. `VoiceMixer` keeps it.
  std::array<float, kMaxSends> bypassed{};
  /// Factors for the voice's own gains.
  dsp::SpeakerGains speakers{};

 private:
  void aim(const Space& space, const Dimensions& dimensions) noexcept;
  void aim_filters(const VoiceRecord& voice, const Dimensions& dimensions) noexcept;

  dsp::SpeakerGains goal_{};
  std::uint64_t space_version_ = 0;
  std::uint32_t slot_ = 0;
  dsp::Settling settling_;
  /// By distance and occlusion.
  float dulled_hz_ = kNoLowpass;
  float low_cutoff_ = 0;
  float high_cutoff_ = 0;
  bool filtering_ = false;
  dsp::VoiceFilter low_;
  dsp::VoiceFilter high_;
};

}  // namespace throng::core
