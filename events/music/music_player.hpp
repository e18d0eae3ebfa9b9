#pragma once

#include "events/music/active_tags.hpp"
#include "events/music/decks.hpp"

#include <array>
#include <atomic>
#include <cstdint>
#include <optional>
#include <random>

namespace throng::events {

/// One call of `Music`.
struct MusicMessage {
  enum class Kind : std::uint8_t { play, stop, follow_tags, set_tag, clear_tag, set_tags };

  Kind kind = Kind::stop;
  TrackId track{};
  MusicChange change{};
  /// Those that are not used are none.
  std::array<Tag, kMaxMusicTags> tags{};
};

/// Decides what music plays, and from which frame. A `Runner` calls it on the audio thread.
class MusicPlayer {
 public:
  using Table = MusicTable;
  using Message = MusicMessage;

  explicit MusicPlayer(Mixer& mixer);

  void begin_tick(const MusicTable& table, std::int64_t frame) noexcept;
  void take(const MusicMessage& message) noexcept;
  void end_tick() noexcept;
  void note_end(const Notice& notice) noexcept;

  // Any thread.

  TrackId track() const noexcept { return track_.load(std::memory_order_relaxed); }
  Voice voice() const noexcept { return voice_.load(std::memory_order_relaxed); }
  void stop_voices() const noexcept { decks_.stop_voices(); }

  /// For whoever holds the library's lock. It is here to last as long as any table.
  MusicMemory& memory() noexcept { return memory_; }

 private:
  /// A change that waits for its frame.
  struct Request {
    /// None for silence.
    TrackId track;
    MusicChange change;
  };

  void request(TrackId track, const MusicChange& change) noexcept;
  void follow_edits() noexcept;
  void reconsider() noexcept;
  /// True if a pause keeps it from moving in this tick.
  bool is_held(const Deck& deck) const noexcept;
  /// True while a piece that the game has stopped, through its voice or bus, is fading out.
  bool is_dying_away() const noexcept { return stopped_.voice && stopped_.frame < tick_.start; }
  void release(Deck& leader) noexcept;
  void end_leader(std::int64_t frame) noexcept;
  std::int64_t draw_silence() noexcept;
  /// The frame on which the request is to act, as far as this tick can tell.
  std::int64_t due() noexcept;
  void carry_out_if_due() noexcept;

  Mixer& mixer_;
  const MusicTable* table_ = nullptr;
  std::uint64_t table_serial_ = 0;
  Tick tick_;
  Decks decks_;
  ActiveTags tags_;
  std::optional<Request> request_;
  struct {
    Voice voice{};
    std::int64_t frame = 0;
  } stopped_;
  bool follows_tags_ = true;
  /// What `follow_tags` asked for. Its fade and sync last for one tick.
  MusicChange tags_change_;
  bool must_reconsider_ = false;
  /// Before this, only an urgent tag starts a track.
  std::int64_t silent_until_ = 0;
  /// Before this, not even that.
  std::int64_t retry_at_ = 0;
  std::mt19937_64 random_;
  MusicMemory memory_;
  std::atomic<TrackId> track_{};
  std::atomic<Voice> voice_{};
};

}  // namespace throng::events
