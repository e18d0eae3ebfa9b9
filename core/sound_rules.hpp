#pragma once

#include <throng/ranges.hpp>
#include <throng/settings.hpp>

#include "core/dimensions.hpp"
#include "core/ids.hpp"
#include "core/limit.hpp"

#include <cstdint>
#include <memory>
#include <vector>

namespace throng::core {

/// When a sound's next play would still join its last stack. Audio thread.
struct StackWindow {
  std::int64_t open_until = -1;
  std::uint64_t stack = 0;
};

/// What a sound's plays are counted against. Sounds that count as one share it, and it outlasts a
/// replacement that leaves its terms alone.
struct SoundRules {
  struct Terms {
    Terms(const SoundSettings& settings, const Dimensions& dimensions)
        : max_instances(settings.max_instances),
          max_per_emitter(settings.max_per_emitter),
          when_full(settings.when_full),
          cooldown_per_emitter(settings.cooldown_per_emitter),
          cooldown_frames(dimensions.frames_in(settings.cooldown)),
          cooldown_radius(Range<float>{0, kDistanceRange.max}.clamp(settings.cooldown_radius) *
                          dimensions.units_per_metre) {}
    bool operator==(const Terms&) const = default;

    int max_instances;
    int max_per_emitter;
    WhenFull when_full;
    bool cooldown_per_emitter;
    int cooldown_frames;
    /// In the game's units.
    float cooldown_radius;
  };

  SoundRules(const Terms& wanted, std::size_t layers, const LimitMaker& limits)
      : terms(wanted),
        limit(limits.make(wanted, Reason::sound_limit)),
        stacks(layers),
        last_played(layers, kMaxVariations) {}

  const Terms terms;
  const std::shared_ptr<Limit> limit;

  // Audio thread.
  std::int64_t cooling_until = 0;
  /// In `Cooldowns`.
  std::uint32_t newest_cooldown = kNoSlot;
  /// By layer.
  std::vector<StackWindow> stacks;
  /// By layer: the variation of the last play that was let in, or past the end.
  std::vector<std::size_t> last_played;
};

}  // namespace throng::core
