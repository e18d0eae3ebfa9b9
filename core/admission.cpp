#include "core/admission.hpp"

#include <algorithm>
#include <bit>
#include <functional>

namespace throng::core {

Ending Admission::lost_to(const Limit& limit, Outcome outcome, std::int64_t frame,
                          Voice by) noexcept {
  return {.frame = frame,
          .by = by,
          .bus = limit.bus,
          .outcome = outcome,
          .reason = limit.reason,
          .rule = limit.rule};
}

Admission::Admission(const VoiceParts& parts, Lifecycle& lifecycle)
    : VoiceParts(parts),
      lifecycle_(lifecycle),
      cooldowns_(dimensions),
      scheduled_(dimensions.slots, make_heap_places(dimensions.slots)),
      endings_(with_room_for<Event>(dimensions.slots)),
      bench_(dimensions.slots),
      review_ticks_(dimensions.ticks_in(kBenchReviewPeriod)) {}

void Admission::receive(std::uint32_t slot) noexcept {
  using enum Chance::Purpose;
  const PlayRequest& request = slots.request(slot);
  const SoundEdition& edition = *request.edition;
  reporter.note_play(slot, now);
  const Chance chance(dimensions.seed, ++received_);
  VoiceRecord::Spread whole{1 + edition.pitch_spread * chance.spread(pitch), 1};
  if (edition.volume_spread_db != 0) {
    whole.gain = volume_to_gain(edition.volume_spread_db * chance.spread(volume));
  }

  std::uint32_t own = slot;
  for (LayerSet left = request.layers; left != 0; left &= left - 1) {
    const auto layer = static_cast<std::size_t>(std::countr_zero(left));
    const SoundData& take = edition.layers[layer].variations.front();
    VoiceRecord::Spread spread = whole;
    if (take.pitch_spread != 0) spread.pitch *= 1 + take.pitch_spread * chance.spread(pitch, layer);
    if (take.volume_spread_db != 0) {
      spread.gain *= volume_to_gain(take.volume_spread_db * chance.spread(volume, layer));
    }
    VoiceRecord& voice = voices[own];
    voice.reset(slots.voice_in(own), request, take, spread);
    if (!scheduled_.empty()) scheduled_.erase(own);
    voice.leader = slot;
    voice.next_layer = own = slots.next_layer(own);
  }
  if (request.at_frame > now) {
    scheduled_.push({request.at_frame, received_, slot});
  } else {
    admit({now, received_, slot});
  }
}

// As late as this, so that a refused play cannot come between two that are alike.
void Admission::choose_variations(std::uint32_t leader, const Chance& chance) noexcept {
  voices.for_each_layer(leader, [&](std::uint32_t slot) {
    const SoundData& first = *voices[slot].sound;
    const SoundEdition::Layer& layer = first.edition->layers[first.layer];
    if (layer.variations.size() == 1) return;
    const SoundData& take = layer.variations[chance.variation(
        first.layer, layer.variations.size(), first.edition->last_played(first.layer))];
    voices.change_sound(slot, take, voices[slot].looping || !first.loops());
    // The first variation may have been too short for it.
    if (const std::uint32_t mark = slots.request(leader).from_mark; mark != 0) {
      voices[slot].rest_at(mark);
    }
    if (slot == leader) slots.follow(slot, take);
  });
}

/// True for a scheduled loop whose emitter has gone meanwhile. It would only fade out.
bool Admission::is_late_orphan(std::uint32_t leader, const Cooldowns::Play& play) noexcept {
  if (!play.emitter || slots.request(leader).at_frame < std::max<std::int64_t>(play.frame, 1))
    return false;
  bool all_loop = true;
  voices.for_each_layer(leader, [&](std::uint32_t slot) { all_loop &= voices[slot].looping; });
  return all_loop &&
         play.spot->emitter->farewell.load(std::memory_order_relaxed) != EmitterCell::kInUse;
}

std::optional<Ending> Admission::objection_to(std::uint32_t leader,
                                              const Cooldowns::Play& play) noexcept {
  const auto refusal = [&](Reason reason, WhenFull rule = WhenFull::quietest) {
    return Ending{.frame = play.frame, .outcome = Outcome::refused, .reason = reason, .rule = rule};
  };
  // At full volume and from nowhere would be worse than not at all.
  if (slots.request(leader).emitter_is_gone || is_late_orphan(leader, play))
    return refusal(Reason::emitter_removed);
  const SoundData& sound = *voices[leader].sound;
  if (cooldowns_.refuses(*sound.edition->rules, play)) return refusal(Reason::cooldown);
  if (!StreamVoices::can_open(sound)) return refusal(Reason::stream_limit, WhenFull::refuse);
  return std::nullopt;
}

void Admission::admit(const Event& event) noexcept {
  const std::int64_t frame = event.frame;
  const std::uint32_t leader = event.slot;
  const PlayRequest& request = slots.request(leader);
  if (replacements_ != 0 && !sounds.is_newest(*request.edition)) move_to_newest_edition(leader);
  SoundEdition& edition = *request.edition;
  if (edition.takes.size() > edition.layers.size()) {
    choose_variations(leader, {dimensions.seed, event.order});
  }
  voices.for_each_layer(leader, [&](std::uint32_t slot) {
    space.enter(slot, request);
    steering.enter(slot);
    voices[slot].serial = ++judged_;
    voices[slot].held = lifecycle_.should_hold(voices[slot]);
  });
  const Cooldowns::Play play{frame, request.emitter, space.spot(leader)};
  if (const std::optional<Ending> ending = objection_to(leader, play)) {
    return lifecycle_.end_play(leader, *ending);
  }
  const Seating::Verdict verdict = seating.judge(leader);
  if (verdict.refused_by != nullptr) {
    return lifecycle_.end_play(leader, lost_to(*verdict.refused_by, Outcome::refused, frame));
  }
  cooldowns_.start(*edition.rules, play);
  voices[leader].stage = Stage::living;
  evict(verdict, voices.handle(leader), frame);
  const bool benched = verdict.benched;
  voices.for_each_layer(leader, [&](std::uint32_t slot) {
    if (slot != leader && !seat_layer(slot, frame)) return;
    const SoundData& take = *voices[slot].sound;
    edition.last_played(take.layer) = take.variation;
    lifecycle_.begin(slot, frame);
    if (slot == leader) {
      seat(slot, benched);
    } else {
      if (benched) lifecycle_.silence(slot);
      // Only now has it a track, which will tell when the claims are out of date.
      seating.reweigh(slot);
    }
  });
}

/// A further layer for which a table has no room is left out.
bool Admission::seat_layer(std::uint32_t slot, std::int64_t frame) noexcept {
  VoiceRecord& voice = voices[slot];
  const bool benched = std::exchange(voice.benched, false);
  const Seating::Verdict verdict = seating.judge(slot);
  if (verdict.refused_by != nullptr || !(voice.streams() || StreamVoices::can_open(*voice.sound))) {
    lifecycle_.end_layer(slot, {.frame = frame});
    return false;
  }
  voice.stage = std::max(voice.stage, Stage::living);
  voice.benched = benched;
  evict(verdict, voices.handle(voice.leader), frame);
  seating.seat(slot);
  return true;
}

void Admission::evict(const Seating::Verdict& verdict, Voice by, std::int64_t frame) noexcept {
  for (const Seating::Eviction& eviction : verdict.evictions) {
    if (eviction.spared) {
      seating.leave_soft_seats(eviction.slot);
      set_benched(eviction.slot, true);
    } else if (voices[eviction.slot].stage != Stage::free) {
      lifecycle_.end_play(eviction.slot, lost_to(*eviction.limit, Outcome::stolen, frame, by));
    }
  }
}

void Admission::seat(std::uint32_t slot, bool benched) noexcept {
  set_benched(slot, benched);
  seating.seat(slot);
}

void Admission::set_benched(std::uint32_t leader, bool benched) noexcept {
  if (voices[leader].benched == benched) return;
  voices.for_each_layer(leader, [&](std::uint32_t slot) {
    voices[slot].benched = benched;
    voices.stir(slot);
    if (benched) lifecycle_.silence(slot);
  });
  if (benched) bench_.add(leader);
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
    admit(play);
    foresee_end(play.slot);
  }
}

// A play that is scheduled for just after another voice's last frame must find that seat free,
// even within one tick.
void Admission::foresee_end(std::uint32_t slot) noexcept {
  const VoiceRecord& voice = voices[slot];
  const Track* const track = voices.track_of(voice);
  if (track == nullptr || voice.pitch.moving() || voice.looping) return;
  if (voice.leader != slot || voice.next_layer != kNoSlot) return;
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

}  // namespace throng::core
