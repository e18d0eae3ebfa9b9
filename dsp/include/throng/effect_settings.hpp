#pragma once

#include <throng/compressor_settings.hpp>
#include <throng/effect.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>
#include <variant>
#include <vector>

namespace throng {

enum class EqShape : std::uint8_t { peak, low_shelf, high_shelf, low_pass, high_pass, notch };

/// As a bank spells them, in the order of `EqShape`.
inline constexpr std::array<std::string_view, 6> kEqShapeNames{
    "peak", "low_shelf", "high_shelf", "low_pass", "high_pass", "notch"};

/// A second-order filter.
struct EqBand {
  EqShape shape = EqShape::peak;
  /// The centre, the cutoff or the middle of a shelf. It is also kept under 45% of the rate.
  float frequency_hz = 1000;
  /// For a peak or a shelf.
  float gain_db = 0;
  /// Higher is narrower. The default gives a pass or a shelf no bump.
  float q = 0.70710678f;
};

inline constexpr int kMaxEqBands = 8;
inline constexpr int kEqBandParameters = 3;

struct EqSettings {
  /// Those past `kMaxEqBands` are left out.
  std::vector<EqBand> bands{};
};

/// Echoes. On a bus that is fed by sends, set `dry` to 0.
struct DelaySettings {
  Seconds time{0.25};
  /// The gain from each echo to the next.
  float feedback = 0.35f;
  /// How much duller each echo is than the last, from 0 to 1.
  float damping = 0.3f;
  /// The gains of the first echo and of the input.
  float wet = 0.35f;
  float dry = 1;
};

/// A room. On a bus that is fed by sends, set `dry` to 0.
struct ReverbSettings {
  /// The time to fall by 60 dB.
  Seconds decay{1.5};
  Seconds pre_delay{0.01};
  /// From a closet at 0 to a hall at 1. It sets how far apart the first echoes are.
  float size = 0.6f;
  /// How much sooner high frequencies die, from 0 to 1.
  float damping = 0.3f;
  /// How fast the tail shifts, from 0 to 1. It stops ringing. Less keeps held notes purer.
  float modulation = 0.6f;
  /// 0 gives every speaker the same tail, and 1 gives each its own.
  float width = 1;
  /// At 1 the tail has the energy of the input, whatever the decay.
  float wet = 0.3f;
  float dry = 1;
};

/// One of Throng's effects, or your own.
using EffectSettings =
    std::variant<EqSettings, DelaySettings, ReverbSettings, std::shared_ptr<Effect>>;

/// As a bank spells them, in the order of `EffectSettings`.
inline constexpr std::array<std::string_view, 3> kEffectNames{"eq", "delay", "reverb"};

/// Every parameter, by number. Those of an EQ repeat for each band, `kEqBandParameters` at a time.
/// The table outlives `settings`, unless that is your own effect.
std::span<const EffectParameter> parameters_of(const EffectSettings& settings) noexcept;

/// The number of the parameter with this key. `band` counts from 0, and is for an EQ.
std::optional<int> find_parameter(const EffectSettings& settings, std::string_view key,
                                  int band = 0) noexcept;

/// A parameter's value in the unit of its key, clamped. NaN gives `initial`, as your own effect
/// always does, and an unknown number gives 0.
float get_parameter(const EffectSettings& settings, int index) noexcept;

/// Clamps and stores a value. It does nothing for NaN, an unknown number or your own effect.
void set_parameter(EffectSettings& settings, int index, float value) noexcept;

/// A new effect that has yet to be prepared, or your own as it is.
std::shared_ptr<Effect> make_effect(const EffectSettings& settings);

}  // namespace throng
