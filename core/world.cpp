#include "core/world.hpp"

namespace throng::core {

Emitter EmitterTable::add(const EmitterSettings& settings) {
  const std::scoped_lock lock(mutex_);
  if (!has_free_entry()) reclaim([](EmitterCell& /*cell*/) {});
  return insert([&](EmitterCell& cell, Emitter /*emitter*/) {
    cell.position.store(checked(settings.position).value_or(Vec3{}));
    cell.occlusion.store(0, std::memory_order_relaxed);
    cell.farewell.store(EmitterCell::kInUse, std::memory_order_relaxed);
    cell.direction.store({});
    cell.velocity.store({});
    cell.values->clear();
    cell.max_instances = settings.max_instances;
    cell.when_full = settings.when_full;
  });
}

void EmitterTable::remove(Emitter emitter, int fade_frames) noexcept {
  mark_removed(emitter, [&](EmitterCell& cell) {
    cell.farewell.store(fade_frames, std::memory_order_release);
  });
}

void World::set_ear(int index, const Ear& ear) noexcept {
  if (index < 0 || index >= kMaxListeners) return;
  SharedEar& shared = ears_[static_cast<std::size_t>(index)];
  shared.position.store(ear.position);
  shared.right.store(ear.right);
  shared.forward.store(ear.forward);
  shared.velocity.store(ear.velocity);
  shared.half_width.store(ear.half_width, std::memory_order_relaxed);
  shared.present.store(true, std::memory_order_release);
  touch();
}

void World::remove_ear(int index) noexcept {
  if (index <= 0 || index >= kMaxListeners) return;
  ears_[static_cast<std::size_t>(index)].present.store(false, std::memory_order_relaxed);
  touch();
}

std::size_t World::read_ears(std::array<Ear, kMaxListeners>& ears) const noexcept {
  std::size_t count = 0;
  for (const SharedEar& shared : ears_) {
    // Pairs with the release in `set_ear`.
    if (!shared.present.load(std::memory_order_acquire)) continue;
    ears[count++] = {shared.position.load(), shared.right.load(), shared.forward.load(),
                     shared.velocity.load(), shared.half_width.load(std::memory_order_relaxed)};
  }
  return count;
}

}  // namespace throng::core
