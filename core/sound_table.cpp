#include "core/sound_table.hpp"

#include <bit>

namespace throng::core {

SoundTable::Entry* SoundTable::entry(Sound sound) const noexcept {
  const std::uint64_t place = std::uint64_t{index_of(sound)} + kFirstChunkSize;
  const auto chunk = static_cast<std::size_t>(std::bit_width(place / kFirstChunkSize)) - 1;
  // Pairs with the release in `add`.
  Entry* const entries = chunks_[chunk].load(std::memory_order_acquire);
  return entries == nullptr ? nullptr : entries + (place - std::bit_floor(place));
}

Sound SoundTable::add(std::unique_ptr<SoundData> data) {
  if (free_.empty()) free_.push_back({make_id(1, used_entries_++)});
  const Sound sound = free_.back();
  if (entry(sound) == nullptr) {
    const std::size_t chunk = owned_chunks_.size();
    owned_chunks_.push_back(std::make_unique<Entry[]>(std::size_t{kFirstChunkSize} << chunk));
    chunks_[chunk].store(owned_chunks_.back().get(), std::memory_order_release);
  }
  names_.assign(data->name, sound);
  free_.pop_back();

  data->handle = sound;
  Entry& added = *entry(sound);
  added.data = std::move(data);
  added.state.store(std::uint64_t{generation_of(sound)} << kGenerationShift,
                    std::memory_order_release);
  return sound;
}

void SoundTable::remove(Sound sound) {
  const SoundData* const data = acquire(sound, 0, kRemoved);
  if (data == nullptr) return;
  removed_.push_back(sound);
  names_.erase(data->name, sound);
  entry(sound)->state.fetch_or(kRemoved, std::memory_order_relaxed);
}

std::vector<std::unique_ptr<SoundData>> SoundTable::take_unused() {
  std::vector<std::unique_ptr<SoundData>> unused;
  std::erase_if(removed_, [&](Sound sound) {
    Entry& removed = *entry(sound);
    std::uint64_t idle = std::uint64_t{generation_of(sound)} << kGenerationShift | kRemoved;
    // Pairs with `release`. Generation 0 matches no handle.
    if (!removed.state.compare_exchange_strong(idle, kRemoved, std::memory_order_acquire))
      return false;
    unused.push_back(std::move(removed.data));
    // An entry whose generations have run out is never used again.
    if (generation_of(sound) < kLastGeneration) {
      free_.push_back({make_id(generation_of(sound) + 1, index_of(sound))});
    }
    return true;
  });
  return unused;
}

SoundData* SoundTable::acquire(Sound sound, std::uint64_t counts,
                               std::uint64_t refused_if) noexcept {
  Entry* const found = entry(sound);
  if (found == nullptr || generation_of(sound) == 0) return nullptr;
  std::uint64_t state = found->state.load(std::memory_order_relaxed);
  do {
    if (state >> kGenerationShift != generation_of(sound) || (state & refused_if) != 0)
      return nullptr;
    // Pairs with the release in `add`.
  } while (!found->state.compare_exchange_weak(state, state + counts, std::memory_order_acquire,
                                               std::memory_order_relaxed));
  return found->data.get();
}

bool SoundTable::is_playing(Sound sound) const noexcept {
  const Entry* const found = entry(sound);
  if (found == nullptr) return false;
  const std::uint64_t state = found->state.load(std::memory_order_relaxed);
  return state >> kGenerationShift == generation_of(sound) && state % kReference != 0;
}

}  // namespace throng::core
