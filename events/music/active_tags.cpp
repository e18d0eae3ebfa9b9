#include "events/music/active_tags.hpp"

#include <utility>

namespace throng::events {

void ActiveTags::set(Tag tag, std::int64_t frame) noexcept {
  const std::span<Entry> all = entries();
  if (const auto entry = std::ranges::find(all, tag, &Entry::tag); entry != all.end()) {
    entry->refreshed = frame;
  } else if (tag && count_ < entries_.size()) {
    entries_[count_++] = {tag, frame, frame, true, false};
    has_changed_ = true;
  }
}

bool ActiveTags::update(const MusicTable& table, std::int64_t frame) noexcept {
  erase_if([&](const Entry& entry) {
    const TagRules& rules = table.rules_for(entry.tag);
    // Else a tag that never lapses could not be set again once its time was up.
    return frame - entry.refreshed > std::min(rules.lapse, rules.max_active);
  });
  for (Entry& entry : entries()) {
    const TagRules& rules = table.rules_for(entry.tag);
    const bool is_active = frame - entry.since < rules.max_active;
    has_changed_ |= std::exchange(entry.is_active, is_active) != is_active;
    entry.is_urgent = rules.is_urgent;
  }
  return std::exchange(has_changed_, false);
}

Fit ActiveTags::fit(const Track& track) const noexcept {
  Fit fit;
  for (const Entry& entry : std::span(entries_.data(), count_)) {
    if (!entry.is_active || !std::ranges::binary_search(track.tags, entry.tag.hash, {}, &Tag::hash))
      continue;
    ++fit.shared;
    if (entry.is_urgent) ++fit.urgent;
  }
  return fit;
}

const Track* ActiveTags::choose(const MusicTable& table) const noexcept {
  const Track* best = nullptr;
  Fit best_fit;
  for (const Track& track : table.tracks) {
    const Fit its_fit = fit(track);
    if (!track.chosen.sound || its_fit.shared == 0 || its_fit < best_fit) continue;
    if (best != nullptr && its_fit == best_fit && *track.last_start >= *best->last_start) continue;
    best = &track;
    best_fit = its_fit;
  }
  return best;
}

}  // namespace throng::events
