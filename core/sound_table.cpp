#include "core/sound_table.hpp"

namespace throng::core {

using OwnedEdition = std::unique_ptr<SoundEdition>;

Edition EditionTable::add(OwnedEdition edition) {
  return insert([&](OwnedEdition& item, Edition handle) {
    edition->handle = handle;
    item = std::move(edition);
  });
}

void EditionTable::remove(Edition edition) {
  mark_removed(edition, [](const OwnedEdition& /*item*/) {});
}

std::vector<OwnedEdition> EditionTable::take_unused() {
  std::vector<OwnedEdition> unused;
  reclaim([&](OwnedEdition& item) { unused.push_back(std::move(item)); });
  return unused;
}

Edition SoundTable::enlist(Sound sound, OwnedEdition edition) {
  names_.assign(edition->name, sound);
  edition->sound = sound;
  return editions.add(std::move(edition));
}

Sound SoundTable::add(OwnedEdition edition) {
  return insert([&](std::atomic<Edition>& newest, Sound sound) {
    newest.store(enlist(sound, std::move(edition)), std::memory_order_relaxed);
  });
}

void SoundTable::replace(Sound sound, OwnedEdition edition) {
  names_.erase(edition_of(sound)->name, sound);
  const std::uint64_t number = edition->replacement = replacements() + 1;
  editions.remove(at(sound).exchange(enlist(sound, std::move(edition)), std::memory_order_release));
  replacements_.store(number, std::memory_order_release);
}

void SoundTable::remove(Sound sound) {
  mark_removed(sound, [&](const std::atomic<Edition>& newest) {
    names_.erase(editions.at(newest)->name, sound);
  });
}

const SoundEdition* SoundTable::edition_of(Sound sound) const {
  const std::atomic<Edition>* const newest = peek(sound);
  return newest != nullptr ? editions.at(*newest).get() : nullptr;
}

std::string SoundTable::name_of(Sound sound) {
  const std::atomic<Edition>* const newest = acquire(sound, 0, 0);
  return newest != nullptr ? editions.at(*newest)->name : std::string();
}

std::vector<OwnedEdition> SoundTable::take_unused() {
  reclaim([this](const std::atomic<Edition>& newest) { editions.remove(newest); });
  return editions.take_unused();
}

}  // namespace throng::core
