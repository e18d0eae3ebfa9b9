// Judges voices that are already in: benched ones, and those whose buses or sounds have changed.

#include "core/admission.hpp"

#include <algorithm>
#include <array>
#include <bitset>

namespace throng::core {

namespace {

/// For each layer of a play, by its number in the old edition, what takes its place. Null if
/// nothing.
using Heirs = std::array<const SoundData*, kMaxLayers>;

const SoundData* take_in_place_of(const SoundData& old, const SoundEdition::Layer& layer) noexcept {
  return &layer.variations[old.variation % layer.variations.size()];
}

/// Null if the layer lacks the old take's clip.
const SoundData* take_with_clip_of(const SoundData& old,
                                   const SoundEdition::Layer& layer) noexcept {
  if (const SoundData* take = take_in_place_of(old, layer); take->clip == old.clip) return take;
  const auto found = std::ranges::find(layer.variations, old.clip, &SoundData::clip);
  return found != layer.variations.end() ? &*found : nullptr;
}

/// A layer goes to one with the same `when`: the one that has its clip, or else the one in its
/// place.
Heirs find_heirs(VoicePool& voices, std::uint32_t leader, const SoundEdition& newest) noexcept {
  Heirs heirs{};
  std::bitset<kMaxLayers> claimed;
  const std::size_t count = newest.layers.size();
  const auto try_layer = [&](const SoundData& old, std::size_t index, auto find_take) {
    const SoundEdition::Layer& layer = newest.layers[index];
    if (heirs[old.layer] != nullptr || claimed[index]) return;
    if (layer.when != old.edition->layers[old.layer].when) return;
    heirs[old.layer] = find_take(old, layer);
    claimed[index] = heirs[old.layer] != nullptr;
  };
  voices.for_each_layer(leader, [&](std::uint32_t slot) {
    const SoundData& old = *voices[slot].sound;
    for (std::size_t step = 0; step < count; ++step)
      try_layer(old, (old.layer + step) % count, take_with_clip_of);
  });
  voices.for_each_layer(leader, [&](std::uint32_t slot) {
    const SoundData& old = *voices[slot].sound;
    if (old.layer < count) try_layer(old, old.layer, take_in_place_of);
  });
  return heirs;
}

}  // namespace

void Admission::review_bench() noexcept {
  if (!seating.take_call_for_review() && ticks_to_review_-- > 0) return;
  ticks_to_review_ = review_ticks_ - 1;
  seating.let_time_pass();
  bench_.keep_if([this](std::uint32_t slot) {
    const VoiceRecord& voice = voices[slot];
    if (voice.stage != Stage::living || !voice.benched || voice.leader != slot) return false;
    if (voice.held) return true;
    const Seating::Verdict verdict = seating.judge(slot);
    if (verdict.refused_by != nullptr || verdict.benched) return true;
    evict(verdict, voices.handle(slot), now);
    seat(slot, false);
    return false;
  });
}

std::span<const Admission::Event> Admission::leaders_by_age() noexcept {
  std::vector<Event>& by_age = endings_;
  by_age.clear();
  for (const Claim& claim : seating.everyone()) {
    const VoiceRecord& voice = voices[claim.slot];
    if (voice.leader == claim.slot) by_age.push_back({0, voice.serial, claim.slot});
  }
  std::sort(by_age.begin(), by_age.end());
  return by_age;
}

/// For a voice with no seats. False if it has ended.
bool Admission::judge_again(std::uint32_t leader) noexcept {
  const Seating::Verdict verdict = seating.judge(leader);
  if (verdict.refused_by != nullptr) {
    lifecycle_.end_play(leader, lost_to(*verdict.refused_by, Outcome::stolen, now));
    return false;
  }
  evict(verdict, {}, now);
  seat(leader, verdict.benched);
  return true;
}

void Admission::judge_everyone() noexcept {
  seating.clear_buses();
  for (const Event& entry : leaders_by_age()) {
    if (voices[entry.slot].stage != Stage::living) continue;
    seating.leave_all_seats(entry.slot);
    judge_again(entry.slot);
  }
}

/// Leaves the play with no seats, and with no stream where its frames differ. False if its first
/// layer has no heir, and then nothing has changed; or if the play has ended.
bool Admission::move_to_newest_edition(std::uint32_t leader) noexcept {
  const SoundEdition& old = *voices[leader].sound->edition;
  const SoundEdition& newest = *sounds.pin_newest(old.sound);
  const Heirs heirs = find_heirs(voices, leader, newest);
  // One that has come within this tick may name a bus that is not yet in the plan.
  const bool moves =
      heirs[voices[leader].sound->layer] != nullptr && newest.replacement <= replacements_;
  if (moves) {
    voices.for_each_layer(leader, [&](std::uint32_t slot) {
      if (heirs[voices[slot].sound->layer] == nullptr) lifecycle_.end_layer(slot, {.frame = now});
    });
  }
  if (!moves || voices[leader].stage == Stage::free) {
    sounds.editions.unpin(newest);
    return false;
  }
  voices.for_each_layer(leader, [&](std::uint32_t slot) {
    VoiceRecord& voice = voices[slot];
    const SoundData& take = *heirs[voice.sound->layer];
    const bool released = voice.streams() && streams.has_exit(voice);
    if (voice.stage != Stage::pending) seating.leave_all_seats(slot);
    // The old fades out as the new fades in, so a change of level or clip makes no click.
    mixer.cut(voice, voices.position_of(voice));
    if (voice.streams() && !take.has_frames_of(*voice.sound)) streams.close(voice);
    voices.change_sound(slot, take, voice.looping && !released);
    if (voice.streams()) streams.carry_over(voice);
    space.follow_sound(slot);
  });
  slots.follow(leader, *voices[leader].sound);
  sounds.editions.unpin(old);
  return true;
}

void Admission::renew_voices(std::uint64_t replacements) noexcept {
  if (std::exchange(replacements_, replacements) == replacements) return;
  for (const Event& entry : leaders_by_age()) {
    const std::uint32_t leader = entry.slot;
    const VoiceRecord& first = voices[leader];
    if (first.stage != Stage::living || sounds.is_newest(*first.sound->edition)) continue;
    if (!move_to_newest_edition(leader)) continue;
    voices.for_each_layer(leader, [this](std::uint32_t slot) { steering.enter(slot); });
    if (!judge_again(leader)) continue;

    voices.for_each_layer(leader, [&](std::uint32_t slot) {
      if (slot != leader && !seat_layer(slot, now)) return;
      VoiceRecord& voice = voices[slot];
      if (!voice.sound->stream || voice.streams() || voice.spent) return;
      if (StreamVoices::can_open(*voice.sound)) return streams.open(slot);
      lifecycle_.end_layer(slot, {.frame = now});
    });
  }
  // The new bus may be paused.
  lifecycle_.follow_buses(0);
}

}  // namespace throng::core
