#include <throng/player_settings.hpp>

#include <cmath>

namespace throng {
namespace {

/// Loudness grows as the 0.6th power of sound pressure (Stevens's law).
constexpr double kLoudnessExponent = 0.6;

float raise(float fraction, double exponent) noexcept {
  return fraction > 0 ? static_cast<float>(std::pow(std::fmin(fraction, 1.0), exponent)) : 0;
}

}  // namespace

float slider_to_level(float slider) noexcept { return raise(slider, 1 / kLoudnessExponent); }

float level_to_slider(float level) noexcept { return raise(level, kLoudnessExponent); }

void PlayerSettings::apply_to(Mixer& mixer) const {
  for (const auto& [name, choice] : buses) {
    if (const Bus bus = mixer.find_bus(name)) mixer.set_level(bus, choice.level());
  }
  mixer.set_mono(mono);
}

void PlayerSettings::restore_defaults() {
  for (auto& entry : buses) entry.second = {};
  mono = false;
  device.clear();
}

}  // namespace throng
