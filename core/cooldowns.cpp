#include "core/cooldowns.hpp"

#include <utility>

namespace throng::core {
namespace {

/// Plays with no position are all in one place, far from the others.
Vec3 position_of(const Cooldowns::Play& play) noexcept {
  return play.spot != nullptr ? play.spot->position : Vec3{1e18f, 0, 0};
}

bool is_world_wide(const SoundRules& rules) noexcept {
  return !rules.terms.cooldown_per_emitter && rules.terms.cooldown_radius == 0;
}

}  // namespace

bool Cooldowns::refuses(const SoundRules& rules, const Play& play) const noexcept {
  if (play.frame >= rules.cooling_until) return false;
  if (is_world_wide(rules)) return true;

  const bool by_emitter =
      rules.terms.cooldown_per_emitter && (play.emitter || rules.terms.cooldown_radius == 0);
  const Vec3 position = position_of(play);
  std::int64_t newer_until = rules.cooling_until;
  for (std::uint32_t index = rules.newest_cooldown; index != kNoSlot;
       index = entries_[index].older) {
    const Entry& entry = entries_[index];
    if (entry.rules != &rules || entry.until <= play.frame ||
        entry.until > std::exchange(newer_until, entry.until)) {
      break;
    }
    if (by_emitter && entry.emitter == play.emitter) return true;
    const Vec3 offset = entry.position - position;
    if (dot(offset, offset) < rules.terms.cooldown_radius * rules.terms.cooldown_radius)
      return true;
  }
  return false;
}

void Cooldowns::start(SoundRules& rules, const Play& play) noexcept {
  if (rules.terms.cooldown_frames == 0) return;
  rules.cooling_until = play.frame + rules.terms.cooldown_frames;
  if (is_world_wide(rules)) return;
  for (std::size_t tries = entries_.size(); tries > 0; --tries) {
    if (++next_ == entries_.size()) next_ = 0;
    if (entries_[next_].until > play.frame) continue;
    const auto index = static_cast<std::uint32_t>(next_);
    const std::uint32_t older = std::exchange(rules.newest_cooldown, index);
    const bool older_runs =
        older != kNoSlot && entries_[older].rules == &rules && entries_[older].until > play.frame;
    entries_[index] = {rules.cooling_until, &rules, play.emitter, position_of(play),
                       older_runs ? older : kNoSlot};
    return;
  }
}

}  // namespace throng::core
