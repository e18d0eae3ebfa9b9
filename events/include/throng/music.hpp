#pragma once

#include <throng/handles.hpp>
#include <throng/name.hpp>
#include <throng/settings_base.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string_view>

namespace throng {

namespace events {
class Library;
}

/// A `[track.NAME]`, or a sound that `Music::prepare` has been given.
using TrackId = Name<struct TrackKind>;

/// The tags that can be set at once. Any more are ignored.
inline constexpr int kMaxMusicTags = 32;

/// What a change waits for in the track that is playing. One with no tempo changes at once.
enum class MusicSync : std::uint8_t { now, beat, bar };

/// How one piece gives way to the next. What is left out comes from the bank's `[music]`.
struct MusicChange {
  /// The bank's applies only if there is music to fade from.
  std::optional<Seconds> fade{};
  std::optional<MusicSync> sync{};
  /// Not before this frame of the mixer's clock. A later call replaces a change that waits.
  std::int64_t at_frame = 0;
};

/// A director's music. It runs on the audio thread, so it keeps time when the game hangs. Every
/// call is safe from any thread, and may be repeated on every frame.
class Music {
 public:
  /// `Director` makes it.
  explicit Music(events::Library& library);
  /// Stops the music.
  ~Music();
  Music(const Music&) = delete;
  Music& operator=(const Music&) = delete;

  // Set-up. These may allocate and lock.

  /// Lets a sound be played by id, now and after any later load; a track needs no preparing. None
  /// if no loaded bank has a track or sound of this name.
  TrackId prepare(std::string_view name);
  /// Faster than one at a time. Unknown names are left out.
  void prepare(std::span<const std::string_view> names);
  /// `prepare`, then `play`. False if the name is unknown, and then the music stays as it is. Only
  /// the first call for a sound can wait for a load.
  bool play(std::string_view name, const MusicChange& change = {});

  // Playback. These are lock-free, never allocate, and act at the next tick in their order.

  /// Loops the track, in place of whatever plays. Does nothing if its sound is playing already, or
  /// is not loaded. The tags choose no more until `follow_tags`.
  void play(TrackId track, const MusicChange& change = {}) noexcept;
  /// The tags choose no more until `follow_tags`.
  void stop(const MusicChange& change = {}) noexcept;
  /// Lets the tags choose the tracks, as they do at first. Music that suits them stays.
  void follow_tags(const MusicChange& change = {}) noexcept;

  /// Sets a tag, or keeps it from lapsing.
  void set_tag(Tag tag) noexcept;
  void clear_tag(Tag tag) noexcept;
  /// Sets these and clears all others, in one tick.
  void set_tags(std::span<const Tag> tags) noexcept;

  // Queries, as of the last tick. Both give none between tracks and after a stop.

  TrackId track() const noexcept;
  /// Its volume belongs to the crossfade.
  Voice voice() const noexcept;

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace throng
