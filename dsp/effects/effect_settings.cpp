// The one declaration of each parameter. Clamping, banks and snapshots all follow from these.

#include <throng/effect_settings.hpp>

#include "dsp/effects/effects.hpp"

#include <algorithm>
#include <cstddef>
#include <type_traits>

namespace throng {
namespace {

/// A parameter, and the member of `Settings` that holds it.
template <class Settings>
struct Row {
  EffectParameter parameter;
  std::variant<float Settings::*, Seconds Settings::*> member;

  constexpr double units_per_second() const noexcept { return parameter.unit == "ms" ? 1000 : 1; }
  constexpr float read(const Settings& settings) const noexcept {
    if (const auto* number = std::get_if<0>(&member)) return settings.**number;
    return static_cast<float>((settings.**std::get_if<1>(&member)).count() * units_per_second());
  }
  void write(Settings& settings, float value) const noexcept {
    if (const auto* number = std::get_if<0>(&member)) {
      settings.** number = value;
    } else {
      settings.**std::get_if<1>(&member) = Seconds{value / units_per_second()};
    }
  }
};

/// The default is the one in `Settings`.
template <class Settings, class Value>
constexpr Row<Settings> row(Value Settings::* member, std::string_view key, float min, float max,
                            std::string_view unit = {}, Blend blend = Blend::linear) {
  Row<Settings> made{{key, min, max, 0, unit, blend}, member};
  made.parameter.initial = made.read(Settings{});
  return made;
}

constexpr std::array<Row<EqBand>, kEqBandParameters> kBandRows{
    row(&EqBand::frequency_hz, "frequency_hz", 10, 20'000, "Hz", Blend::octaves),
    row(&EqBand::gain_db, "gain_db", -48, 24, "dB"),
    row(&EqBand::q, "q", 0.1f, 30, {}, Blend::octaves),
};

constexpr std::array kDelayRows{
    row(&DelaySettings::time, "time_ms", 1, dsp::kMaxDelayMs, "ms"),
    row(&DelaySettings::feedback, "feedback", 0, 0.98f),
    row(&DelaySettings::damping, "damping", 0, 1),
    row(&DelaySettings::wet, "wet", 0, 4),
    row(&DelaySettings::dry, "dry", 0, 1),
};

constexpr std::array kReverbRows{
    row(&ReverbSettings::decay, "decay", 0.1f, 30, "s", Blend::octaves),
    row(&ReverbSettings::pre_delay, "pre_delay_ms", 0, dsp::kMaxPreDelayMs, "ms"),
    row(&ReverbSettings::size, "size", 0, 1),
    row(&ReverbSettings::damping, "damping", 0, 1),
    row(&ReverbSettings::modulation, "modulation", 0, 1),
    row(&ReverbSettings::width, "width", 0, 1),
    row(&ReverbSettings::wet, "wet", 0, 4),
    row(&ReverbSettings::dry, "dry", 0, 1),
};

template <std::size_t Repeats, class Settings, std::size_t Count>
constexpr auto declared(const std::array<Row<Settings>, Count>& rows) {
  std::array<EffectParameter, Repeats * Count> all{};
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = rows[i % Count].parameter;
  return all;
}

constexpr auto kEqParameters = declared<kMaxEqBands>(kBandRows);
constexpr auto kDelayParameters = declared<1>(kDelayRows);
constexpr auto kReverbParameters = declared<1>(kReverbRows);

/// Calls `use` with a parameter's row and the struct that holds it, if it is one of ours.
template <class AnySettings, class Use>
void with_row(AnySettings& settings, std::size_t index, Use use) noexcept {
  if (auto* eq = std::get_if<EqSettings>(&settings)) {
    use(kBandRows[index % kEqBandParameters], eq->bands[index / kEqBandParameters]);
  } else if (auto* delay = std::get_if<DelaySettings>(&settings)) {
    use(kDelayRows[index], *delay);
  } else if (auto* reverb = std::get_if<ReverbSettings>(&settings)) {
    use(kReverbRows[index], *reverb);
  }
}

}  // namespace

std::span<const EffectParameter> parameters_of(const EffectSettings& settings) noexcept {
  if (const auto* eq = std::get_if<EqSettings>(&settings)) {
    const std::size_t bands = std::min<std::size_t>(eq->bands.size(), kMaxEqBands);
    return std::span{kEqParameters}.first(bands * kEqBandParameters);
  }
  if (std::holds_alternative<DelaySettings>(settings)) return kDelayParameters;
  if (std::holds_alternative<ReverbSettings>(settings)) return kReverbParameters;
  const auto* own = std::get_if<std::shared_ptr<Effect>>(&settings);
  if (own == nullptr || *own == nullptr) return {};
  return (*own)->parameters();
}

std::optional<int> find_parameter(const EffectSettings& settings, std::string_view key,
                                  int band) noexcept {
  int index = 0;
  int matches = 0;
  for (const EffectParameter& parameter : parameters_of(settings)) {
    if (parameter.key == key && matches++ == band) return index;
    ++index;
  }
  return std::nullopt;
}

float get_parameter(const EffectSettings& settings, int index) noexcept {
  const auto parameters = parameters_of(settings);
  const auto at = static_cast<std::size_t>(index);
  if (at >= parameters.size()) return 0;
  float value = parameters[at].initial;
  with_row(settings, at, [&value](const auto& row, const auto& holder) {
    value = row.parameter.clamp(row.read(holder), value);
  });
  return value;
}

void set_parameter(EffectSettings& settings, int index, float value) noexcept {
  const auto at = static_cast<std::size_t>(index);
  if (at >= parameters_of(settings).size() || std::isnan(value)) return;
  with_row(settings, at, [value](const auto& row, auto& holder) {
    row.write(holder, row.parameter.clamp(value, value));
  });
}

std::shared_ptr<Effect> make_effect(const EffectSettings& settings) {
  if (const auto* eq = std::get_if<EqSettings>(&settings)) return dsp::make_eq(*eq);
  if (const auto* delay = std::get_if<DelaySettings>(&settings)) return dsp::make_delay(*delay);
  if (const auto* reverb = std::get_if<ReverbSettings>(&settings)) return dsp::make_reverb(*reverb);
  return std::get<std::shared_ptr<Effect>>(settings);
}

}  // namespace throng
