#pragma once

#include <throng/mixer.hpp>

#include "examples/battle/policies.hpp"
#include "examples/battle/script.hpp"
#include "examples/battle/sounds.hpp"

#include <memory>
#include <optional>

namespace battle {

struct GameSettings {
  Policy policy = Policy::throng;
  std::optional<float> stack_db = throng::SoundSettings{}.stack_db;
};

/// Stands in for a game: it gives a mixer the battle's sounds, and plays them as the script says.
/// The mixer and the script must outlive it.
class Game {
 public:
  Game(throng::Mixer& mixer, const Clips& clips, const Script& script,
       const GameSettings& settings = {});

  /// Plays the cues before this frame of the mixer's clock that have not been played yet.
  void play_until(std::int64_t frame);

 private:
  throng::Mixer& mixer_;
  ByKind<throng::Sound> sounds_;
  std::unique_ptr<Voices> voices_;
  std::span<const Cue> cues_left_;
  bool fighting_ = true;
};

}  // namespace battle
