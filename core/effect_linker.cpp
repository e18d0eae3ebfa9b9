#include "core/effect_linker.hpp"

#include "core/bus_numbers.hpp"

#include <algorithm>

namespace throng::core {
namespace {

/// True if setting parameters can turn one into the other.
bool is_same(const BusEffect& a, const BusEffect& b) {
  if (own_effect(a) != nullptr || own_effect(b) != nullptr) return own_effect(a) == own_effect(b);
  if (name_of(a) != name_of(b) || a.settings.index() != b.settings.index()) return false;
  const auto* const eq = std::get_if<EqSettings>(&a.settings);
  return eq == nullptr || std::ranges::equal(eq->bands, std::get<EqSettings>(b.settings).bands, {},
                                             &EqBand::shape, &EqBand::shape);
}

}  // namespace

EffectLinker::EffectLinker(const Dimensions& dimensions)
    : format_{dimensions.sample_rate, 2 * dimensions.pairs(), dimensions.tick_frames,
              dimensions.max_simd} {}

std::shared_ptr<EffectUnit> EffectLinker::unit_for(const BusEffect& effect) {
  std::erase_if(own_units_, [](const auto& unit) { return unit.expired(); });
  for (const auto& known : own_units_) {
    auto unit = known.lock();
    if (unit != nullptr && unit->effect.get() == own_effect(effect)) return unit;
  }
  auto unit = std::make_shared<EffectUnit>(EffectUnit{
      make_effect(effect.settings), ParameterValues(declared_numbers(effect), numbers_of(effect))});
  unit->effect->prepare(format_);
  if (own_effect(effect) == nullptr) return unit;

  // It may have been on a bus before, and still hold a tail or a snapshot's values.
  for (std::size_t index = 0; index + 1 < unit->values.size(); ++index) {
    unit->effect->set_parameter(static_cast<int>(index), unit->values[index]);
  }
  unit->needs_reset = true;
  own_units_.push_back(unit);
  return unit;
}

std::vector<EffectLink> EffectLinker::relink(std::span<const EffectLink> links,
                                             std::span<const BusEffect> before,
                                             std::span<const BusEffect> after) {
  // For each link, the effect that it stands for, until one in `after` has claimed it.
  std::vector<const BusEffect*> unclaimed(links.size());
  for (std::size_t i = 0, live = 0; i < links.size(); ++i) {
    if (!links[i].numbers.empty()) unclaimed[i] = &before[live++];
  }

  std::vector<EffectLink> result;
  std::size_t passed = 0;
  const auto drop_up_to = [&](std::size_t end) {
    for (; passed < end; ++passed) result.push_back({links[passed].stage, {}});
  };
  for (const BusEffect& effect : after) {
    const auto match = std::ranges::find_if(
        unclaimed, [&](const BusEffect* old) { return old != nullptr && is_same(*old, effect); });
    const auto at = static_cast<std::size_t>(match - unclaimed.begin());
    const bool known = match != unclaimed.end();
    if (known) *match = nullptr;
    if (known && at >= passed) {
      drop_up_to(at);
      result.push_back({links[passed++].stage, numbers_of(effect)});
    } else {
      auto unit = known ? links[at].stage->unit : unit_for(effect);
      result.push_back(
          {std::make_shared<EffectStage>(std::move(unit), ++serial_), numbers_of(effect)});
    }
  }
  drop_up_to(links.size());
  std::erase_if(result, has_faded);
  return result;
}

}  // namespace throng::core
