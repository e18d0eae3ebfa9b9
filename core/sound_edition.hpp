#pragma once

#include <throng/layers.hpp>

#include "core/sound_data.hpp"
#include "core/sound_rules.hpp"

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace throng::core {

/// The handle of a `SoundEdition`.
struct Edition {
  std::uint64_t id = 0;
  constexpr bool operator==(const Edition&) const = default;
};

/// A bit for each layer of a sound.
using LayerSet = std::uint32_t;

/// All that a `Sound` stands for until it is replaced. It does not change once it is in the table,
/// but for what is marked.
struct SoundEdition {
  struct Layer {
    std::span<SoundData> variations;
    std::vector<Tag> when;
    /// Audio thread. For a layer that borrowed rules have no place for.
    std::size_t last_played = kMaxVariations;
  };

  /// It has no layers if there is nothing to play. The catalog fills in the rest.
  SoundEdition(const LayeredSound& source, const Dimensions& dimensions);
  SoundEdition(const SoundEdition&) = delete;
  SoundEdition& operator=(const SoundEdition&) = delete;

  LayerSet layers_for(std::span<const Tag> tags, bool placed) const noexcept;

  /// Audio thread. See `SoundRules`.
  std::size_t& last_played(std::size_t layer) noexcept {
    return layer < rules->last_played.size() ? rules->last_played[layer]
                                             : layers[layer].last_played;
  }

  /// A time as it travels in a command: see `SoundData::frame_at_mark`.
  std::uint32_t mark_at(Seconds position) const noexcept;

  /// Null for no limit.
  Limit* limit = nullptr;
  std::shared_ptr<Limit> group;
  /// The one whose limits, pause and stop apply.
  std::uint32_t bus = 0;
  std::optional<int> priority;
  float pitch_spread;
  float volume_spread_db;
  bool ignore_pause;
  /// True if any layer does.
  bool loops = false;
  Sound sound;
  Edition handle;
  /// Counts the mixer's replacements, up to the one that made it. 0 for a first edition.
  std::uint64_t replacement = 0;
  std::shared_ptr<SoundRules> rules;
  /// By `counts_as`.
  bool borrows_rules = false;

  std::vector<Layer> layers;
  /// Every variation of every layer.
  std::vector<SoundData> takes;
  /// The highest rate among them.
  double mark_rate = 0;
  std::string name;
};

}  // namespace throng::core
