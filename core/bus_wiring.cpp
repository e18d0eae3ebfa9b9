// From a bus's settings to what the audio thread needs of them.

#include "core/bus_numbers.hpp"
#include "core/bus_table.hpp"
#include "dsp/decibels.hpp"

#include <algorithm>

namespace throng::core {
namespace {

DuckRule rule_for(const Duck& duck, const Dimensions& dimensions) {
  const auto fade = [&](Seconds time) {
    return std::max(dimensions.frames_in(time), dimensions.declick_frames);
  };
  return {duck.by,
          volume_to_gain(duck.volume_db),
          dsp::db_to_gain(duck.threshold_db),
          fade(duck.attack),
          fade(duck.release),
          dimensions.frames_in(duck.hold)};
}

/// A send that the old wiring has too keeps its slot.
void assign_sends(BusWiring& wiring, const BusWiring& old, std::span<const Send> sends) {
  const auto slots = std::span(wiring.routes).first(kMaxSends);
  for (std::size_t slot = 0; slot < slots.size(); ++slot) {
    const Bus to = old.routes[slot].to;
    if (std::ranges::count(sends, to, &Send::bus) > 0) slots[slot].to = to;
  }
  for (const Send& send : sends) {
    auto slot = std::ranges::find(slots, send.bus, &BusWiring::Route::to);
    if (slot == slots.end()) slot = std::ranges::find(slots, Bus{}, &BusWiring::Route::to);
    *slot = {send.bus, volume_to_gain(send.volume_db)};
  }
}

}  // namespace

BusWiring BusTable::wire(const Entry& entry, const BusSettings& settings) {
  const BusWiring& old = *entry.wiring;
  BusWiring wiring;
  wiring.routes[BusWiring::kParent].to = settings.parent;
  assign_sends(wiring, old, settings.sends);
  wiring.effects = linker_.relink(old.effects, entry.settings.effects, settings.effects);
  if (settings.compressor) {
    wiring.compressor_numbers = numbers_of(*settings.compressor);
    wiring.compressor =
        old.compressor != nullptr
            ? old.compressor
            : std::make_shared<ParameterValues>(compressor_parameters(), wiring.compressor_numbers);
  }
  wiring.side_chain = settings.side_chain;
  for (const Duck& duck : settings.ducks) wiring.ducks.push_back(rule_for(duck, dimensions_));
  return wiring;
}

}  // namespace throng::core
