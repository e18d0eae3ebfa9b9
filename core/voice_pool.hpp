#pragma once

#include "core/containers.hpp"
#include "core/dimensions.hpp"
#include "core/voice.hpp"

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace throng::core {

/// Stores the voices, and keeps each running voice's track in step with its record. Audio thread.
class VoicePool {
 public:
  VoicePool(const Dimensions& dimensions, const BusGraph& buses);

  VoiceRecord& operator[](std::uint32_t slot) noexcept { return records_[slot]; }
  Voice handle(std::uint32_t slot) const noexcept {
    return {make_id(records_[slot].generation, slot)};
  }
  std::span<Track> tracks() noexcept { return tracks_; }
  /// Null while the voice is pending or paused.
  Track* track_of(const VoiceRecord& voice) noexcept {
    return voice.track == VoiceRecord::kNoTrack ? nullptr : &tracks_[voice.track];
  }
  dsp::Fixed& position_of(VoiceRecord& voice) noexcept {
    Track* const track = track_of(voice);
    return track != nullptr ? track->position : voice.resting_position;
  }

  /// Calls `visit` with the slot of each layer of a play, the leader first. It may end that layer.
  template <class Visit>
  void for_each_layer(std::uint32_t leader, Visit visit) noexcept {
    for (std::uint32_t slot = leader; slot != kNoSlot;) {
      visit(std::exchange(slot, records_[slot].next_layer));
    }
  }
  /// Takes a further layer out of its play.
  void unlink(std::uint32_t slot) noexcept;

  /// Sets the voice running, `delay` frames into this tick.
  void add_track(std::uint32_t slot, int delay) noexcept;
  /// Moves another track into its place. Does nothing if the voice has none.
  void remove_track(VoiceRecord& voice) noexcept;

  /// Puts the voice on its straight route, at this frame of the clip.
  void leave_loop(std::uint32_t slot, std::int64_t frame) noexcept;

  /// Gives a voice that is not sounding another sound, at the same time in the clip. It loops only
  /// if both say so.
  void change_sound(std::uint32_t slot, const SoundData& take, bool keeps_looping) noexcept;

  /// Must follow any change to a running voice's record. Only such restless voices are prepared.
  void stir(std::uint32_t slot) noexcept { restless_.add(slot); }
  bool is_restless(std::uint32_t slot) const noexcept { return restless_.contains(slot); }
  /// Once a tick, before ranking.
  void prepare() noexcept;
  /// The voices whose stop or pause fades out in this tick. Valid after `prepare`.
  std::span<const std::uint32_t> fading_out() const noexcept { return fading_out_; }
  /// Once a tick, after mixing.
  void end_tick() noexcept;

 private:
  bool prepare(std::uint32_t slot) noexcept;

  const Dimensions& dimensions_;
  const BusGraph& buses_;
  std::vector<VoiceRecord> records_;
  std::vector<Track> tracks_;
  SlotList restless_;
  std::vector<std::uint32_t> fading_out_;
};

}  // namespace throng::core
