#include "events/dialogue/dialogue_player.hpp"

#include <algorithm>
#include <functional>

namespace throng::events {

DialoguePlayer::DialoguePlayer(Mixer& mixer) : mixer_(mixer), speaker_(mixer, notices_) {
  queue_.reserve(kMaxWaitingDialogues + 1);
}

void DialoguePlayer::begin_tick(const DialogueTable& table, std::int64_t frame) noexcept {
  table_ = &table;
  tick_ = {frame, frame + mixer_.config().tick_frames};
  speaker_.begin_tick(table, tick_);
}

void DialoguePlayer::take(const DialogueMessage& message) noexcept {
  using enum DialogueMessage::Kind;
  if (message.kind == say) return enqueue(message.dialogue, message.options);
  if (message.kind == pause || message.kind == resume) {
    return speaker_.set_paused(message.kind == pause);
  }
  if (message.kind == stop_all) {
    speaker_.stop(DialogueEnd::stopped, speaker_.now());
    for (const Turn& turn : queue_) drop(turn, DialogueEnd::stopped);
    return queue_.clear();
  }
  // So that these act on a dialogue which was said just before them.
  if (!queue_.empty()) run();
  if (message.kind == advance) speaker_.advance();
  if (message.kind == skip) speaker_.skip();
  if (message.kind == stop) speaker_.stop(DialogueEnd::stopped, speaker_.now());
}

void DialoguePlayer::enqueue(DialogueId dialogue, const SayOptions& options) noexcept {
  Turn turn{dialogue, options.emitter, 0, std::clamp(options.at_frame, tick_.start, kNever), 0};
  const Script* const script = script_of(turn);
  if (script == nullptr) return drop(turn, DialogueEnd::unknown);
  turn.priority = kPriorityRange.clamp(options.priority.value_or(script->priority));
  const std::int64_t expiry = options.expiry ? frames_in(*options.expiry, mixer_) : script->expiry;
  turn.deadline = std::min(turn.from + expiry, kNever);

  const auto twin = std::ranges::find_if(queue_, [&](const Turn& other) {
    return other.dialogue == dialogue && other.emitter == turn.emitter;
  });
  if (twin != queue_.end()) {
    twin->from = turn.from = std::min(twin->from, turn.from);
    twin->deadline = turn.deadline = std::max(twin->deadline, turn.deadline);
    if (turn.priority <= twin->priority) return;
    queue_.erase(twin);
  }
  queue_.insert(std::ranges::upper_bound(queue_, turn.priority, std::greater{}, &Turn::priority),
                turn);
  if (std::ssize(queue_) <= kMaxWaitingDialogues) return;
  drop(queue_.back(), DialogueEnd::crowded_out);
  queue_.pop_back();
}

void DialoguePlayer::drop(const Turn& turn, DialogueEnd why) noexcept {
  notices_.post(
      {DialogueNotice::Kind::dialogue_ended, why, speaker_.now(), turn.dialogue, turn.emitter});
}

bool DialoguePlayer::is_held(const Turn& turn) const noexcept {
  const Script* const script = script_of(turn);
  return script != nullptr && speaker_.holds(table_->line(*script, 0).piece.bus);
}

void DialoguePlayer::start(const Turn& turn, std::int64_t frame) noexcept {
  const Script* const script = script_of(turn);
  if (script == nullptr) return drop(turn, DialogueEnd::unknown);
  if (turn.deadline < frame) return drop(turn, DialogueEnd::expired);
  speaker_.stop(DialogueEnd::interrupted, frame);
  speaker_.start(turn.dialogue, *script, turn.emitter, turn.priority, frame);
}

void DialoguePlayer::run() noexcept {
  for (;;) {
    const auto next = std::ranges::find_if(
        queue_, [&](const Turn& turn) { return turn.from < tick_.end && !is_held(turn); });
    const bool may_start =
        next != queue_.end() && (!speaker_.dialogue() || speaker_.yields_to(next->priority));
    const std::int64_t turn_frame = may_start ? std::max(next->from, speaker_.now()) : kNever;
    const std::int64_t step_frame = speaker_.next_step();
    if (std::min(turn_frame, step_frame) >= tick_.end) return;
    if (step_frame < turn_frame) {
      speaker_.step();
    } else {
      const Turn turn = *next;
      queue_.erase(next);
      start(turn, turn_frame);
    }
  }
}

void DialoguePlayer::end_tick() noexcept {
  run();
  speaker_.end_tick();
  for (auto turn = queue_.begin(); turn != queue_.end();) {
    // Nothing goes stale while the game is paused.
    if (turn->from < tick_.end && is_held(*turn)) turn->deadline += tick_.frames();
    const bool is_stale = turn->deadline < tick_.end;
    if (is_stale) drop(*turn, DialogueEnd::expired);
    turn = is_stale ? queue_.erase(turn) : turn + 1;
  }
  current_.store(speaker_.dialogue(), std::memory_order_relaxed);
  is_waiting_.store(speaker_.is_waiting(), std::memory_order_relaxed);
}

}  // namespace throng::events
