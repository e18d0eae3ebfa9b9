// The mixer's set-up calls on buses, their parameters and snapshots.

#include "core/mixer_parts.hpp"

#include <algorithm>
#include <mutex>

namespace throng {
namespace {

void send_changes(Mixer& mixer, core::ParameterTable& parameters) {
  for (const SnapshotParameter& change : parameters.take_changes()) {
    mixer.set_parameter(change.parameter, change.value);
  }
}

}  // namespace

Result<Bus> Mixer::add_bus(const BusSettings& settings) {
  collect();
  const std::scoped_lock lock(parts_->catalog.mutex);
  return parts_->catalog.buses.add(settings);
}

Result<void> Mixer::configure_bus(Bus bus, const BusSettings& settings) {
  collect();
  const std::scoped_lock lock(parts_->catalog.mutex);
  core::BusTable& buses = parts_->catalog.buses;
  const BusSettings before = buses.settings(bus).value_or(BusSettings{});
  if (auto configured = buses.configure(bus, settings); !configured) return configured;

  // An unchanged value must not cut its fade short.
  if (settings.volume_db != before.volume_db) {
    set_volume_db(bus, kVolumeDbRange.clamp(settings.volume_db));
  }
  if (settings.pitch != before.pitch) set_pitch(bus, kPitchRange.clamp(settings.pitch, 1));
  for (const Send& send : settings.sends) {
    const auto old = std::ranges::find(before.sends, send.bus, &Send::bus);
    if (old == before.sends.end() || old->volume_db != send.volume_db) {
      set_send_db(bus, send.bus, kVolumeDbRange.clamp(send.volume_db));
    }
  }
  send_changes(*this, buses.parameters());
  return {};
}

std::optional<BusSettings> Mixer::bus_settings(Bus bus) const {
  const std::scoped_lock lock(parts_->catalog.mutex);
  return parts_->catalog.buses.settings(bus);
}

void Mixer::remove_bus(Bus bus) {
  collect();
  const std::scoped_lock lock(parts_->catalog.mutex);
  parts_->catalog.buses.remove(bus);
}

Bus Mixer::find_bus(std::string_view name) const {
  const std::scoped_lock lock(parts_->catalog.mutex);
  return parts_->catalog.buses.find(name);
}

Result<Parameter> Mixer::find_parameter(Bus bus, std::string_view effect, std::string_view key,
                                        int band) {
  collect();
  const std::scoped_lock lock(parts_->catalog.mutex);
  core::BusTable& buses = parts_->catalog.buses;
  auto found = buses.find_parameter({bus, std::string(effect), std::string(key), band});
  send_changes(*this, buses.parameters());
  return found;
}

Result<Snapshot> Mixer::add_snapshot(const SnapshotSettings& settings) {
  collect();
  const std::scoped_lock lock(parts_->catalog.mutex);
  return parts_->catalog.buses.add_snapshot(settings);
}

void Mixer::remove_snapshot(Snapshot snapshot) {
  collect();
  const std::scoped_lock lock(parts_->catalog.mutex);
  parts_->catalog.buses.remove_snapshot(snapshot);
}

Snapshot Mixer::find_snapshot(std::string_view name) const {
  const std::scoped_lock lock(parts_->catalog.mutex);
  return parts_->catalog.buses.snapshots().find(name);
}

}  // namespace throng
