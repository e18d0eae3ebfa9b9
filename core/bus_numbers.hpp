#pragma once

#include <throng/bus_settings.hpp>

#include <string_view>
#include <vector>

// The settings of effects and compressors as rows of numbers, which is how they fade and blend.

namespace throng::core {

/// Its own, or that of its kind.
std::string_view name_of(const BusEffect& effect) noexcept;
/// Null for one of Throng's.
Effect* own_effect(const BusEffect& effect) noexcept;

/// The effect's parameters, and then `kBypassParameter`.
std::vector<EffectParameter> declared_numbers(const BusEffect& effect);
/// In that order. All are clamped.
std::vector<float> numbers_of(const BusEffect& effect);
void set_number(BusEffect& effect, std::size_t index, float value) noexcept;

/// In the order of `compressor_parameters`.
std::vector<float> numbers_of(const CompressorSettings& settings);
void set_number(CompressorSettings& settings, std::size_t index, float value) noexcept;

/// With every value in its range.
BusSettings clamped(BusSettings settings);

}  // namespace throng::core
