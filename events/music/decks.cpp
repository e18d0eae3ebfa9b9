#include "events/music/decks.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace throng::events {
namespace {

float to_volume_db(double power) noexcept {
  return power > 0 ? static_cast<float>(10 * std::log10(power)) : kVolumeDbRange.min;
}

}  // namespace

void Decks::begin_tick(const MusicTable& table, Tick tick) noexcept {
  tick_ = tick;
  newcomer_ = nullptr;
  for (Deck& deck : decks_) {
    if (!deck.voice) continue;
    // The game may have stopped it, through its bus.
    if (&deck != leader_ && !mixer_.is_playing(deck.voice)) {
      deck = {};
      continue;
    }
    if (const Track* const track = table.find(deck.track)) {
      for (const Piece* piece : {&track->looped, &track->chosen}) {
        if (piece->sound != deck.sound) continue;
        deck.playhead.set_course(piece->course);
        deck.version = track->version;
        deck.bus = piece->bus;
        deck.beats = track->beats;
      }
    }
    deck.playhead.follow(mixer_.info(deck.voice), tick);
  }
}

std::int64_t Decks::left_on(std::int64_t frame) const noexcept {
  if (leader_ != nullptr) return std::max<std::int64_t>(leader_->playhead.end() - frame, 0);
  const auto is_heard = [&](const Deck& deck) { return power(deck, frame) > 0; };
  return std::ranges::any_of(decks_, is_heard) ? fade_end_ - frame : 0;
}

void Decks::drop_leader() noexcept {
  *leader_ = {};
  leader_ = nullptr;
}

double Decks::power(const Deck& deck, std::int64_t frame) const noexcept {
  if (!deck.voice) return 0;
  const double goal = &deck == leader_ ? 1 : 0;
  if (frame >= fade_end_) return goal;
  if (frame <= fade_start_) return deck.initial_power;
  const double progress =
      static_cast<double>(frame - fade_start_) / static_cast<double>(fade_end_ - fade_start_);
  // Eased, as the mixer's fades are, or the amplitude would set out with an infinite slope.
  return std::lerp(deck.initial_power, goal, progress * progress * (3 - 2 * progress));
}

void Decks::restart_fade(std::int64_t frame, std::int64_t fade) noexcept {
  for (Deck& deck : decks_) {
    deck.initial_power = power(deck, frame);
    if (deck.initial_power == 0) mixer_.stop(std::exchange(deck, {}).voice);
  }
  fade_start_ = frame;
  fade_end_ = frame + fade;
  is_fading_ = true;
}

/// With every deck in use, the faintest goes, and the loudest makes up for it.
Deck& Decks::make_room() noexcept {
  Deck& faintest = *std::ranges::min_element(decks_, {}, &Deck::initial_power);
  mixer_.stop(faintest.voice);
  const double share = std::exchange(faintest.initial_power, 0);
  std::ranges::max_element(decks_, {}, &Deck::initial_power)->initial_power += share;
  return faintest;
}

void Decks::fade_to(const Track& track, const Piece& piece, std::int64_t frame,
                    std::int64_t fade) noexcept {
  restart_fade(frame, fade);
  const auto fading =
      std::ranges::find_if(decks_, [&](const Deck& deck) { return deck.plays(track); });
  if (fading != decks_.end()) {
    leader_ = &*fading;
    leader_->track = track.id;
    return;
  }
  leader_ = newcomer_ = &make_room();
  const Voice voice = mixer_.play(
      piece.sound,
      {.volume_db = fade > 0 ? kVolumeDbRange.min : 0, .at_frame = frame, .origin = piece.origin});
  *leader_ = {.voice = voice,
              .track = track.id,
              .music = track.music,
              .version = track.version,
              .sound = piece.sound,
              .loops = piece.loops,
              .bus = piece.bus,
              .beats = track.beats,
              .playhead = {piece.course, frame, mixer_.config().sample_rate}};
  if (!voice) drop_leader();
}

void Decks::fade_out(std::int64_t frame, std::int64_t fade) noexcept {
  if (leader_ == nullptr && frame + fade >= fade_end_) return;
  restart_fade(frame, fade);
  leader_ = nullptr;
}

void Decks::end_tick(const BusPauses& pauses) noexcept {
  const auto is_held = [&](const Deck& deck) {
    return !deck.voice || pauses.holds(deck.bus, mixer_);
  };
  if (fade_end_ > tick_.end && std::ranges::all_of(decks_, is_held)) {
    fade_start_ += tick_.frames();
    fade_end_ += tick_.frames();
  } else if (is_fading_) {
    is_fading_ = fade_end_ > tick_.end;
    for (Deck& deck : decks_) {
      if (!deck.voice) continue;
      const std::int64_t from = &deck == newcomer_ ? fade_start_ : tick_.start;
      const Seconds step = duration_of(std::min(tick_.end, fade_end_) - from, mixer_);
      if (is_fading_ || &deck == leader_) {
        mixer_.set_volume_db(deck.voice, to_volume_db(power(deck, tick_.end)), step);
      } else {
        mixer_.stop(deck.voice, step);
        deck = {};
      }
    }
  }
  for (std::size_t i = 0; i < kDecks; ++i) {
    if (voices_[i].load() != decks_[i].voice) voices_[i].store(decks_[i].voice);
  }
}

void Decks::stop_voices() const noexcept {
  for (const auto& voice : voices_) mixer_.stop(voice.load());
}

}  // namespace throng::events
