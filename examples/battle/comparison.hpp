#pragma once

#include <throng/mixer.hpp>

#include "examples/battle/game.hpp"

#include <span>
#include <vector>

// Judges a policy by its output, against the same battle with no limit on voices.

namespace battle {

/// A battle under one policy, on a mixer whose output is the plain sum of the voices that it
/// mixes. The compressor, the limiter and `stack_db` are off: each makes one voice's gain depend on
/// the others, and so would count as loss what is only a change of level.
class Trial {
 public:
  /// The script must outlive this.
  Trial(const Clips& clips, const Script& script, Policy policy,
        throng::Simd max_simd = throng::MixerConfig{}.max_simd);

  /// The next frames, in stereo. The game takes its turn before each tick.
  void render(std::span<float> interleaved);
  const throng::Mixer& mixer() const { return mixer_; }

 private:
  throng::Mixer mixer_;
  Game game_;
};

struct Losses {
  int important_sounds = 0;
  /// Those of which more than a tenth of the energy did not come out.
  int important_lost = 0;
  /// The energy of the difference from the unlimited mix, over the energy of that mix.
  double energy_lost = 0;
  /// The same with the important sounds taken out of both mixes.
  double effects_energy_lost = 0;
};

class Judge {
 public:
  /// Renders the reference.
  static throng::Result<Judge> create(const Clips& clips, Script script,
                                      throng::Simd max_simd = throng::MixerConfig{}.max_simd);

  Losses losses(Policy policy) const;

 private:
  using Mix = std::vector<float>;

  struct Important {
    Kind kind;
    /// The clips, with this kind's upside down.
    Clips inverted;
    /// This kind's cues with nothing else playing.
    Mix alone;
  };

  Judge(Clips clips, Script script, throng::Simd max_simd);
  Mix render(const Clips& clips, const Script& script, Policy policy) const;
  void count_lost(const Important& important, const Mix& heard, Losses& losses) const;

  Clips clips_;
  Script script_;
  throng::Simd max_simd_;
  Mix unlimited_;
  std::vector<Important> important_;
};

}  // namespace battle
