#include <throng/music.hpp>

#include "events/live/runner.hpp"
#include "events/music/music_player.hpp"

#include <algorithm>

namespace throng {

using events::MusicMessage;

struct Music::Parts {
  explicit Parts(events::Library& banks) : library(banks), runner(banks.mixer()) {}

  /// The library must be locked.
  void renew() { runner.install(make_music_table(library, runner.player().memory())); }
  bool knows(TrackId track) const { return runner.table()->find(track) != nullptr; }

  /// For a message that may start a track.
  void announce(const MusicMessage& message, std::uint64_t subject = 0) const noexcept {
    runner.inbox().insist(message, subject);
    library.mixer().expect_play();
  }

  events::Library& library;
  events::Runner<events::MusicPlayer> runner;
};

Music::Music(events::Library& library) : parts_(std::make_unique<Parts>(library)) {
  const std::scoped_lock lock(library.mutex());
  parts_->renew();
  library.on_change([parts = parts_.get()] { parts->renew(); });
}

Music::~Music() = default;

TrackId Music::prepare(std::string_view name) {
  const TrackId track(name);
  if (!parts_->knows(track)) prepare(std::span(&name, 1));
  return parts_->knows(track) ? track : TrackId{};
}

void Music::prepare(std::span<const std::string_view> names) {
  const std::scoped_lock lock(parts_->library.mutex());
  const auto banks = parts_->library.banks();
  bool has_news = false;
  for (const std::string_view name : names) {
    const auto has_it = [&](const auto* bank) { return events::has_sound(*bank, name); };
    if (std::ranges::none_of(banks, has_it)) continue;
    has_news |= parts_->runner.player().memory().prepared.emplace(name).second;
  }
  if (has_news) parts_->renew();
}

bool Music::play(std::string_view name, const MusicChange& change) {
  const bool is_known = static_cast<bool>(prepare(name));
  // Even so, since it may be the track that plays on from a bank which has gone.
  play(TrackId(name), change);
  return is_known;
}

void Music::play(TrackId track, const MusicChange& change) noexcept {
  parts_->announce({MusicMessage::Kind::play, track, change}, track.hash);
}

void Music::stop(const MusicChange& change) noexcept {
  parts_->runner.inbox().insist({.kind = MusicMessage::Kind::stop, .change = change});
}

void Music::follow_tags(const MusicChange& change) noexcept {
  parts_->runner.inbox().insist({.kind = MusicMessage::Kind::follow_tags, .change = change});
}

void Music::set_tag(Tag tag) noexcept {
  parts_->announce({.kind = MusicMessage::Kind::set_tag, .tags = {tag}}, tag.hash);
}

void Music::clear_tag(Tag tag) noexcept {
  parts_->runner.inbox().insist({.kind = MusicMessage::Kind::clear_tag, .tags = {tag}}, tag.hash);
}

void Music::set_tags(std::span<const Tag> tags) noexcept {
  MusicMessage message{.kind = MusicMessage::Kind::set_tags};
  std::copy_n(tags.begin(), std::min(tags.size(), message.tags.size()), message.tags.begin());
  // Under a subject of its own, since a later set must not undo that it frees spent tags.
  if (tags.empty()) return parts_->runner.inbox().insist(message, 1);
  parts_->announce(message);
}

TrackId Music::track() const noexcept { return parts_->runner.player().track(); }

Voice Music::voice() const noexcept { return parts_->runner.player().voice(); }

}  // namespace throng
