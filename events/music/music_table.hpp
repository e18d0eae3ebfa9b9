#pragma once

#include "events/live/clock.hpp"
#include "events/live/piece.hpp"
#include "events/music/beats.hpp"

#include <throng/music.hpp>

#include <cstdint>
#include <functional>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <vector>

namespace throng::events {

/// A track, or a sound that is played as one.
struct Track {
  TrackId id{};
  /// The hash of its sound's name. Two tracks with one sound are the same music.
  std::uint64_t music = 0;
  /// Tells it from another bank's sound of that name, by its files. 0 while they are not loaded.
  std::uint64_t version = 0;
  Piece looped{};
  /// What the tags play: `looped` again, or the sound once through. Only with `tags`.
  Piece chosen{};
  Beats beats{};
  /// Sorted by hash, and each once.
  std::vector<Tag> tags{};
  /// When it last started, in a cell that outlasts the table and that only the audio thread uses.
  std::int64_t* last_start = nullptr;
};

/// In frames.
struct TagRules {
  std::int64_t lapse = kNever;
  std::int64_t max_active = kNever;
  bool is_urgent = false;
};

/// What the audio thread knows of the banks' music. It is immutable. Times are in frames.
struct MusicTable {
  const Track* find(TrackId id) const noexcept;
  const TagRules& rules_for(Tag tag) const noexcept;

  /// The newest bank's first, and each bank's in file order.
  std::vector<Track> tracks;
  std::unordered_map<std::uint64_t, std::size_t> index_by_id;
  std::unordered_map<std::uint64_t, TagRules> tag_rules;
  TagRules other_tags;
  std::int64_t fade = 0;
  MusicSync sync = MusicSync::now;
  std::int64_t shortest_silence = 0;
  std::int64_t longest_silence = 0;
  BusPauses pauses;
  /// Tells one table from the next.
  std::uint64_t serial = 0;
};

/// What is carried from one table to the next.
struct MusicMemory {
  /// The sounds that the game plays as music. To make that form of every sound would be a waste.
  std::set<std::string, std::less<>> prepared;
  /// By `Track::music`.
  std::map<std::uint64_t, std::int64_t> last_starts;
  std::uint64_t tables = 0;
};

/// The library must be locked.
MusicTable make_music_table(Library& library, MusicMemory& memory);

}  // namespace throng::events
