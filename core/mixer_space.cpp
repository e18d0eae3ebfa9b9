// The mixer's calls on emitters, listeners and game parameters.

#include "core/mixer_parts.hpp"

#include <algorithm>
#include <cmath>

namespace throng {
namespace {

using core::checked;
using core::EmitterCell;
using core::normalized;
using core::World;

void store(World& world, Emitter emitter, core::SharedVec3 EmitterCell::* field,
           std::optional<Vec3> value) noexcept {
  EmitterCell* const cell = world.emitters.peek(emitter);
  if (cell != nullptr && value) (cell->*field).store(*value);
}

template <class Values>
bool aim(core::Shared& shared, Values& values, GameParameter parameter, float value,
         Seconds fade) noexcept {
  if (!parameter || std::isnan(value)) return false;
  const int tick = shared.dimensions.tick_frames;
  const auto now = static_cast<std::uint32_t>(shared.clock.load(std::memory_order_relaxed) / tick);
  const auto ticks = static_cast<std::uint32_t>(shared.dimensions.frames_in(fade) / tick);
  const bool stored = values.set(parameter, kGameParameterRange.clamp(value), now, ticks);
  shared.world.touch_values();
  return stored;
}

}  // namespace

Emitter Mixer::add_emitter(const EmitterSettings& settings) {
  return parts_->world.emitters.add(settings);
}

void Mixer::remove_emitter(Emitter emitter, Seconds fade) noexcept {
  set_velocity(emitter, {});
  parts_->world.emitters.remove(emitter, parts_->dimensions.frames_in(fade));
  parts_->world.touch();
}

void Mixer::stop(Emitter emitter, Seconds fade) noexcept {
  if (!emitter) return;
  parts_->slots.for_each([&](Voice voice, Sound /*sound*/, std::uint32_t /*bus*/) {
    if (parts_->slots.emitter_of(voice) == emitter) stop(voice, fade);
  });
}

void Mixer::set_position(Emitter emitter, Vec3 position) noexcept {
  store(parts_->world, emitter, &EmitterCell::position, checked(position));
  parts_->world.touch();
}

void Mixer::set_positions(std::span<const Emitter> emitters,
                          std::span<const Vec3> positions) noexcept {
  World& world = parts_->world;
  for (std::size_t i = 0; i < std::min(emitters.size(), positions.size()); ++i) {
    store(world, emitters[i], &EmitterCell::position, checked(positions[i]));
  }
  world.touch();
}

void Mixer::set_direction(Emitter emitter, Vec3 direction) noexcept {
  store(parts_->world, emitter, &EmitterCell::direction, normalized(direction));
  parts_->world.touch();
}

void Mixer::set_velocity(Emitter emitter, Vec3 velocity) noexcept {
  store(parts_->world, emitter, &EmitterCell::velocity, checked(velocity));
  parts_->world.touch();
}

void Mixer::set_occlusion(Emitter emitter, float amount) noexcept {
  EmitterCell* const cell = parts_->world.emitters.peek(emitter);
  if (cell == nullptr || std::isnan(amount)) return;
  cell->occlusion.store(kLevelRange.clamp(amount), std::memory_order_relaxed);
  parts_->world.touch();
}

bool Mixer::set_parameter(GameParameter parameter, float value, Seconds fade) noexcept {
  return aim(*parts_, parts_->world.values, parameter, value, fade);
}

bool Mixer::set_parameter(Emitter emitter, GameParameter parameter, float value,
                          Seconds fade) noexcept {
  EmitterCell* const cell = parts_->world.emitters.peek(emitter);
  return cell != nullptr && aim(*parts_, *cell->values, parameter, value, fade);
}

void Mixer::set_listener(const Listener& listener, int index) noexcept {
  // The sine of the least angle between `forward` and `up` that still gives a steady right.
  constexpr double kLeastSine = 1e-5;
  const auto position = checked(listener.position);
  const auto velocity = checked(listener.velocity);
  const auto forward = normalized(listener.forward);
  const auto up = normalized(listener.up);
  if (!position || !velocity || !forward || !up) return;
  const auto right = normalized(core::cross(*forward, *up), kLeastSine);
  if (right) parts_->world.set_ear(index, {*position, *right, *forward, *velocity});
}

void Mixer::set_listener_2d(const Listener2D& listener, int index) noexcept {
  const auto position = checked({listener.x, listener.y});
  const auto velocity = checked(listener.velocity);
  if (!position || !velocity) return;
  parts_->world.set_ear(
      index, {.position = *position,
              .velocity = *velocity,
              .half_width = kDistanceRange.clamp(listener.half_width, Listener2D{}.half_width)});
}

void Mixer::remove_listener(int index) noexcept { parts_->world.remove_ear(index); }

}  // namespace throng
