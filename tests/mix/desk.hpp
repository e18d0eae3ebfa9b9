#pragma once

#include <algorithm>
#include <array>
#include <memory>

#include "tests/core/rig.hpp"

namespace throng::test {

inline constexpr int kMs = kRate / 1000;

/// An effect whose gain is a parameter, and which counts its calls.
class Gain final : public Effect {
 public:
  void process(const EffectBlock& block) noexcept override {
    ++calls;
    for (int channel = 0; channel < block.channels; ++channel) {
      for (float& sample : block.channel(channel)) sample = poison == 0 ? sample * gain_ : poison;
    }
  }
  void reset() noexcept override {
    if (reset_cures) poison = 0;
  }
  bool ringing() const noexcept override { return false; }
  std::span<const EffectParameter> parameters() const noexcept override { return kParameters; }
  void set_parameter(int /*index*/, float value) noexcept override { gain_ = value; }

  int calls = 0;
  /// Unless it is 0, it replaces every sample.
  float poison = 0;
  bool reset_cures = true;

 private:
  static constexpr std::array kParameters{EffectParameter{.key = "gain", .initial = 1}};
  float gain_ = 1;
};

/// A rig that keeps all that it has heard on the left.
class Desk : public Rig {
 public:
  using Rig::Rig;

  /// A steady 0.5 on the left alone, so that the left output shows the gain of its bus.
  Voice probe(Bus bus) { return steady(bus, 0.5, -1); }
  /// A steady sound that is not heard on the left.
  Voice speak(Bus bus, float value = 0.25) { return steady(bus, value, 1); }
  Voice play_hum(Bus bus) { return play(add_sound(hum(), {.bus = bus, .loop = true})); }

  Samples listen(int ms) {
    Samples samples = left(ms * kMs);
    tape.insert(tape.end(), samples.begin(), samples.end());
    return samples;
  }
  /// The gain of the probe, that much later.
  double db_after(int ms) { return to_db(listen(ms).back() / 0.5); }

  void set_effects(Bus target, const std::vector<BusEffect>& effects) {
    edit(target, [&](BusSettings& settings) { settings.effects = effects; });
  }
  void set_ducks(Bus target, const std::vector<Duck>& ducks) {
    edit(target, [&](BusSettings& settings) { settings.ducks = ducks; });
  }
  void set_sends(Bus target, const std::vector<Send>& sends) {
    edit(target, [&](BusSettings& settings) { settings.sends = sends; });
  }
  /// Gives the bus a `Gain` as its only effect.
  Parameter add_gain(Bus target) {
    set_effects(target, {{std::make_shared<Gain>()}});
    return *find_parameter(target, "effect", "gain");
  }

  Samples tape;

 private:
  Voice steady(Bus bus, float value, float pan) {
    return play(add_sound(mono(Samples(kRate, value)), {.bus = bus, .loop = true}), {.pan = pan});
  }
};

}  // namespace throng::test
