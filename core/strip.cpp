#include "core/strip.hpp"

#include <algorithm>

namespace throng::core {

void Strip::open(const VoiceRecord& voice, std::uint32_t slot, bool plain, const Space& space,
                 const Dimensions& dimensions) noexcept {
  slot_ = slot;
  pairs = voice.placed ? dimensions.pairs() : 1;
  goal_ = {{{1, 1}}};
  dulled_hz_ = kNoLowpass;
  if (voice.placed) aim(space, dimensions);
  speakers = goal_;
  settling_.start(0);
  send = voice.send.value();

  aim_filters(voice, dimensions);
  const float open_low = kNoLowpass * dimensions.frame_seconds;
  const float open_high = kNoHighpass * dimensions.frame_seconds;
  low_.start(dsp::VoiceFilter::Pass::low, open_low, plain ? open_low : low_cutoff_);
  high_.start(dsp::VoiceFilter::Pass::high, open_high, plain ? open_high : high_cutoff_);
  filtering_ = low_.is_on() || high_.is_on();
}

void Strip::aim(const Space& space, const Dimensions& dimensions) noexcept {
  space_version_ = space.version();
  const Space::Spot& spot = *space.spot(slot_);
  const float gain = space.gains()[slot_];
  if (dimensions.channels == 1) {
    goal_[0] = {gain, gain};
  } else if (dimensions.channels == 2) {
    const dsp::StereoGain sides = dsp::stereo_gains(space.bearing(spot));
    goal_[0] = {sides[0] * gain, sides[1] * gain};
  } else {
    goal_ = dsp::surround_gains(space.bearing(spot), dimensions.channels);
    for (dsp::StereoGain& pair : goal_) pair = {pair[0] * gain, pair[1] * gain};
  }
  dulled_hz_ = spot.rules->lowpass_hz(spot.distance, spot.occlusion);
}

void Strip::aim_filters(const VoiceRecord& voice, const Dimensions& dimensions) noexcept {
  low_cutoff_ = std::min({voice.lowpass_hz.value(), voice.steer.lowpass_hz, dulled_hz_}) *
                dimensions.frame_seconds;
  high_cutoff_ =
      std::max(voice.highpass_hz.value(), voice.steer.highpass_hz) * dimensions.frame_seconds;
}

void Strip::advance(const VoiceRecord& voice, int frames, const Space& space,
                    const Dimensions& dimensions) noexcept {
  if (voice.placed) {
    if (space_version_ != space.version()) {
      const dsp::SpeakerGains old_goal = goal_;
      aim(space, dimensions);
      if (!std::equal(goal_.begin(), goal_.begin() + pairs, old_goal.begin())) {
        settling_.start(dimensions.follow_frames);
      }
    }
    const float share = settling_.next_share(frames);
    for (std::size_t pair = 0; pair < static_cast<std::size_t>(pairs); ++pair) {
      speakers[pair] = {dsp::approach(speakers[pair][0], goal_[pair][0], share),
                        dsp::approach(speakers[pair][1], goal_[pair][1], share)};
    }
  }
  if (!voice.shaped && !filtering_ && dulled_hz_ == kNoLowpass) return;
  send = voice.send.value();
  aim_filters(voice, dimensions);
  filtering_ = low_.is_needed(low_cutoff_) || high_.is_needed(high_cutoff_);
}

void Strip::filter(const dsp::Kernels& kernels, dsp::Stereo block, int channels,
                   int frames) noexcept {
  low_.process(kernels, block, channels, frames, low_cutoff_);
  high_.process(kernels, block, channels, frames, high_cutoff_);
}

}  // namespace throng::core
