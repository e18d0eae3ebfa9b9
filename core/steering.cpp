#include "core/steering.hpp"

#include <utility>

namespace throng::core {

Steer Steering::evaluate(std::uint32_t slot) noexcept {
  const Space::Spot* const spot = space_.spot(slot);
  EmitterCell* const emitter = spot != nullptr ? spot->emitter : nullptr;
  Steer steer;
  for (const Curve& curve : voices_[slot].sound->curves) {
    float value = world_.values.value(curve.parameter, curve.initial, tick_, moving_);
    if (emitter != nullptr) value = emitter->values->value(curve.parameter, value, tick_, moving_);
    curve.apply(value, steer);
  }
  return steer;
}

void Steering::enter(std::uint32_t slot) noexcept {
  VoiceRecord& voice = voices_[slot];
  voice.steer = {};
  if (voice.sound->curves.empty()) return;
  voice.steer = evaluate(slot);
  steered_.add(slot);
}

void Steering::update(std::int64_t now) noexcept {
  tick_ = static_cast<std::uint32_t>(now / dimensions_.tick_frames);
  const bool changed = world_.take_value_change();
  if (!std::exchange(moving_, false) && !changed) return;
  steered_.keep_if([this](std::uint32_t slot) {
    VoiceRecord& voice = voices_[slot];
    if (voice.stage <= Stage::pending || voice.spent || voice.sound->curves.empty()) return false;
    const Steer before = std::exchange(voice.steer, evaluate(slot));
    if (voice.steer == before) return true;
    voices_.stir(slot);
    if (voice.steer.gain != before.gain) {
      voice.settling.start(dimensions_.declick_frames);
      seating_.reweigh(slot);
    }
    return true;
  });
}

}  // namespace throng::core
