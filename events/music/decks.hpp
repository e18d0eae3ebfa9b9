#pragma once

#include "events/live/playhead.hpp"
#include "events/music/music_table.hpp"

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>

namespace throng::events {

/// One voice of the music.
struct Deck {
  bool plays(const Track& other) const noexcept {
    return music == other.music && (other.version == 0 || version == other.version);
  }

  /// None if the deck is free.
  Voice voice{};
  TrackId track{};
  std::uint64_t music = 0;
  std::uint64_t version = 0;
  Sound sound{};
  bool loops = false;
  Bus bus{};
  Beats beats{};
  Playhead playhead{};
  /// Its share of the power when the fade began.
  double initial_power = 0;
};

/// The music that leads, and those pieces that are fading under it. They all follow one curve,
/// which is sent to the mixer a tick at a time: the mixer's own fades would each keep their course
/// when a crossfade is interrupted, and the level would sag. It belongs to the audio thread.
class Decks {
 public:
  explicit Decks(Mixer& mixer) : mixer_(mixer) {}

  /// Follows the voices, and any reload of their sounds.
  void begin_tick(const MusicTable& table, Tick tick) noexcept;
  /// Moves the fade on, unless a pause holds it.
  void end_tick(const BusPauses& pauses) noexcept;

  /// Null if there is no music, or all of it is fading out.
  Deck* leader() noexcept { return leader_; }
  /// How many frames the music would still be heard for. `kNever` if no end is in sight.
  std::int64_t left_on(std::int64_t frame) const noexcept;
  /// Forgets the leader, whose voice has ended or is about to.
  void drop_leader() noexcept;

  /// Starts a fade on a frame of this tick. A voice that still plays the track's music is taken up.
  void fade_to(const Track& track, const Piece& piece, std::int64_t frame,
               std::int64_t fade) noexcept;
  /// If that is under way, this can only hasten it.
  void fade_out(std::int64_t frame, std::int64_t fade) noexcept;

  /// Any thread.
  void stop_voices() const noexcept;

 private:
  static constexpr std::size_t kDecks = 8;

  double power(const Deck& deck, std::int64_t frame) const noexcept;
  void restart_fade(std::int64_t frame, std::int64_t fade) noexcept;
  Deck& make_room() noexcept;

  Mixer& mixer_;
  Tick tick_;
  std::array<Deck, kDecks> decks_{};
  Deck* leader_ = nullptr;
  /// The deck whose voice starts in this tick.
  Deck* newcomer_ = nullptr;
  bool is_fading_ = false;
  std::int64_t fade_start_ = 0;
  std::int64_t fade_end_ = 0;
  /// A copy for `stop_voices`. See `Runner` for why its order is sequential.
  std::array<std::atomic<Voice>, kDecks> voices_{};
};

}  // namespace throng::events
