#include "core/admission.hpp"

#include <algorithm>
#include <functional>

namespace throng::core {
namespace {

/// From -1 to 1. A function of the seed and the count alone (SplitMix64), so no other draw or
/// verdict can shift it.
float draw(std::uint64_t seed, std::uint64_t count) noexcept {
  const auto scramble = [](std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58'476D'1CE4'E5B9;
    bits = (bits ^ bits >> 27) * 0x94D0'49BB'1331'11EB;
    return bits ^ bits >> 31;
  };
  constexpr std::uint64_t kGoldenGamma = 0x9E37'79B9'7F4A'7C15;
  return static_cast<float>(scramble(scramble(seed) + count * kGoldenGamma) >> 40) * 0x1p-23f - 1;
}

Ending lost_to(const Limit& limit, Outcome outcome, std::int64_t frame, Voice by = {}) noexcept {
  return {.frame = frame,
          .by = by,
          .bus = limit.bus,
          .outcome = outcome,
          .reason = limit.reason,
          .rule = limit.rule};
}

}  // namespace

Admission::Admission(const VoiceParts& parts, Lifecycle& lifecycle)
    : VoiceParts(parts),
      lifecycle_(lifecycle),
      cooldowns_(dimensions),
      scheduled_(dimensions.slots, make_heap_places(dimensions.slots)),
      endings_(with_room_for<Event>(dimensions.slots)),
      bench_(dimensions.slots),
      review_ticks_(dimensions.ticks_in(kBenchReviewPeriod)) {}

void Admission::receive(std::uint32_t slot) noexcept {
  const PlayRequest& request = slots.request(slot);
  reporter.count_play();
  const float spread = 1 + request.sound->pitch_spread * draw(dimensions.seed, ++received_);
  voices[slot].reset(slots.voice_in(slot), request, spread);
  if (!scheduled_.empty()) scheduled_.erase(slot);
  if (request.at_frame > now) {
    scheduled_.push({request.at_frame, received_, slot});
  } else {
    admit(slot, now);
  }
}

void Admission::admit(std::uint32_t slot, std::int64_t frame) noexcept {
  VoiceRecord& voice = voices[slot];
  SoundData& sound = *voice.sound;
  const PlayRequest& request = slots.request(slot);
  if (request.emitter_is_gone) {
    // At full volume and from nowhere would be worse than not at all.
    lifecycle_.end(
        slot, {.frame = frame, .outcome = Outcome::refused, .reason = Reason::emitter_removed});
    return;
  }
  space.enter(slot, request);
  const Cooldowns::Play play{frame, request.emitter, space.spot(slot)};
  if (cooldowns_.refuses(sound, play)) {
    lifecycle_.end(slot, {.frame = frame, .outcome = Outcome::refused, .reason = Reason::cooldown});
    return;
  }
  if (!StreamVoices::can_open(sound)) {
    lifecycle_.end(slot, {.frame = frame,
                          .outcome = Outcome::refused,
                          .reason = Reason::stream_limit,
                          .rule = WhenFull::refuse});
    return;
  }
  voice.serial = ++judged_;
  voice.held = lifecycle_.should_hold(voice);
  const Seating::Verdict verdict = seating.judge(slot);
  if (verdict.refused_by != nullptr) {
    lifecycle_.end(slot, lost_to(*verdict.refused_by, Outcome::refused, frame));
    return;
  }
  cooldowns_.start(sound, play);
  voice.stage = Stage::living;
  evict(verdict, voices.handle(slot), frame);
  lifecycle_.begin(slot, frame);
  seat(slot, verdict.benched);
}

void Admission::evict(const Seating::Verdict& verdict, Voice by, std::int64_t frame) noexcept {
  for (const Seating::Eviction& eviction : verdict.evictions) {
    if (eviction.spared) {
      seating.leave_soft_seats(eviction.slot);
      set_benched(eviction.slot, true);
    } else {
      lifecycle_.end(eviction.slot, lost_to(*eviction.limit, Outcome::stolen, frame, by));
    }
  }
}

void Admission::seat(std::uint32_t slot, bool benched) noexcept {
  set_benched(slot, benched);
  seating.seat(slot);
}

void Admission::set_benched(std::uint32_t slot, bool benched) noexcept {
  if (std::exchange(voices[slot].benched, benched) == benched) return;
  voices.stir(slot);
  if (!benched) return;
  lifecycle_.silence(slot);
  bench_.add(slot);
}

void Admission::admit_due() noexcept {
  review_bench();
  const std::int64_t tick_end = now + dimensions.tick_frames;
  if (scheduled_.empty() || scheduled_.top().frame >= tick_end) return;

  endings_.clear();
  for (const Track& track : voices.tracks()) {
    // A voice that has been stirred may have an `advance` that is out of date.
    if (track.position + track.advance >= track.end || voices.is_restless(track.slot))
      foresee_end(track.slot);
  }
  while (!scheduled_.empty() && scheduled_.top().frame < tick_end) {
    const Event play = scheduled_.top();
    scheduled_.erase(play.slot);
    if (voices[play.slot].stage != Stage::pending) continue;
    retire_ended_by(play.frame);
    admit(play.slot, play.frame);
    foresee_end(play.slot);
  }
}

// A play that is scheduled for just after another voice's last frame must find that seat free,
// even within one tick.
void Admission::foresee_end(std::uint32_t slot) noexcept {
  const VoiceRecord& voice = voices[slot];
  const Track* const track = voices.track_of(voice);
  if (track == nullptr || voice.pitch.moving() || voice.looping) return;
  const int frames = dimensions.tick_frames - voice.delay;
  const int left = voice.steady_motion().frames_within(track->end - track->position, frames);
  if (left == frames) return;
  endings_.push_back({now + voice.delay + left, voice.serial, slot});
  std::push_heap(endings_.begin(), endings_.end(), std::greater{});
}

void Admission::retire_ended_by(std::int64_t frame) noexcept {
  while (!endings_.empty() && endings_.front().frame <= frame) {
    const std::uint32_t slot = endings_.front().slot;
    std::pop_heap(endings_.begin(), endings_.end(), std::greater{});
    endings_.pop_back();
    if (voices[slot].stage != Stage::living) continue;
    voices[slot].stage = Stage::finishing;
    seating.retire(slot);
  }
}

void Admission::review_bench() noexcept {
  if (!seating.take_call_for_review() && ticks_to_review_-- > 0) return;
  ticks_to_review_ = review_ticks_ - 1;
  seating.let_time_pass();
  bench_.keep_if([this](std::uint32_t slot) {
    const VoiceRecord& voice = voices[slot];
    if (voice.stage != Stage::living || !voice.benched) return false;
    if (voice.held) return true;
    const Seating::Verdict verdict = seating.judge(slot);
    if (verdict.refused_by != nullptr || verdict.benched) return true;
    evict(verdict, voices.handle(slot), now);
    seat(slot, false);
    return false;
  });
}

void Admission::judge_everyone() noexcept {
  seating.clear_buses();
  std::vector<Event>& by_age = endings_;
  by_age.clear();
  for (const Claim& claim : seating.everyone())
    by_age.push_back({0, voices[claim.slot].serial, claim.slot});
  std::sort(by_age.begin(), by_age.end());

  for (const Event& entry : by_age) {
    if (voices[entry.slot].stage != Stage::living) continue;
    seating.leave_all_seats(entry.slot);
    const Seating::Verdict verdict = seating.judge(entry.slot);
    if (verdict.refused_by != nullptr) {
      lifecycle_.end(entry.slot, lost_to(*verdict.refused_by, Outcome::stolen, now));
      continue;
    }
    evict(verdict, {}, now);
    seat(entry.slot, verdict.benched);
  }
}

}  // namespace throng::core
