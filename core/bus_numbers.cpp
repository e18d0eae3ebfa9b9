#include "core/bus_numbers.hpp"

#include <throng/ranges.hpp>

#include <array>

namespace throng {
namespace {

constexpr float to_ms(double seconds) { return static_cast<float>(seconds * 1000); }

constexpr CompressorSettings kUsual;
constexpr float kLongestMs = to_ms(kCompressorSecondsRange.max);
constexpr std::array<EffectParameter, 6> kCompressorParameters{{
    {"threshold_db", kThresholdDbRange.min, kThresholdDbRange.max, kUsual.threshold_db, "dB"},
    {"ratio", kRatioRange.min, kRatioRange.max, kUsual.ratio, {}, Blend::octaves},
    {"knee_db", kKneeDbRange.min, kKneeDbRange.max, kUsual.knee_db, "dB"},
    {"attack_ms", 0, kLongestMs, to_ms(kUsual.attack.count()), "ms"},
    {"release_ms", 0, kLongestMs, to_ms(kUsual.release.count()), "ms"},
    {"makeup_db", kMakeupDbRange.min, kMakeupDbRange.max, kUsual.makeup_db, "dB"},
}};

Seconds clamped_time(Seconds wanted, Range<double> range, Seconds usual) {
  return Seconds(range.clamp(wanted.count(), usual.count()));
}

CompressorSettings clamped_compressor(const CompressorSettings& wanted) {
  return {kThresholdDbRange.clamp(wanted.threshold_db, kUsual.threshold_db),
          kRatioRange.clamp(wanted.ratio, kUsual.ratio),
          kKneeDbRange.clamp(wanted.knee_db, kUsual.knee_db),
          clamped_time(wanted.attack, kCompressorSecondsRange, kUsual.attack),
          clamped_time(wanted.release, kCompressorSecondsRange, kUsual.release),
          kMakeupDbRange.clamp(wanted.makeup_db, kUsual.makeup_db)};
}

Duck clamped_duck(const Duck& wanted) {
  const Duck usual;
  return {wanted.by,
          kAttenuationDbRange.clamp(wanted.volume_db, usual.volume_db),
          clamped_time(wanted.attack, kDurationSecondsRange, usual.attack),
          clamped_time(wanted.release, kDurationSecondsRange, usual.release),
          clamped_time(wanted.hold, kDurationSecondsRange, usual.hold),
          kThresholdDbRange.clamp(wanted.threshold_db, usual.threshold_db)};
}

}  // namespace

std::span<const EffectParameter> compressor_parameters() noexcept { return kCompressorParameters; }

namespace core {

std::string_view name_of(const BusEffect& effect) noexcept {
  if (!effect.name.empty()) return effect.name;
  const std::size_t kind = effect.settings.index();
  return kind < kEffectNames.size() ? kEffectNames[kind] : "effect";
}

Effect* own_effect(const BusEffect& effect) noexcept {
  const auto* const own = std::get_if<std::shared_ptr<Effect>>(&effect.settings);
  return own != nullptr ? own->get() : nullptr;
}

std::vector<EffectParameter> declared_numbers(const BusEffect& effect) {
  const auto parameters = parameters_of(effect.settings);
  std::vector<EffectParameter> all(parameters.begin(), parameters.end());
  all.push_back(kBypassParameter);
  return all;
}

std::vector<float> numbers_of(const BusEffect& effect) {
  std::vector<float> numbers(parameters_of(effect.settings).size() + 1, effect.bypass ? 1.0f : 0);
  for (std::size_t i = 0; i + 1 < numbers.size(); ++i) {
    numbers[i] = get_parameter(effect.settings, static_cast<int>(i));
  }
  return numbers;
}

void set_number(BusEffect& effect, std::size_t index, float value) noexcept {
  if (index == parameters_of(effect.settings).size()) {
    effect.bypass = value >= 0.5f;
  } else {
    set_parameter(effect.settings, static_cast<int>(index), value);
  }
}

std::vector<float> numbers_of(const CompressorSettings& settings) {
  return {settings.threshold_db,
          settings.ratio,
          settings.knee_db,
          to_ms(settings.attack.count()),
          to_ms(settings.release.count()),
          settings.makeup_db};
}

void set_number(CompressorSettings& settings, std::size_t index, float value) noexcept {
  switch (index) {
    case 0:
      settings.threshold_db = value;
      break;
    case 1:
      settings.ratio = value;
      break;
    case 2:
      settings.knee_db = value;
      break;
    case 3:
      settings.attack = Seconds(value / 1000.0);
      break;
    case 4:
      settings.release = Seconds(value / 1000.0);
      break;
    default:
      settings.makeup_db = value;
  }
}

BusSettings clamped(BusSettings settings) {
  settings.volume_db = kVolumeDbRange.clamp(settings.volume_db);
  settings.pitch = kPitchRange.clamp(settings.pitch, 1);
  if (settings.priority) settings.priority = kPriorityRange.clamp(*settings.priority);
  if (settings.compressor) settings.compressor = clamped_compressor(*settings.compressor);
  for (Send& send : settings.sends) send.volume_db = kVolumeDbRange.clamp(send.volume_db);
  for (Duck& duck : settings.ducks) duck = clamped_duck(duck);
  return settings;
}

}  // namespace core
}  // namespace throng
