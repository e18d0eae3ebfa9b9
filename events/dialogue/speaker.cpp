#include "events/dialogue/speaker.hpp"

#include <algorithm>

namespace throng::events {

using Kind = DialogueNotice::Kind;

void Speaker::begin_tick(const DialogueTable& table, Tick tick) noexcept {
  table_ = &table;
  tick_ = tick;
  if (phase_ == Phase::idle) return;
  // A voice that ends by itself has been through `note_end`, so the game has stopped this one.
  if (mixer_.stop_count(bus_) != bus_stops_ || (is_sounding_ && !mixer_.is_playing(voice_))) {
    // It keeps the fade that the game gave it.
    is_sounding_ &= mixer_.is_playing(voice_);
    return stop(DialogueEnd::stopped, now());
  }
  const Script* const script = table.find(dialogue_);
  if (script == nullptr) advance();
  if (!is_sounding_) return;
  if (script != nullptr) find_place(*script);
  if (script != nullptr && begun_ > 0 && begun_ <= script->lines.size()) {
    const Piece& piece = table.line(*script, begun_ - 1).piece;
    if (piece.sound == line_.piece.sound) playhead_.set_course(piece.course);
  }
  playhead_.follow(mixer_.info(voice_), tick);
}

/// A reload may have moved the last line. If it has removed it, the one in its place is next.
void Speaker::find_place(const Script& script) noexcept {
  const std::size_t count = script.lines.size();
  const auto is_it = [&](std::size_t index) {
    return index < count && table_->line(script, index).id == line_.id;
  };
  if (line_.id == 0 || is_it(begun_ - 1)) return;
  std::size_t index = 0;
  while (index < count && !is_it(index)) ++index;
  begun_ = index < count ? index + 1 : begun_ - 1;
  if (index == count) line_.id = 0;
}

void Speaker::end_tick() noexcept {
  if (phase_ == Phase::idle || !holds(bus_)) return;
  until_ += tick_.frames();
  until_if_unheard_ += tick_.frames();
}

void Speaker::note_end(const Notice& notice) noexcept {
  if (!is_sounding_ || notice.voice != voice_.load()) return;
  is_sounding_ = false;
  if (notice.reason == Reason::requested || notice.reason == Reason::emitter_removed) {
    return stop(DialogueEnd::stopped, notice.frame);
  }
  until_ = std::max(until_, notice.frame);
  // The subtitle gets its time, even if a limit or the disk has denied it its sound.
  if (notice.outcome != Outcome::finished) until_ = std::max(until_, until_if_unheard_);
}

bool Speaker::holds(Bus bus) const noexcept {
  return is_paused_ || table_->pauses.holds(bus, mixer_);
}

std::int64_t Speaker::now() const noexcept { return std::max(tick_.start, latest_); }

void Speaker::start(DialogueId id, const Script& script, Emitter emitter, int priority,
                    std::int64_t frame) noexcept {
  dialogue_ = id;
  emitter_ = emitter;
  priority_ = priority;
  is_interruptible_ = script.is_interruptible;
  waits_for_game_ = script.waits_for_game;
  begun_ = 0;
  line_ = {};
  phase_ = Phase::resting;
  begin_line(frame);
}

std::int64_t Speaker::next_step() const noexcept {
  if (phase_ == Phase::idle || phase_ == Phase::waiting || holds(bus_)) return kNever;
  // The voice's notice would come too late for a line that follows without a pause.
  return is_sounding_ ? std::max(until_, playhead_.end()) : until_;
}

void Speaker::step() noexcept {
  const std::int64_t frame = next_step();
  is_sounding_ = false;
  if (phase_ == Phase::resting) return begin_line(std::max(frame, now()));
  if (!waits_for_game_) return end_line(DialogueEnd::finished, frame);
  phase_ = Phase::waiting;
  latest_ = std::max(latest_, frame);
}

void Speaker::begin_line(std::int64_t frame) noexcept {
  const Script* const script = table_->find(dialogue_);
  if (script == nullptr) return stop(DialogueEnd::unknown, frame);
  find_place(*script);
  if (begun_ >= script->lines.size()) return stop(DialogueEnd::finished, frame);
  const Line& line = table_->line(*script, begun_);
  bus_ = line.piece.bus;
  bus_stops_ = mixer_.stop_count(bus_);
  until_ = frame;
  if (holds(bus_)) return;

  ++begun_;
  line_ = line;
  phase_ = Phase::speaking;
  const Voice voice = mixer_.play(
      line.piece.sound, {.emitter = emitter_, .at_frame = frame, .origin = line.piece.origin});
  voice_ = voice;
  is_sounding_ = static_cast<bool>(voice);
  playhead_ = {line.piece.course, frame, mixer_.config().sample_rate};
  until_if_unheard_ = frame + line.unheard;
  until_ = voice ? frame + line.least : until_if_unheard_;
  notify(Kind::line_started, DialogueEnd::finished, frame);
}

void Speaker::end_line(DialogueEnd why, std::int64_t frame) noexcept {
  if (is_sounding_) mixer_.stop(voice_);
  is_sounding_ = false;
  notify(Kind::line_ended, why, frame);
  phase_ = Phase::resting;
  until_ = latest_ + line_.pause_after;
}

void Speaker::advance() noexcept {
  if (phase_ == Phase::waiting) end_line(DialogueEnd::finished, now());
}

void Speaker::skip() noexcept {
  advance();
  if (phase_ == Phase::speaking) end_line(DialogueEnd::skipped, now());
  until_ = now();
}

void Speaker::set_paused(bool is_paused) noexcept {
  if (is_paused == is_paused_) return;
  is_paused_ = is_paused;
  is_paused ? mixer_.pause(voice_) : mixer_.resume(voice_);
}

void Speaker::stop(DialogueEnd why, std::int64_t frame) noexcept {
  if (phase_ == Phase::idle) return;
  if (phase_ != Phase::resting) end_line(why, frame);
  notify(Kind::dialogue_ended, why, frame);
  phase_ = Phase::idle;
  dialogue_ = {};
  line_ = {};
}

void Speaker::notify(Kind kind, DialogueEnd why, std::int64_t frame) noexcept {
  latest_ = std::max(latest_, frame);
  if (kind == Kind::dialogue_ended) return notices_.post({kind, why, latest_, dialogue_, emitter_});
  notices_.post({kind, why, latest_, dialogue_, emitter_, voice_, line_.subtitle});
}

}  // namespace throng::events
