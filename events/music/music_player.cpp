#include "events/music/music_player.hpp"

#include <algorithm>
#include <utility>

namespace throng::events {
namespace {

/// After a track that a limit refused or stole. Else the tags would try again in every tick.
constexpr Seconds kRetryTime{1};

}  // namespace

MusicPlayer::MusicPlayer(Mixer& mixer)
    : mixer_(mixer), decks_(mixer), random_(mixer.config().seed) {}

void MusicPlayer::begin_tick(const MusicTable& table, std::int64_t frame) noexcept {
  table_ = &table;
  tick_ = {frame, frame + mixer_.config().tick_frames};
  tags_change_ = {.at_frame = tags_change_.at_frame};
  decks_.begin_tick(table, tick_);
  // One that ends by itself has been dropped by `note_end`, so the game has stopped this.
  const Deck* const leader = decks_.leader();
  if (leader != nullptr && !mixer_.is_playing(leader->voice)) {
    stopped_ = {leader->voice, frame};
    decks_.drop_leader();
    end_leader(frame);
  }
  if (std::exchange(table_serial_, table.serial) != table.serial) follow_edits();
}

void MusicPlayer::follow_edits() noexcept {
  must_reconsider_ = true;
  silent_until_ = std::min(silent_until_, tick_.start + table_->longest_silence);
  // Its track may have another sound now.
  const Deck* const leader = decks_.leader();
  if (leader != nullptr && !follows_tags_ && !request_) request(leader->track, {});
}

void MusicPlayer::take(const MusicMessage& message) noexcept {
  using enum MusicMessage::Kind;
  const auto is_named = [&](Tag tag) { return std::ranges::count(message.tags, tag) > 0; };
  switch (message.kind) {
    case play: {
      const Track* const track = table_->find(message.track);
      const Deck* const leader = decks_.leader();
      const bool leads = leader != nullptr && leader->track == message.track;
      if (!leads && (track == nullptr || !track->looped.sound)) return;
      follows_tags_ = false;
      return request(message.track, message.change);
    }
    case stop:
      follows_tags_ = false;
      request({}, message.change);
      // So that "stop, then play" starts afresh.
      return carry_out_if_due();
    case follow_tags:
      if (!std::exchange(follows_tags_, true)) {
        request_.reset();
        silent_until_ = 0;
      }
      tags_change_ = message.change;
      must_reconsider_ = true;
      return;
    case clear_tag:
      return tags_.clear_if(is_named);
    case set_tags:
      tags_.clear_if([&](Tag tag) { return !is_named(tag); });
      [[fallthrough]];
    case set_tag:
      for (const Tag tag : message.tags) tags_.set(tag, tick_.start);
  }
}

void MusicPlayer::request(TrackId track, const MusicChange& change) noexcept {
  const bool repeats = request_ && request_->track == track;
  const std::int64_t since =
      repeats ? std::min(request_->change.at_frame, tick_.start) : tick_.start;
  request_ = {track, change};
  request_->change.at_frame = std::clamp(change.at_frame, since, kNever);
}

void MusicPlayer::note_end(const Notice& notice) noexcept {
  if (notice.voice == stopped_.voice) stopped_ = {};
  const Deck* const leader = decks_.leader();
  if (leader == nullptr || leader->voice != notice.voice) return;
  if (notice.outcome == Outcome::finished) return end_leader(notice.frame);
  retry_at_ = notice.frame + frames_in(kRetryTime, mixer_);
  decks_.drop_leader();
  end_leader(notice.frame);
}

void MusicPlayer::end_leader(std::int64_t frame) noexcept {
  if (const Deck* const leader = decks_.leader()) {
    // The tags began it, to play once, and the game has asked for it since.
    if (!follows_tags_ && !request_) request_ = {leader->track, {.fade = Seconds{}}};
    if (request_) request_->change.at_frame = std::max(request_->change.at_frame, frame);
    decks_.drop_leader();
  }
  retry_at_ = std::max(retry_at_, frame);
  silent_until_ = frame + draw_silence();
  must_reconsider_ = true;
}

std::int64_t MusicPlayer::draw_silence() noexcept {
  const auto spread =
      static_cast<std::uint64_t>(table_->longest_silence - table_->shortest_silence);
  return table_->shortest_silence + static_cast<std::int64_t>(random_() % (spread + 1));
}

void MusicPlayer::reconsider() noexcept {
  const Track* const best = tags_.choose(*table_);
  const Fit best_fit = best != nullptr ? tags_.fit(*best) : Fit{};
  MusicChange change = tags_change_;
  Deck* const leader = decks_.leader();
  if (leader == nullptr) {
    change.at_frame =
        std::max({change.at_frame, retry_at_, best_fit.urgent > 0 ? 0 : silent_until_});
    request_.reset();
    if (best != nullptr) request(best->id, change);
    return;
  }

  const Track* const playing = table_->find(leader->track);
  const Fit fit = playing != nullptr ? tags_.fit(*playing) : Fit{};
  // What suits a track whose bank has gone is not known, so it gets the benefit of the doubt.
  const bool is_unwanted =
      playing != nullptr ? fit.shared == 0 || !leader->plays(*playing) : tags_.empty();
  // A loop has no end to wait for.
  if (best_fit.urgent > fit.urgent || (leader->loops && (fit < best_fit || is_unwanted))) {
    return request(best != nullptr ? best->id : TrackId{}, change);
  }
  request_.reset();
  if (leader->loops && playing != nullptr && !playing->chosen.loops) release(*leader);
}

bool MusicPlayer::is_held(const Deck& deck) const noexcept {
  return deck.playhead.is_paused() || table_->pauses.holds(deck.bus, mixer_);
}

/// Lets a loop that the game began run out, so that the tracks take turns again.
void MusicPlayer::release(Deck& leader) noexcept {
  mixer_.release(leader.voice);
  Course course = leader.playhead.course();
  course.loop_end = course.loop_start;
  leader.playhead.set_course(course);
  leader.loops = false;
  // It follows no piece of the table any more.
  leader.sound = {};
}

std::int64_t MusicPlayer::due() noexcept {
  const MusicChange& change = request_->change;
  const Deck* const leader = decks_.leader();
  const MusicSync sync = change.sync.value_or(table_->sync);
  if (change.at_frame >= tick_.end) return change.at_frame;
  const std::int64_t from = std::max(change.at_frame, tick_.start);
  if (leader == nullptr || sync == MusicSync::now || leader->beats.period == 0) return from;
  if (is_held(*leader)) return kNever;
  // So that no beat is lost between two ticks.
  const std::int64_t look_from = std::max(change.at_frame, tick_.start - kBeatSlack);
  return std::max(from, next_boundary(leader->beats, sync, leader->playhead, look_from));
}

void MusicPlayer::carry_out_if_due() noexcept {
  if (!request_) return;
  const Track* const track = table_->find(request_->track);
  const auto piece = follows_tags_ ? &Track::chosen : &Track::looped;
  Deck* const leader = decks_.leader();
  if (leader != nullptr && track != nullptr && leader->plays(*track)) {
    // It may suit the tags in another way under this name.
    must_reconsider_ |= std::exchange(leader->track, track->id) != track->id;
    return request_.reset();
  }
  // Its bank has gone since.
  if (request_->track && (track == nullptr || !(track->*piece).sound)) return request_.reset();
  const std::int64_t frame = due();
  if (frame >= tick_.end) return;

  const std::optional<Seconds> asked = std::exchange(request_, {})->change.fade;
  const std::int64_t usual =
      is_dying_away() ? table_->fade : std::min(table_->fade, decks_.left_on(frame));
  const std::int64_t fade = asked ? frames_in(*asked, mixer_) : usual;
  mixer_.stop(stopped_.voice, duration_of(fade, mixer_));
  if (track == nullptr) return decks_.fade_out(frame, fade);
  *track->last_start = frame;
  decks_.fade_to(*track, track->*piece, frame, fade);
  must_reconsider_ = true;
  if (decks_.leader() == nullptr) retry_at_ = frame + frames_in(kRetryTime, mixer_);
}

void MusicPlayer::end_tick() noexcept {
  must_reconsider_ |= tags_.update(*table_, tick_.start);
  const auto act = [this] {
    if (std::exchange(must_reconsider_, false) && follows_tags_) reconsider();
    carry_out_if_due();
  };
  act();
  const Deck* leader = decks_.leader();
  if (leader != nullptr && leader->playhead.end() < tick_.end && !is_held(*leader)) {
    end_leader(leader->playhead.end());
    act();
  }
  if (decks_.leader() == nullptr && silent_until_ >= tick_.end &&
      (is_dying_away() || table_->pauses.holds(Bus::music, mixer_))) {
    silent_until_ += tick_.frames();
    must_reconsider_ = true;
  }
  decks_.end_tick(table_->pauses);
  leader = decks_.leader();
  track_.store(leader != nullptr ? leader->track : TrackId{}, std::memory_order_relaxed);
  voice_.store(leader != nullptr ? leader->voice : Voice{}, std::memory_order_relaxed);
}

}  // namespace throng::events
