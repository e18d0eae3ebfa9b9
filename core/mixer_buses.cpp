// The mixer's lock-free calls on buses.

#include "core/mixer_parts.hpp"

#include <cmath>

namespace throng {
namespace {

using core::bits_of;
using core::Command;
using core::Shared;
using Kind = Command::Kind;

/// Also records `setting` in the bus's status, for the game to read back.
template <class T>
void send(Shared& shared, Bus bus, std::atomic<T> core::BusStatus::* field, T setting, Kind kind,
          std::uint32_t value, Seconds fade) noexcept {
  core::BusStatus* const status = shared.catalog.buses.status(bus);
  if (status == nullptr) return;
  (status->*field).store(setting, std::memory_order_relaxed);
  shared.queue.send(Command::to(bus, kind, value, shared.dimensions.frames_in(fade)),
                    [&] { return shared.catalog.buses.status(bus) != nullptr; });
}

template <class T>
T read(Shared& shared, Bus bus, std::atomic<T> core::BusStatus::* field) noexcept {
  const core::BusStatus* const status = shared.catalog.buses.status(bus);
  return status != nullptr ? (status->*field).load(std::memory_order_relaxed) : T{};
}

}  // namespace

void Mixer::stop(Bus bus, Seconds fade) noexcept {
  core::BusTable& buses = parts_->catalog.buses;
  if (buses.status(bus) == nullptr) return;
  parts_->slots.for_each([&](Voice voice, Sound /*sound*/, std::uint32_t its_bus) {
    if (buses.is_within(its_bus, core::index_of(bus))) stop(voice, fade);
  });
}

void Mixer::pause(Bus bus, Seconds fade) noexcept {
  send(*parts_, bus, &core::BusStatus::paused, true, Kind::bus_pause, 1, fade);
}

void Mixer::resume(Bus bus, Seconds fade) noexcept {
  send(*parts_, bus, &core::BusStatus::paused, false, Kind::bus_pause, 0, fade);
}

void Mixer::set_volume_db(Bus bus, float volume_db, Seconds fade) noexcept {
  if (std::isnan(volume_db)) return;
  send(*parts_, bus, &core::BusStatus::volume_db, kVolumeDbRange.clamp(volume_db), Kind::bus_volume,
       bits_of(core::volume_to_gain(volume_db)), fade);
}

void Mixer::set_level(Bus bus, float level, Seconds fade) noexcept {
  if (std::isnan(level)) return;
  // The magnitude, because -0 is within the range.
  level = std::abs(kLevelRange.clamp(level));
  send(*parts_, bus, &core::BusStatus::level, level, Kind::bus_level, bits_of(level), fade);
}

float Mixer::volume_db(Bus bus) const noexcept {
  return read(*parts_, bus, &core::BusStatus::volume_db);
}

float Mixer::level(Bus bus) const noexcept { return read(*parts_, bus, &core::BusStatus::level); }

bool Mixer::is_paused(Bus bus) const noexcept {
  return read(*parts_, bus, &core::BusStatus::paused);
}

Voice Mixer::next_victim(Bus bus) const noexcept {
  return read(*parts_, bus, &core::BusStatus::next_victim);
}

Meter Mixer::meter(Bus bus) const noexcept {
  const core::BusStatus* const status = parts_->catalog.buses.status(bus);
  return status != nullptr ? status->meter.load() : Meter{};
}

}  // namespace throng
