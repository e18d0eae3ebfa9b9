#pragma once

#include <throng/mixer.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <string_view>

// Ways to fit a battle into a few voices. Throng's is in the mixer. Its rivals are written here,
// on the game's side of a mixer with no limit, so that nothing but the policy differs.

namespace battle {

inline constexpr int kVoiceBudget = 32;

enum class Policy : std::uint8_t {
  /// Every sound is mixed: the reference.
  unlimited,
  throng,
  /// A pool that scans for a free voice, and drops the new sound when there is none.
  baseline,
  /// A pool that takes its voices in turn, free or not.
  round_robin,
  /// A pool that takes a free voice, or else the oldest.
  oldest_first,
  /// Every sound keeps time, and those with the highest gain are mixed.
  gain_only,
};

inline constexpr std::array kLimitedPolicies{Policy::throng, Policy::baseline, Policy::round_robin,
                                             Policy::oldest_first, Policy::gain_only};

std::string_view to_string(Policy policy);

/// What stands between the game and the mixer.
class Voices {
 public:
  virtual ~Voices() = default;
  virtual void play(throng::Sound sound, const throng::PlayOptions& options) = 0;
  /// Called once a tick, after that tick's plays.
  virtual void update() {}
};

/// `count` is how many voices a rival may use. The mixer must outlive the result.
std::unique_ptr<Voices> make_voices(Policy policy, throng::Mixer& mixer, std::size_t count);

}  // namespace battle
