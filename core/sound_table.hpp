#pragma once

#include "core/handle_table.hpp"
#include "core/name_index.hpp"
#include "core/sound_edition.hpp"

#include <atomic>
#include <memory>
#include <string_view>
#include <vector>

namespace throng::core {

/// Owns the editions. One that has been replaced lasts while anything still reads it.
class EditionTable : public HandleTable<Edition, std::unique_ptr<SoundEdition>> {
 public:
  // Under the set-up lock.

  Edition add(std::unique_ptr<SoundEdition> edition);
  void remove(Edition edition);
  std::vector<std::unique_ptr<SoundEdition>> take_unused();

  // Any thread.

  /// Counts a reference. Null if it has been freed.
  SoundEdition* pin(Edition edition) noexcept {
    const auto* const item = acquire(edition, kReference, 0);
    return item != nullptr ? item->get() : nullptr;
  }
  void unpin(const SoundEdition& edition) noexcept { release(edition.handle, kReference); }
};

/// Leads from each sound to its newest edition. A voice holds a reference to both.
class SoundTable : public HandleTable<Sound, std::atomic<Edition>> {
 public:
  // Under the set-up lock.

  Sound add(std::unique_ptr<SoundEdition> edition);
  /// The sound must be in force.
  void replace(Sound sound, std::unique_ptr<SoundEdition> edition);
  void remove(Sound sound);
  Sound find(std::string_view name) const { return names_.find(name); }
  /// Null if the sound has been removed.
  const SoundEdition* edition_of(Sound sound) const;
  /// It may have been removed, as long as it has voices.
  std::string name_of(Sound sound);
  /// Hands over the editions that nobody uses any more.
  std::vector<std::unique_ptr<SoundEdition>> take_unused();

  // Any thread.

  /// Counts both references and a playing voice. Null if the sound has been removed.
  SoundEdition* begin_play(Sound sound) noexcept {
    return acquire(sound, kReference + kPlaying, kRemoved) != nullptr ? pin_newest(sound) : nullptr;
  }
  void end_play(const SoundEdition& edition, bool was_playing) noexcept {
    const Sound sound = edition.sound;
    editions.unpin(edition);
    release(sound, kReference + (was_playing ? kPlaying : 0));
  }

  // Any thread that holds a reference to the sound.

  bool is_newest(const SoundEdition& edition) const noexcept {
    return at(edition.sound).load(std::memory_order_relaxed) == edition.handle;
  }
  SoundEdition* pin_newest(Sound sound) noexcept {
    for (;;) {
      // Pairs with the release in `replace`. Only an edition that has a successor can be gone.
      const Edition newest = at(sound).load(std::memory_order_acquire);
      if (SoundEdition* const edition = editions.pin(newest)) return edition;
    }
  }

  /// Any thread. Pairs with the release in `replace`: the editions up to this `replacement`, and
  /// the plans for their buses, are visible.
  std::uint64_t replacements() const noexcept {
    return replacements_.load(std::memory_order_acquire);
  }

  EditionTable editions;

 private:
  Edition enlist(Sound sound, std::unique_ptr<SoundEdition> edition);

  NameIndex<Sound> names_;
  std::atomic<std::uint64_t> replacements_{0};
};

}  // namespace throng::core
