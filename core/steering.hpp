#pragma once

#include "core/containers.hpp"
#include "core/seating.hpp"
#include "core/space.hpp"
#include "core/voice_pool.hpp"
#include "core/world.hpp"

#include <cstdint>

namespace throng::core {

/// Makes voices follow the game's parameters through their sounds' curves. Audio thread.
class Steering {
 public:
  Steering(const Dimensions& dimensions, World& world, VoicePool& voices, const Space& space,
           Seating& seating)
      : dimensions_(dimensions),
        world_(world),
        voices_(voices),
        space_(space),
        seating_(seating),
        steered_(dimensions.slots) {}

  /// Once a tick, before its plays are let in. `now` is its first frame.
  void update(std::int64_t now) noexcept;
  /// For a voice that has its sound and its spot, and no seats.
  void enter(std::uint32_t slot) noexcept;

 private:
  Steer evaluate(std::uint32_t slot) noexcept;

  const Dimensions& dimensions_;
  World& world_;
  VoicePool& voices_;
  const Space& space_;
  Seating& seating_;
  SlotList steered_;
  std::uint32_t tick_ = 0;
  /// A value that some voice follows is fading.
  bool moving_ = false;
};

}  // namespace throng::core
