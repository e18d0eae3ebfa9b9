#include "core/stacking.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace throng::core {
namespace {

/// The squared amplitude of a stack whose new members are scaled by `x`.
struct Power {
  double constant = 0;
  double linear = 0;
  double square = 0;

  /// Voices at one pitch add up as amplitudes, and different pitches as powers.
  void add_pitch(double old_amplitude, double new_amplitude) noexcept {
    constant += old_amplitude * old_amplitude;
    linear += 2 * old_amplitude * new_amplitude;
    square += new_amplitude * new_amplitude;
  }
  /// The greatest `x` at which the amplitude is within `ceiling`.
  double room_under(double ceiling) const noexcept {
    const double spare = ceiling * ceiling - constant;
    if (spare <= 0) return 0;
    return square == 0 ? 1
                       : (std::sqrt(linear * linear + 4 * square * spare) - linear) / (2 * square);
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

Stacking::Stacking(const Dimensions& dimensions, VoicePool& voices, Seating& seating)
    : dimensions_(dimensions),
      voices_(voices),
      seating_(seating),
      window_frames_(dimensions.frames_in(kStackWindow)),
      // Those that were alive at the last tick, and at most one more for each slot.
      members_(with_room_for<Member>(dimensions.tracked() + dimensions.slots)) {}

void Stacking::join(std::uint32_t slot, std::int64_t frame) noexcept {
  const VoiceRecord& voice = voices_[slot];
  SoundData& sound = *voice.sound;
  if (!sound.stack_ceiling) return;
  if (frame > sound.stack_open_until) {
    sound.stack = ++stacks_;
    sound.stack_open_until = frame + window_frames_;
  } else {
    grown_ = true;
  }
  members_.push_back({sound.stack, voice.serial, sound.stack_open_until, 0, slot & 0x7FFF'FFFF, 1});
}

void Stacking::forget_stale(std::int64_t now) noexcept {
  std::erase_if(members_, [&](const Member& member) {
    const VoiceRecord& voice = voices_[member.slot];
    return member.open_until < now || voice.serial != member.serial || voice.stage == Stage::free;
  });
}

void Stacking::balance(std::int64_t now) noexcept {
  forget_stale(now);
  if (std::exchange(grown_, false)) {
    for (Member& member : members_) member.pitch = voices_[member.slot].pitch.target();
    std::sort(members_.begin(), members_.end(), [](const Member& a, const Member& b) {
      return std::tie(a.stack, a.pitch, a.serial) < std::tie(b.stack, b.pitch, b.serial);
    });
    for_each_run(std::span(members_), &Member::stack, [this](std::span<Member> stack) {
      const auto is_new = [](const Member& member) { return member.is_new != 0; };
      if (std::any_of(stack.begin(), stack.end(), is_new)) balance(stack);
    });
  }
  for (Member& member : members_) member.is_new = 0;
}

void Stacking::balance(std::span<Member> stack) noexcept {
  double loudest = 0;
  double unscaled_power = 0;
  std::size_t most_at_one_pitch = 0;
  Power at_first;
  for_each_run(stack, &Member::pitch, [&](std::span<Member> unison) {
    double all = 0;
    double old_as_heard = 0;
    double added = 0;
    for (const Member& member : unison) {
      const VoiceRecord& voice = voices_[member.slot];
      if (voice.benched || voice.track == VoiceRecord::kNoTrack) continue;
      const double amplitude = voice.volume.target();
      loudest = std::max(loudest, amplitude);
      all += amplitude;
      (member.is_new != 0 ? added : old_as_heard) += amplitude * voice.stack.value();
    }
    unscaled_power += all * all;
    at_first.add_pitch(old_as_heard, added);
    most_at_one_pitch = std::max(most_at_one_pitch, unison.size());
  });
  if (loudest == 0) return;

  // Members beyond the budget are not heard, so they must not turn the others down.
  const double budget = dimensions_.max_voices;
  const double heard =
      std::min(unscaled_power, loudest * loudest * budget *
                                   std::min(budget, static_cast<double>(most_at_one_pitch)));
  const double ceiling = *voices_[stack.front().slot].sound->stack_ceiling * loudest;
  const auto gain = static_cast<float>(std::min(1.0, ceiling / std::sqrt(heard)));
  // Those that already sound need time to come down. Until they have, the new ones get what is
  // left.
  const float opening = at_first.constant == 0
                            ? gain
                            : std::min(gain, static_cast<float>(at_first.room_under(ceiling)));

  for (const Member& member : stack) {
    VoiceRecord& voice = voices_[member.slot];
    const bool changed = voice.stack.target() != gain;
    if (member.is_new != 0) voice.stack.aim(opening, 0);
    voice.stack.aim(gain, dimensions_.declick_frames - voice.delay);
    voices_.stir(member.slot);
    if (changed) seating_.reweigh(member.slot);
  }
}

}  // namespace throng::core
