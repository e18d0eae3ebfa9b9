// The mixer's lock-free calls on buses, their parameters and snapshots.

#include "core/mixer_parts.hpp"

#include <cmath>

namespace throng {
namespace {

using core::bits_of;
using core::Command;
using core::Shared;
using Kind = Command::Kind;

void post(Shared& shared, Bus bus, Kind kind, std::uint32_t value, Seconds fade) noexcept {
  shared.queue.send(Command::to(bus, kind, value, shared.dimensions.frames_in(fade)),
                    [&] { return shared.catalog.buses.status(bus) != nullptr; });
}

/// Also records `setting` in the bus's status, for the game to read back.
template <class T>
void send(Shared& shared, Bus bus, std::atomic<T> core::BusStatus::* field, T setting, Kind kind,
          std::uint32_t value, Seconds fade) noexcept {
  core::BusStatus* const status = shared.catalog.buses.status(bus);
  if (status == nullptr) return;
  (status->*field).store(setting, std::memory_order_relaxed);
  post(shared, bus, kind, value, fade);
}

void fade_snapshot(Shared& shared, Snapshot snapshot, float amount,
                   std::optional<Seconds> fade) noexcept {
  core::SnapshotTable& snapshots = shared.catalog.buses.snapshots();
  core::SnapshotStatus* const status = snapshots.status(snapshot);
  if (status == nullptr) return;
  status->amount.store(amount, std::memory_order_relaxed);
  const auto& own_fade = amount > 0 ? status->fade_in_frames : status->fade_out_frames;
  const int frames =
      fade ? shared.dimensions.frames_in(*fade) : own_fade.load(std::memory_order_relaxed);
  shared.queue.send(Command::to(snapshot, Kind::snapshot, bits_of(amount), frames),
                    [&] { return snapshots.status(snapshot) != nullptr; });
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
  for (core::BusStatus& status : buses.statuses()) {
    const Bus each = status.handle.load(std::memory_order_acquire);
    if (each && buses.is_within(core::index_of(each), core::index_of(bus))) ++status.stops;
  }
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

void Mixer::set_pitch(Bus bus, float pitch, Seconds fade) noexcept {
  if (std::isnan(pitch)) return;
  pitch = kPitchRange.clamp(pitch);
  send(*parts_, bus, &core::BusStatus::pitch, pitch, Kind::bus_pitch, bits_of(pitch), fade);
}

void Mixer::set_send_db(Bus from, Bus to, float volume_db, Seconds fade) noexcept {
  core::BusStatus* const status = parts_->catalog.buses.status(from);
  if (status == nullptr || !to || std::isnan(volume_db)) return;
  const std::size_t slot = status->send_slot(to);
  if (slot == kMaxSends) return;
  status->send_db[slot].store(kVolumeDbRange.clamp(volume_db), std::memory_order_relaxed);
  post(*parts_, from, Command::send_kind(slot), bits_of(core::volume_to_gain(volume_db)), fade);
}

void Mixer::set_parameter(Parameter parameter, float value, Seconds fade) noexcept {
  core::ParameterTable& parameters = parts_->catalog.buses.parameters();
  core::ParameterStatus* const status = parameters.status(parameter);
  if (status == nullptr || std::isnan(value)) return;
  value = Range<float>{status->min, status->max}.clamp(value);
  status->value.store(value, std::memory_order_relaxed);
  parts_->queue.send(
      Command::to(parameter, Kind::parameter, bits_of(value), parts_->dimensions.frames_in(fade)),
      [&] { return parameters.status(parameter) != nullptr; });
}

void Mixer::clear(Bus bus) noexcept {
  if (parts_->catalog.buses.status(bus) == nullptr) return;
  stop(bus);
  post(*parts_, bus, Kind::bus_clear, 0, {});
}

void Mixer::set_mono(bool mono) noexcept {
  send(*parts_, Bus::master, &core::BusStatus::mono, mono, Kind::bus_mono,
       bits_of(mono ? 1.0f : 0.0f), {});
}

void Mixer::start(Snapshot snapshot, std::optional<Seconds> fade) noexcept {
  fade_snapshot(*parts_, snapshot, 1, fade);
}

void Mixer::stop(Snapshot snapshot, std::optional<Seconds> fade) noexcept {
  fade_snapshot(*parts_, snapshot, 0, fade);
}

void Mixer::set_amount(Snapshot snapshot, float amount, Seconds fade) noexcept {
  if (!std::isnan(amount)) fade_snapshot(*parts_, snapshot, kLevelRange.clamp(amount), fade);
}

float Mixer::parameter(Parameter parameter) const noexcept {
  const core::ParameterStatus* const status = parts_->catalog.buses.parameters().status(parameter);
  return status != nullptr ? status->value.load(std::memory_order_relaxed) : 0;
}

float Mixer::amount(Snapshot snapshot) const noexcept {
  const core::SnapshotStatus* const status = parts_->catalog.buses.snapshots().status(snapshot);
  return status != nullptr ? status->amount.load(std::memory_order_relaxed) : 0;
}

bool Mixer::is_mono() const noexcept { return read(*parts_, Bus::master, &core::BusStatus::mono); }

float Mixer::pitch(Bus bus) const noexcept { return read(*parts_, bus, &core::BusStatus::pitch); }

float Mixer::volume_db(Bus bus) const noexcept {
  return read(*parts_, bus, &core::BusStatus::volume_db);
}

float Mixer::level(Bus bus) const noexcept { return read(*parts_, bus, &core::BusStatus::level); }

bool Mixer::is_paused(Bus bus) const noexcept {
  return read(*parts_, bus, &core::BusStatus::paused);
}

std::uint32_t Mixer::stop_count(Bus bus) const noexcept {
  return read(*parts_, bus, &core::BusStatus::stops);
}

Voice Mixer::next_victim(Bus bus) const noexcept {
  return read(*parts_, bus, &core::BusStatus::next_victim);
}

Meter Mixer::meter(Bus bus) const noexcept {
  const core::BusStatus* const status = parts_->catalog.buses.status(bus);
  return status != nullptr ? status->meter.load() : Meter{};
}

}  // namespace throng
