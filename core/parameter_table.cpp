#include "core/parameter_table.hpp"

#include "core/bus_numbers.hpp"

#include <algorithm>

namespace throng::core {
namespace {

ParameterValues* values_of(const BusWiring& wiring, std::size_t effect) {
  for (const EffectLink& link : wiring.effects) {
    if (!link.numbers.empty() && effect-- == 0) return &link.stage->unit->values;
  }
  return nullptr;
}

}  // namespace

float ParameterTable::Entry::number_in(const BusSettings& settings) const {
  if (effect) return numbers_of(settings.effects[*effect])[binding.index];
  return numbers_of(settings.compressor.value_or(CompressorSettings{}))[binding.index];
}

ParameterStatus* ParameterTable::status(Parameter parameter) noexcept {
  if (!parameter || index_of(parameter) >= statuses_.size()) return nullptr;
  ParameterStatus& found = statuses_[index_of(parameter)];
  // Pairs with the release in `publish`.
  return found.handle.load(std::memory_order_acquire) == parameter ? &found : nullptr;
}

void ParameterTable::publish(Parameter parameter) noexcept {
  statuses_[index_of(parameter)].handle.store(parameter, std::memory_order_release);
}

Parameter ParameterTable::find(const Name& name) const {
  const auto found = std::ranges::find(entries_, name, &Entry::name);
  return found != entries_.end() ? found->binding.handle : Parameter{};
}

Result<void> ParameterTable::resolve(Entry& entry, const BusSettings& settings,
                                     const BusWiring& wiring) {
  const Name& name = entry.name;
  entry.binding.values = nullptr;
  entry.effect.reset();
  std::vector<EffectParameter> declared;
  if (const auto found = std::ranges::find(settings.effects, name.effect, name_of);
      found != settings.effects.end()) {
    entry.effect = static_cast<std::size_t>(found - settings.effects.begin());
    declared = declared_numbers(*found);
  } else if (name.effect == kCompressorName && settings.compressor) {
    declared.assign(compressor_parameters().begin(), compressor_parameters().end());
  } else {
    return Error{"it has no effect \"" + name.effect + "\""};
  }

  int bands = 0;
  for (std::size_t index = 0; index < declared.size(); ++index) {
    if (declared[index].key != name.key || bands++ != name.band) continue;
    entry.binding.index = index;
    entry.binding.values =
        entry.effect ? values_of(wiring, *entry.effect) : wiring.compressor.get();
    ParameterStatus& status = statuses_[index_of(entry.binding.handle)];
    status.min = declared[index].min;
    status.max = declared[index].max;
    return {};
  }
  return Error{"its effect \"" + name.effect + "\" has no parameter \"" + name.key + "\"" +
               (bands > 0 ? " in band " + std::to_string(name.band) : "")};
}

Result<Parameter> ParameterTable::add(Name name, const BusSettings& settings,
                                      const BusWiring& wiring) {
  const auto free =
      std::ranges::find_if(entries_, [](const Entry& each) { return !each.name.bus; });
  const auto index = static_cast<std::uint32_t>(free - entries_.begin());
  if (index == statuses_.size()) {
    return Error{"the mixer already has handles for " + std::to_string(index) + " parameters"};
  }
  if (free == entries_.end()) entries_.emplace_back();
  const std::uint32_t generation = std::max(generation_of(entries_[index].binding.handle) + 1, 1u);

  Entry entry{std::move(name), {.handle = {make_id(generation, index)}}, {}};
  if (auto resolved = resolve(entry, settings, wiring); !resolved) return resolved.error();
  const float value = entry.number_in(settings);
  statuses_[index].value = value;
  changes_.push_back({entry.binding.handle, value});
  entries_[index] = std::move(entry);
  return entries_[index].binding.handle;
}

void ParameterTable::read_back(Bus bus, BusSettings& settings) const {
  for (const Entry& entry : entries_) {
    if (entry.name.bus != bus || entry.binding.values == nullptr) continue;
    const float value = statuses_[index_of(entry.binding.handle)].value;
    // A time would not come back from milliseconds quite as it was.
    if (value == entry.number_in(settings)) continue;
    if (entry.effect) {
      set_number(settings.effects[*entry.effect], entry.binding.index, value);
    } else if (settings.compressor) {
      set_number(*settings.compressor, entry.binding.index, value);
    }
  }
}

void ParameterTable::follow(Bus bus, const BusSettings& before, const BusSettings& after,
                            const BusWiring& wiring) {
  for (Entry& entry : entries_) {
    if (entry.name.bus != bus) continue;
    const ParameterValues* const old_values = entry.binding.values;
    const float old_number = old_values != nullptr ? entry.number_in(before) : 0;
    if (!resolve(entry, after, wiring)) continue;
    // An unchanged value must not cut its fade short.
    const float number = entry.number_in(after);
    if (entry.binding.values != old_values || number != old_number) {
      changes_.push_back({entry.binding.handle, number});
    }
  }
}

void ParameterTable::remove_all(Bus bus) {
  for (Entry& entry : entries_) {
    if (entry.name.bus != bus) continue;
    statuses_[index_of(entry.binding.handle)].handle = Parameter{};
    entry.name = {};
    entry.binding.values = nullptr;
  }
}

std::vector<BusPlan::Binding> ParameterTable::bindings() const {
  std::vector<BusPlan::Binding> all(entries_.size());
  std::ranges::transform(entries_, all.begin(), &Entry::binding);
  return all;
}

}  // namespace throng::core
