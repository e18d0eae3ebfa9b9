#pragma once

#include "core/space_rules.hpp"
#include "core/voice_pool.hpp"
#include "core/voice_slots.hpp"
#include "core/world.hpp"
#include "dsp/panner.hpp"

#include <array>
#include <cstdint>
#include <span>
#include <vector>

namespace throng::core {

/// Works out how the voices that have a position are heard. Audio thread.
///
/// When anything has moved, every such voice gets a new gain, which ranking needs. Only those that
/// are mixed ask for a direction.
class Space {
 public:
  struct Spot {
    /// Null for a fixed position.
    EmitterCell* emitter;
    const SpaceRules* rules;
    Vec3 position;
    float occlusion;
    /// From the nearest listener.
    float distance;
    std::uint32_t slot;
    /// It is a loop on an emitter that has not been seen to go.
    bool may_be_orphaned;
  };

  struct Orphan {
    std::uint32_t slot;
    std::uint32_t generation;
    int fade_frames;
  };

  Space(const Dimensions& dimensions, World& world, VoicePool& voices);

  /// Once a tick, before its plays are let in.
  void update() noexcept;
  /// The loops whose emitters were found removed by the last update but one. By now every call that
  /// the game made before the removal has come through the queue.
  std::span<const Orphan> orphans() const noexcept { return orphans_; }
  /// Changes whenever a gain or direction may have.
  std::uint64_t version() const noexcept { return version_; }

  /// For a voice that is about to be judged. Does nothing if it has no position.
  void enter(std::uint32_t slot, const PlayRequest& request) noexcept;
  /// For a voice that has been given another sound.
  void follow_sound(std::uint32_t slot) noexcept;
  /// For every voice that ends, whether it has entered or not. It gives up its reference to `held`.
  void leave(std::uint32_t slot, Emitter held) noexcept;

  /// By slot: what distance, cone and occlusion leave of a voice. 1 if it has no position.
  std::span<const float> gains() const noexcept { return gains_; }
  /// Null if the voice has no position.
  const Spot* spot(std::uint32_t slot) const noexcept {
    return links_[slot].spot == kNoSlot ? nullptr : &spots_[links_[slot].spot];
  }
  dsp::Bearing bearing(const Spot& spot) const noexcept;

  template <class Visit>
  void for_each_voice_of(const EmitterCell& emitter, Visit visit) const noexcept {
    for (std::uint32_t slot = emitter.first_slot; slot != kNoSlot; slot = links_[slot].next) {
      visit(slot);
    }
  }

 private:
  struct Links {
    std::uint32_t spot = kNoSlot;
    /// Among its emitter's voices.
    std::uint32_t previous = kNoSlot;
    std::uint32_t next = kNoSlot;
  };

  void assess(Spot& spot) noexcept;
  float refine(const Spot& spot, const Ear& ear) noexcept;

  World& world_;
  VoicePool& voices_;
  std::array<Ear, kMaxListeners> ears_{};
  std::size_t ear_count_ = 1;
  std::vector<Spot> spots_;
  std::vector<Links> links_;
  std::vector<float> gains_;
  std::vector<Orphan> orphans_;
  std::vector<Orphan> new_orphans_;
  std::uint64_t version_ = 0;
};

}  // namespace throng::core
