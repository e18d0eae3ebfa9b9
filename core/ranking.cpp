#include "core/ranking.hpp"

#include "core/containers.hpp"
#include "core/policy.hpp"

#include <algorithm>
#include <functional>
#include <limits>

namespace throng::core {
namespace {

/// Puts a voice that is on hold below every other of its priority.
constexpr float kOnHold = 1e-20f;

struct Gains {
  std::span<const float> buses;
  std::span<const float> space;
};

/// How a track would be heard if it were mixed in this tick.
struct Standing {
  Standing(const Track& track, const Gains& gains) noexcept : priority(track.priority) {
    const dsp::Envelope::Cell& ahead = track.ahead();
    const float gain = track.gain * gains.buses[track.bus] * gains.space[track.slot];
    const float unseen = track.outruns * ahead.remaining;
    level = gain * std::max(ahead.loudness, unseen);
    audible = gain * std::max(ahead.peak, unseen) >= kInaudible;
  }

  std::uint64_t key(float bias, std::ptrdiff_t index) const noexcept {
    return std::uint64_t{weigh(priority, level * bias)} << 32 | static_cast<std::uint64_t>(index);
  }

  float level;
  std::uint8_t priority;
  bool audible;
};

/// Moves the `count` greatest to the front.
void select_best(std::span<std::uint64_t> keys, std::size_t count) noexcept {
  const auto last = keys.begin() + static_cast<std::ptrdiff_t>(count);
  // A heap of a few rejects nearly every other key with one comparison.
  if (count * 16 < keys.size()) {
    std::partial_sort(keys.begin(), last, keys.end(), std::greater{});
  } else {
    std::nth_element(keys.begin(), last, keys.end(), std::greater{});
  }
}

}  // namespace

Ranking::Ranking(const Dimensions& dimensions)
    : budget_(static_cast<std::size_t>(dimensions.max_voices)),
      hold_ticks_(static_cast<std::uint8_t>(dimensions.ticks_in(kHoldTime))),
      crowd_review_ticks_(dimensions.ticks_in(kCrowdReviewPeriod)),
      keys_(dimensions.tracked()),
      incumbents_(with_room_for<Key>(dimensions.tracked())),
      silenced_(with_room_for<std::uint32_t>(dimensions.tracked())),
      outranked_(with_room_for<std::uint32_t>(dimensions.tracked())) {}

Ranking::Result Ranking::rank(std::span<Track> tracks, std::span<const float> bus_gains,
                              std::span<const float> space_gains) noexcept {
  incumbents_.clear();
  silenced_.clear();
  outranked_.clear();
  const Gains gains{bus_gains, space_gains};
  const bool crowd_waits = tracks.size() > budget_ + kCrowd && --ticks_to_review_ > 0;
  if (!crowd_waits) ticks_to_review_ = crowd_review_ticks_;
  // The virtual voices up to this priority sit the tick out.
  const int waiting = crowd_waits ? lowest_real_priority_ : -1;

  Key* next_challenger = keys_.data();
  const auto challenge = [&](const Track& track) {
    const Standing standing(track, gains);
    *next_challenger = standing.key(track.hold_ticks != 0 ? kOnHold : 1, &track - tracks.data());
    next_challenger += static_cast<int>(standing.audible);
  };
  Key weakest = std::numeric_limits<Key>::max();
  std::size_t secure = 0;
  for (Track& track : tracks) {
    if (!track.real) {
      if (track.priority > waiting) challenge(track);
      if (track.hold_ticks != 0) --track.hold_ticks;
    } else if (const Standing standing(track, gains); standing.audible) {
      incumbents_.push_back(standing.key(kIncumbentMargin, &track - tracks.data()));
      weakest = std::min(weakest, incumbents_.back());
      secure += static_cast<std::size_t>(track.priority >= waiting);
    } else {
      track.real = false;
      silenced_.push_back(track.slot);
    }
  }
  // Nobody waits while there is a place to be had.
  if (waiting >= 0 && secure < budget_) {
    for (const Track& track : tracks) {
      if (!track.real && track.priority <= waiting) challenge(track);
    }
  }

  const auto challengers = static_cast<std::size_t>(next_challenger - keys_.data());
  const auto track_of = [&](Key key) -> Track& { return tracks[static_cast<std::uint32_t>(key)]; };
  const std::span<Key> all = std::span(keys_).first(challengers + incumbents_.size());
  std::copy(incumbents_.begin(), incumbents_.end(), all.subspan(challengers).begin());
  const std::span<Key> chosen = choose(all, incumbents_.size(), weakest);

  Key lowest_chosen = std::numeric_limits<Key>::max();
  for (const Key key : chosen) {
    track_of(key).real = true;
    lowest_chosen = std::min(lowest_chosen, key);
  }
  if (weakest < lowest_chosen) {
    for (const Key key : incumbents_) {
      if (key >= lowest_chosen) continue;
      Track& track = track_of(key);
      track.real = false;
      if (!track.fresh) track.hold_ticks = hold_ticks_;
      outranked_.push_back(track.slot);
    }
  }
  lowest_real_priority_ = chosen.size() == budget_ ? track_of(lowest_chosen).priority : -1;
  return {silenced_, outranked_, static_cast<int>(chosen.size())};
}

// The incumbents are last among the keys. On most ticks few challengers beat the weakest of them,
// and the others can be set aside in one pass.
std::span<Ranking::Key> Ranking::choose(std::span<Key> keys, std::size_t incumbents,
                                        Key weakest) const noexcept {
  if (keys.size() <= budget_) return keys;
  const auto challengers_end = keys.end() - static_cast<std::ptrdiff_t>(incumbents);
  const auto strong_begin =
      std::partition(keys.begin(), challengers_end, [weakest](Key key) { return key < weakest; });
  const std::span<Key> strong(strong_begin, keys.end());
  if (strong.size() >= budget_) {
    if (strong.size() > budget_) select_best(strong, budget_);
    return strong.first(budget_);
  }
  const std::span<Key> weak(keys.begin(), strong_begin);
  const std::size_t vacancies = budget_ - strong.size();
  select_best(weak, vacancies);
  std::copy(strong.begin(), strong.end(), weak.subspan(vacancies).begin());
  return keys.first(budget_);
}

}  // namespace throng::core
