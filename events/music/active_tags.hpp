#pragma once

#include "events/music/music_table.hpp"

#include <algorithm>
#include <array>
#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>

namespace throng::events {

/// How well a track suits the tags. An urgent tag outweighs any number of others.
struct Fit {
  int urgent = 0;
  int shared = 0;
  auto operator<=>(const Fit&) const = default;
};

/// What the game says that the player is doing. It belongs to the audio thread.
class ActiveTags {
 public:
  void set(Tag tag, std::int64_t frame) noexcept;
  /// Clears those for which this is true.
  template <class Predicate>
  void clear_if(Predicate is_cleared) noexcept {
    erase_if([&](const Entry& entry) { return is_cleared(entry.tag); });
  }

  /// Lets tags run out. True if the active ones are others than at the last call.
  bool update(const MusicTable& table, std::int64_t frame) noexcept;

  bool empty() const noexcept { return count_ == 0; }
  Fit fit(const Track& track) const noexcept;
  /// The loaded track that fits best; among equals, the one that started least recently. Null if
  /// none shares a tag.
  const Track* choose(const MusicTable& table) const noexcept;

 private:
  struct Entry {
    Tag tag;
    std::int64_t since;
    std::int64_t refreshed;
    /// False once it has been active for too long. It stays, so that a refresh cannot revive it.
    bool is_active;
    bool is_urgent;
  };

  std::span<Entry> entries() noexcept { return {entries_.data(), count_}; }

  template <class Predicate>
  void erase_if(Predicate is_erased) noexcept {
    const std::span<Entry> all = entries();
    count_ =
        static_cast<std::size_t>(std::remove_if(all.begin(), all.end(), is_erased) - all.begin());
    has_changed_ |= count_ != all.size();
  }

  std::array<Entry, kMaxMusicTags> entries_{};
  std::size_t count_ = 0;
  bool has_changed_ = false;
};

}  // namespace throng::events
