#pragma once

#include "tools/motion.hpp"
#include "tools/timeline.hpp"

#include <throng/mixer.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

namespace throng::tools {

/// Moves a scene's listeners and emitters, as a game would. Only its constructor allocates; the
/// rest is for the tick hook.
class Stage {
 public:
  /// A listener, a declared emitter, or an emitter that is lent to a voice.
  using BodyId = std::uint32_t;

  /// Adds the cast to the mixer, and emitters to lend to at most `most_voices` at once.
  Stage(const Timeline& timeline, std::size_t most_voices, Mixer& mixer);

  static BodyId listener(std::size_t index) { return static_cast<BodyId>(index); }
  BodyId declared_emitter(std::size_t index) const {
    return static_cast<BodyId>(listeners_ + index);
  }
  Emitter emitter_of(BodyId body) const { return bodies_[body].emitter; }

  /// An emitter for a play that cues will move. With no position, it is at the first listener.
  BodyId lend(const Pose& pose, std::int64_t frame);
  /// The emitter comes back once this voice has ended.
  void note_borrower(BodyId body, Voice voice) { bodies_[body].borrower = voice; }

  void move(BodyId id, const Pose& pose, std::int64_t frame, Seconds fade);
  /// A listener comes back with its next move.
  void remove(BodyId id, std::int64_t frame, std::optional<Seconds> fade);

  /// Tells the mixer where all that moves will be at this frame, the end of the coming tick.
  void advance_to(std::int64_t frame);

 private:
  struct Body {
    /// None for a listener.
    Emitter emitter{};
    Voice borrower{};
    Path path{};
    /// None for an emitter with no direction.
    std::optional<Turn> turn{};
    /// The last that was asked for.
    Vec3 up = Listener{}.up;
    Dial occlusion{};
    /// None but for a 2D listener.
    std::optional<Dial> half_width{};
    /// The end of its last fade.
    std::int64_t still_from = 0;
    bool is_in_moving = false;
    bool is_removed = false;
  };

  void tell_mixer(BodyId id, std::int64_t frame);

  Mixer& mixer_;
  std::size_t listeners_;
  std::size_t first_lent_;
  std::size_t next_lent_;
  std::vector<Body> bodies_;
  std::vector<BodyId> moving_;
};

}  // namespace throng::tools
