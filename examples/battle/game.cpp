#include "examples/battle/game.hpp"

#include <chrono>

namespace battle {
namespace {

using namespace std::chrono_literals;

// This is all that the game says about importance: these buses outrank `sfx`.
throng::Bus bus_for(Kind kind) {
  if (kind == Kind::music) return throng::Bus::music;
  if (kind == Kind::shield_alarm) return throng::Bus::ui;
  if (kind == Kind::boss_warning) return throng::Bus::dialogue;
  return throng::Bus::sfx;
}

}  // namespace

Game::Game(throng::Mixer& mixer, const Clips& clips, const Script& script,
           const GameSettings& settings)
    : mixer_(mixer),
      // No game lets its pool take the music's voice, so the rivals set one aside for it.
      voices_(make_voices(settings.policy, mixer, kVoiceBudget - 1)),
      cues_left_(script) {
  for (std::size_t i = 0; i < kKindNames.size(); ++i) {
    const auto kind = static_cast<Kind>(i);
    sounds_[kind] = mixer.add_sound(
        clips[kind],
        {.bus = bus_for(kind), .stack_db = settings.stack_db, .loop = kind == Kind::music});
  }
}

void Game::play_until(std::int64_t frame) {
  for (; !cues_left_.empty() && cues_left_[0].frame < frame; cues_left_ = cues_left_.subspan(1)) {
    const Cue& cue = cues_left_[0];
    const throng::PlayOptions options{
        .volume_db = cue.volume_db, .pitch = cue.pitch, .pan = cue.pan, .at_frame = cue.frame};
    if (cue.kind == Kind::music) {
      mixer_.play(sounds_[cue.kind], options);
    } else {
      voices_->play(sounds_[cue.kind], options);
    }
  }
  voices_->update();

  if (fighting_ && frame > kFightFrames) {
    mixer_.stop(throng::Bus::music, 2500ms);
    fighting_ = false;
  }
}

}  // namespace battle
