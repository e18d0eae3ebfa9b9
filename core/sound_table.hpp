#pragma once

#include "core/ids.hpp"
#include "core/name_index.hpp"
#include "core/sound_data.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <string_view>
#include <vector>

namespace throng::core {

/// Owns the sounds, and counts who uses each. It grows without moving anything, so that any thread
/// can reach a sound by its handle without a lock.
class SoundTable {
 public:
  /// What a user adds to a sound's counts. The sound is not freed until both are back at zero.
  static constexpr std::uint64_t kPlaying = 1;
  static constexpr std::uint64_t kReference = kPlaying << 19;

  // Under the set-up lock.

  Sound add(std::unique_ptr<SoundData> data);
  void remove(Sound sound);
  Sound find(std::string_view name) const { return names_.find(name); }
  /// Hands over the removed sounds that nobody uses any more.
  std::vector<std::unique_ptr<SoundData>> take_unused();

  // Any thread.

  /// Counts a reference and a playing voice. Null if the sound has been removed.
  SoundData* begin_play(Sound sound) noexcept {
    return acquire(sound, kReference + kPlaying, kRemoved);
  }
  /// Counts a reference. The sound may have been removed, but the handle must be from a voice.
  SoundData* pin(Sound sound) noexcept { return acquire(sound, kReference, 0); }
  /// Takes back what was counted.
  void release(Sound sound, std::uint64_t counts) noexcept {
    entry(sound)->state.fetch_sub(counts, std::memory_order_release);
  }
  bool is_playing(Sound sound) const noexcept;

 private:
  static constexpr std::uint64_t kRemoved = kReference << 22;
  static constexpr int kGenerationShift = 42;
  static constexpr std::uint32_t kLastGeneration = (1u << (64 - kGenerationShift)) - 1;
  static constexpr std::uint32_t kFirstChunkSize = 64;

  struct Entry {
    /// From the top: the generation, `kRemoved`, references, playing voices.
    std::atomic<std::uint64_t> state{kRemoved};
    std::unique_ptr<SoundData> data;
  };

  Entry* entry(Sound sound) const noexcept;
  SoundData* acquire(Sound sound, std::uint64_t counts, std::uint64_t refused_if) noexcept;

  /// Each is twice the size of the one before.
  std::array<std::atomic<Entry*>, 27> chunks_{};
  std::vector<std::unique_ptr<Entry[]>> owned_chunks_;
  std::uint32_t used_entries_ = 0;
  /// The next handle for each free entry.
  std::vector<Sound> free_;
  std::vector<Sound> removed_;
  NameIndex<Sound> names_;
};

}  // namespace throng::core
