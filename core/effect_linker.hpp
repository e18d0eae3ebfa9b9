#pragma once

#include <throng/bus_settings.hpp>

#include "core/dimensions.hpp"
#include "core/effect_chain.hpp"

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace throng::core {

/// Turns the game's lists of effects into the links of chains. Under the set-up lock.
class EffectLinker {
 public:
  explicit EffectLinker(const Dimensions& dimensions);

  /// `links` are those for `before`. An effect that `after` has too keeps its stage, and so its
  /// tail, unless it has been moved to the front of others. Stages that go stay on to fade out.
  std::vector<EffectLink> relink(std::span<const EffectLink> links,
                                 std::span<const BusEffect> before,
                                 std::span<const BusEffect> after);

 private:
  std::shared_ptr<EffectUnit> unit_for(const BusEffect& effect);

  EffectFormat format_;
  std::uint64_t serial_ = 0;
  /// The game's own effects. One that the audio thread may still run must not be prepared again.
  std::vector<std::weak_ptr<EffectUnit>> own_units_;
};

/// True if the link is of no more use to the audio thread.
inline bool has_faded(const EffectLink& link) noexcept {
  return link.numbers.empty() && link.stage->presence.withdraw();
}

}  // namespace throng::core
