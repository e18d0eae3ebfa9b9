#include "core/stacking.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <tuple>

namespace throng::core {
namespace {

/// Members have drifted apart when the delay between them has reached the sound's coherence. The
/// gain rises this much more slowly than that, so that a pure tone, which is the worst case, stays
/// near the ceiling.
constexpr double kDriftMargin = 1.5;
constexpr Seconds kLongestDrift{1};
/// Different clips are never in phase, so their onsets go into different bins.
constexpr std::size_t kBinsApart = 17;

/// What a stack's members add up to, before they are turned down.
struct Sums {
  double loudest = 0;
  double amplitude = 0;
  /// Of each pitch's amplitude.
  double power = 0;
  std::size_t most_at_one_pitch = 0;
  /// Weighted by amplitude.
  double pitch = 0;
  double pitch_squared = 0;
  /// Of the members from earlier ticks, as they are heard, and of the others.
  double sounding = 0;
  double starting = 0;

  /// Of the members that start in phase with each other. Sharing a bin errs on the quiet side.
  std::array<double, 61> onsets{};

  double attack() const noexcept {
    return std::sqrt(std::inner_product(onsets.begin(), onsets.end(), onsets.begin(), 0.0));
  }
  /// Half the width of an even spread with the same deviation.
  double pitch_spread() const noexcept {
    const double mean = pitch / amplitude;
    return std::sqrt(3 * std::max(pitch_squared / amplitude - mean * mean, 1e-18));
  }
};

/// Calls `visit` with each run of items that have the same key.
template <class T, class Key, class Visit>
void for_each_run(std::span<T> items, Key key, Visit visit) noexcept {
  for (auto first = items.begin(); first != items.end();) {
    const auto last =
        std::find_if(first, items.end(), [&](const T& item) { return item.*key != (*first).*key; });
    visit(std::span<T>(first, last));
    first = last;
  }
}

}  // namespace

float Stacking::Stack::gain_at(std::int64_t frame) const noexcept {
  const float progress = static_cast<float>(frame - since) / drift_frames;
  return progress >= 1 ? last_gain : dsp::Straight::at(first_gain, last_gain, progress);
}

Stacking::Stacking(const Dimensions& dimensions, VoicePool& voices, Seating& seating,
                   const Space& space)
    : dimensions_(dimensions),
      voices_(voices),
      seating_(seating),
      space_(space),
      window_frames_(dimensions.frames_in(kStackWindow)),
      // Those that were alive at the last tick, and at most one more for each slot.
      members_(with_room_for<Member>(dimensions.tracked() + dimensions.slots)),
      stacks_(with_room_for<Stack>(dimensions.tracked())) {}

void Stacking::join(std::uint32_t slot, std::int64_t frame) noexcept {
  const VoiceRecord& voice = voices_[slot];
  const SoundData& sound = *voice.sound;
  if (!sound.stack_ceiling) return;
  std::vector<StackWindow>& windows = sound.edition->rules->stacks;
  StackWindow& window = windows[sound.layer % windows.size()];
  if (frame > window.open_until) {
    window = {frame + window_frames_, ++last_id_};
  } else if (grown_ == 0 || window.stack < grown_) {
    grown_ = window.stack;
  }
  const auto lead = static_cast<std::uint32_t>(window.open_until - frame);
  members_.push_back(
      {window.stack, voice.serial, window.open_until, {}, slot & 0x7'FFFF, lead & 0x7FF, 1, 0});
}

void Stacking::forget_stale(std::int64_t now) noexcept {
  std::erase_if(members_, [&](const Member& member) {
    const VoiceRecord& voice = voices_[member.slot];
    return (member.open_until < now && member.turned_down == 0) || voice.serial != member.serial ||
           voice.stage == Stage::free || voice.spent || !voice.sound->stack_ceiling;
  });
}

void Stacking::balance(std::int64_t now) noexcept {
  forget_stale(now);
  const std::uint64_t grown = std::exchange(grown_, 0);
  if (grown == 0) return;
  const std::span<Member> recent(
      std::find_if(members_.begin(), members_.end(),
                   [&](const Member& member) { return member.stack >= grown; }),
      members_.end());
  for (Member& member : recent) {
    const VoiceRecord& voice = voices_[member.slot];
    member.tone = {voice.pitch.target(), voice.sound->variation};
  }
  std::sort(recent.begin(), recent.end(), [](const Member& a, const Member& b) {
    return std::tie(a.stack, a.tone, a.serial) < std::tie(b.stack, b.tone, b.serial);
  });
  std::erase_if(stacks_, [this](const Stack& stack) {
    return !std::ranges::binary_search(members_, stack.id, {}, &Member::stack);
  });
  for_each_run(recent, &Member::stack, [&](std::span<Member> members) {
    const auto is_new = [](const Member& member) { return member.is_new != 0; };
    if (std::any_of(members.begin(), members.end(), is_new)) balance(members, now);
  });
}

void Stacking::balance(std::span<Member> members, std::int64_t now) noexcept {
  const SoundData& sound = *voices_[members.front().slot].sound;
  const double coherence = sound.coherence_frames / sound.unit_speed;
  const auto bin_frames = static_cast<std::size_t>(2 * coherence) + 1;
  Sums sums;
  for_each_run(members, &Member::tone, [&](std::span<Member> unison) {
    double all = 0;
    for (const Member& member : unison) {
      const VoiceRecord& voice = voices_[member.slot];
      if (voice.benched || voice.track == VoiceRecord::kNoTrack) continue;
      const double amplitude = amplitude_of(member);
      sums.loudest = std::max(sums.loudest, amplitude);
      all += amplitude;
      const std::size_t bin = member.lead / bin_frames + kBinsApart * member.tone.variation;
      sums.onsets[bin % sums.onsets.size()] += amplitude;
      (member.is_new != 0 ? sums.starting : sums.sounding) += amplitude * voice.stack.value();
    }
    const double pitch = unison.front().tone.pitch;
    sums.amplitude += all;
    sums.power += all * all;
    sums.pitch += all * pitch;
    sums.pitch_squared += all * pitch * pitch;
    sums.most_at_one_pitch = std::max(sums.most_at_one_pitch, unison.size());
  });
  const double ceiling = *sound.stack_ceiling * sums.loudest;
  if (sums.loudest == 0 || (sums.amplitude <= ceiling && !is_turned_down(members))) return;

  // Members beyond the budget are not heard, so they must not turn the others down.
  const double budget = dimensions_.max_voices;
  const double in_unison = std::min(budget, static_cast<double>(sums.most_at_one_pitch));
  const double apart =
      std::min(std::sqrt(sums.power), sums.loudest * std::sqrt(budget * in_unison));
  const double in_phase = std::max(apart, std::min(sums.attack(), sums.loudest * budget));
  const double first = std::min(1.0, ceiling / in_phase);
  const double last = std::min(1.0, ceiling / apart);
  const double drift = kDriftMargin * (last / first - 1) * coherence / sums.pitch_spread();
  const Stack stack{
      members.front().stack,
      now,
      static_cast<float>(first),
      static_cast<float>(last),
      static_cast<float>(std::clamp<double>(drift, 1, dimensions_.frames_in(kLongestDrift))),
      static_cast<float>(std::max(ceiling, std::min(sums.amplitude, sums.loudest * budget)))};
  const auto place = std::ranges::lower_bound(stacks_, stack.id, {}, &Stack::id);
  if (place != stacks_.end() && place->id == stack.id) {
    *place = stack;
  } else {
    stacks_.insert(place, stack);
  }

  // Those that already sound need time to come down. Until they have, the new ones get what is
  // left.
  const double left = sums.sounding == 0 || sums.starting == 0
                          ? first
                          : (ceiling * sums.amplitude / in_phase - sums.sounding) / sums.starting;
  const auto opening = static_cast<float>(std::clamp(left, 0.0, first));
  for (Member& member : members) {
    VoiceRecord& voice = voices_[member.slot];
    member.turned_down = 1;
    voice.leads_stack = false;
    if (member.is_new != 0) voice.stack.aim(opening, 0);
    aim(member.slot, stack.gain_at(now + dimensions_.declick_frames - voice.delay));
  }
  elect_leader(members);
}

void Stacking::aim(std::uint32_t slot, float gain) noexcept {
  VoiceRecord& voice = voices_[slot];
  voice.stack.aim(gain, dimensions_.declick_frames - voice.delay);
  voices_.stir(slot);
  seating_.reweigh(slot);
}

/// On a tie the newest, because limits take the oldest.
void Stacking::elect_leader(std::span<const Member> members) noexcept {
  const auto standing = [this](const Member& member) {
    const VoiceRecord& voice = voices_[member.slot];
    return std::tuple(!voice.benched, voice.priority, amplitude_of(member), voice.serial);
  };
  const std::uint32_t slot = std::ranges::max_element(members, {}, standing)->slot;
  voices_[slot].leads_stack = true;
  voices_.stir(slot);
  seating_.reweigh(slot);
}

void Stacking::follow(std::int64_t now) noexcept {
  auto stack = stacks_.begin();
  for_each_run(std::span(members_), &Member::stack, [&](std::span<Member> members) {
    if (is_turned_down(members)) {
      while (stack->id != members.front().stack) ++stack;
      follow(*stack, members, now);
    }
    for (Member& member : members) member.is_new = 0;
  });
}

void Stacking::follow(const Stack& stack, std::span<Member> members, std::int64_t now) noexcept {
  const float gain = stack.gain_at(now + dimensions_.tick_frames + dimensions_.declick_frames);
  const Member* leader = nullptr;
  float heard = 0;
  for (const Member& member : members) {
    const VoiceRecord& voice = voices_[member.slot];
    if (voice.leads_stack) {
      leader = &member;
      continue;
    }
    if (voice.stack.target() != gain) aim(member.slot, gain);
    const Track* const track = voices_.track_of(voice);
    if (track != nullptr && track->real) heard += amplitude_of(member);
  }
  if (leader == nullptr) {
    elect_leader(members);
    return;
  }

  // Together they are never quieter than one play.
  VoiceRecord& voice = voices_[leader->slot];
  if (voice.track == VoiceRecord::kNoTrack) return;
  const float needed = 1 - *voice.sound->stack_ceiling * heard / stack.amplitude;
  if (leader->is_new != 0 && needed > gain && stack.since == now)
    voice.start_with_stack_gain(needed);
  if (const float wanted = std::max(gain, needed); voice.stack.target() != wanted)
    aim(leader->slot, wanted);
}

}  // namespace throng::core
