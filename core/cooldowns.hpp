#pragma once

#include "core/dimensions.hpp"
#include "core/sound_rules.hpp"
#include "core/space.hpp"

#include <cstdint>
#include <vector>

namespace throng::core {

/// Remembers the plays whose cooldowns are still running. Audio thread.
class Cooldowns {
 public:
  struct Play {
    std::int64_t frame;
    Emitter emitter;
    /// Null if it has no position.
    const Space::Spot* spot;
  };

  explicit Cooldowns(const Dimensions& dimensions) : entries_(dimensions.tracked()) {}

  bool refuses(const SoundRules& rules, const Play& play) const noexcept;
  /// Plays come in the order of their frames. If every entry is running, this one is forgotten.
  void start(SoundRules& rules, const Play& play) noexcept;

 private:
  /// Those of one sound are chained from the newest to the oldest. An entry is used again once it
  /// has run out, and then so have all that it leads to. A link is made only to one that is
  /// running, so whatever takes its place ends later than the link's owner, and no chain is a ring.
  struct Entry {
    std::int64_t until = 0;
    const SoundRules* rules = nullptr;
    Emitter emitter;
    Vec3 position;
    std::uint32_t older = 0;
  };

  std::vector<Entry> entries_;
  std::size_t next_ = 0;
};

}  // namespace throng::core
