#include "core/seating.hpp"

#include <algorithm>

namespace throng::core {
namespace {

/// Voices on a muted bus still differ in what they would give once it is back.
constexpr float kMutedBusGain = 1e-9f;
/// A sound's, a group's, an emitter's two, the streams and the tracked table.
constexpr std::size_t kLimitsBesideBuses = 6;

/// Its seats stand for memory, which a voice needs until it is gone.
bool is_a_table(const Limit& limit) noexcept {
  return limit.reason == Reason::tracked_limit || limit.reason == Reason::stream_limit;
}

bool is_soft(const Limit& limit, const VoiceRecord& voice) noexcept {
  return !is_a_table(limit) && spares(limit.rule, voice.sound->edition->loops);
}

void leave(Limit& limit, std::uint32_t slot) noexcept {
  limit.seats.erase(slot);
  if (2 * limit.seats.size() < limit.capacity) limit.seats.forget_order();
}

}  // namespace

Seating::Seating(const Dimensions& dimensions, VoicePool& voices, const BusGraph& buses,
                 const Space& space)
    : voices_(voices),
      buses_(buses),
      space_(space),
      sound_on_emitter_(dimensions.tracked(), WhenFull::quietest, Reason::emitter_limit,
                        make_heap_places(dimensions.slots)),
      emitter_(dimensions.tracked(), WhenFull::quietest, Reason::emitter_limit,
               make_heap_places(dimensions.slots)),
      streams_(static_cast<std::size_t>(dimensions.max_streams), WhenFull::quietest,
               Reason::stream_limit, make_heap_places(dimensions.slots)),
      tracked_(dimensions.tracked(), WhenFull::quietest, Reason::tracked_limit,
               make_heap_places(dimensions.slots)),
      evictions_(with_room_for<Eviction>(kLimitsBesideBuses +
                                         static_cast<std::size_t>(dimensions.max_buses))),
      full_limits_(with_room_for<const Limit*>(evictions_.capacity())) {}

/// Innermost first. A further layer needs only its memory.
template <class Visit>
void Seating::for_each_limit(std::uint32_t slot, Visit visit) noexcept {
  const VoiceRecord& voice = voices_[slot];
  if (voice.leader == slot) {
    const SoundEdition& edition = *voice.sound->edition;
    if (edition.limit != nullptr) visit(*edition.limit);
    if (edition.group != nullptr) visit(*edition.group);
    for (const BusNode* bus = buses_[edition.bus].limited; bus != nullptr;
         bus = bus->parent != nullptr ? bus->parent->limited : nullptr) {
      visit(*bus->limit);
    }
  }
  if (voice.sound->stream && !voice.spent) visit(streams_);
  visit(tracked_);
}

/// Seats the voices that share an emitter with the one in `slot`. No capacity leaves it never full.
void Seating::gather(Limit& limit, int capacity, WhenFull rule, std::uint32_t slot,
                     const SoundRules* only) noexcept {
  limit.seats.clear();
  limit.seats.forget_order();
  limit.capacity = static_cast<std::size_t>(std::max(capacity, 1));
  limit.rule = rule;
  if (capacity <= 0) return;
  space_.for_each_voice_of(*space_.spot(slot)->emitter, [&](std::uint32_t other) {
    const VoiceRecord& voice = voices_[other];
    if (voice.stage != Stage::living || voice.leader != other) return;
    if (only != nullptr && voice.sound->edition->rules.get() != only) return;
    if (voice.benched ? !is_soft(limit, voice) : other != slot) limit.seats.push({0, other, 0});
  });
}

// A play stands or falls as one, so each of its layers has the claim of the strongest.
Claim Seating::claim(std::uint32_t slot, const Limit& limit, float handicap) noexcept {
  const VoiceRecord& voice = voices_[slot];
  Weight weight = 0;
  voices_.for_each_layer(voice.leader, [&](std::uint32_t layer) {
    weight = std::max(weight, weight_of(layer, limit, handicap));
  });
  return {weight, slot, voice.serial};
}

inline Weight Seating::weight_of(std::uint32_t slot, const Limit& limit, float handicap) noexcept {
  const VoiceRecord& voice = voices_[slot];
  if (voice.stage > Stage::living || voice.spent) return 0;
  Track* const track = voices_.track_of(voice);
  // A paused voice loses nothing on the bench, so it keeps nobody there.
  if (voice.held && track == nullptr && is_soft(limit, voice)) return 0;
  const dsp::Envelope::Cell& ahead =
      track != nullptr ? track->ahead() : voice.route().envelope->at(voice.resting_position);
  if (track != nullptr && limit.rule == WhenFull::quietest) track->reweigh_below = ahead.remaining;

  const float gain = voice.target_gain() *
                     std::max(buses_.target_gain(voice.sound->bus), kMutedBusGain) *
                     space_.gains()[slot];
  const Space::Spot* const spot = limit.rule == WhenFull::farthest ? space_.spot(slot) : nullptr;
  const Worth worth{gain * ahead.remaining, voice.held ? 0 : gain * ahead.loudness,
                    spot != nullptr ? spot->distance : 0};
  return weigh(voice.priority, level_under(limit.rule, worth) / handicap);
}

// What changes many claims at once is not pushed into the heaps. They are ordered afresh when next
// asked, if this number has moved.
std::uint64_t Seating::moment_for(const Limit& limit) const noexcept {
  if (limit.rule == WhenFull::farthest) return space_.version();
  const std::uint64_t gains = buses_.target_version() + space_.version();
  if (limit.rule == WhenFull::quietest) return gains;
  return limit.rule == WhenFull::virtualize ? gains + epoch_ : 0;
}

const Claim& Seating::weakest_claim(Limit& limit) noexcept {
  if (!limit.seats.ordered() || limit.weighed_at != moment_for(limit)) {
    limit.seats.order([&](Claim& seat) { seat = claim(seat.slot, limit); });
    limit.weighed_at = moment_for(limit);
  }
  return limit.seats.top();
}

Seating::Verdict Seating::judge(std::uint32_t slot) noexcept {
  const Space::Spot* const spot = space_.spot(slot);
  if (spot != nullptr && spot->emitter != nullptr && voices_[slot].leader == slot) {
    const SoundRules& rules = *voices_[slot].sound->edition->rules;
    gather(sound_on_emitter_, rules.terms.max_per_emitter, rules.terms.when_full, slot, &rules);
    gather(emitter_, spot->emitter->max_instances, spot->emitter->when_full, slot, nullptr);
  } else {
    sound_on_emitter_.seats.clear();
    emitter_.seats.clear();
  }
  const Limit* obstacle = plan(slot, true);
  const bool benched = obstacle != nullptr && is_soft(*obstacle, voices_[slot]);
  if (benched) obstacle = plan(slot, false);
  if (obstacle != nullptr) return {.refused_by = obstacle};
  if (evictions_.size() > 1) drop_needless_evictions();
  return {.benched = benched, .evictions = evictions_};
}

/// Returns the first limit that has no place for the voice.
const Limit* Seating::plan(std::uint32_t slot, bool with_soft_seats) noexcept {
  const VoiceRecord& voice = voices_[slot];
  evictions_.clear();
  full_limits_.clear();
  const Limit* obstacle = nullptr;
  const auto make_room = [&](Limit& limit) {
    if (obstacle != nullptr || !limit.full()) return;
    if (voice.benched && limit.seats.contains(slot)) return;
    if (!with_soft_seats && is_soft(limit, voice)) return;
    full_limits_.push_back(&limit);
    for (const Eviction& eviction : evictions_) {
      if (frees(eviction, limit)) return;
    }
    if (limit.rule == WhenFull::refuse) {
      obstacle = &limit;
      return;
    }
    const Claim rival = weakest_claim(limit);
    const float handicap = voice.benched && voices_[rival.slot].sounding ? kIncumbentMargin : 1;
    if (voices_[rival.slot].leader != voice.leader && rival < claim(slot, limit, handicap)) {
      evictions_.push_back({rival.slot, &limit, is_soft(limit, voices_[rival.slot])});
    } else {
      obstacle = &limit;
    }
  };
  make_room(sound_on_emitter_);
  make_room(emitter_);
  for_each_limit(slot, make_room);
  return obstacle;
}

bool Seating::frees(const Eviction& eviction, const Limit& limit) noexcept {
  bool has_seat = false;
  voices_.for_each_layer(voices_[eviction.slot].leader,
                         [&](std::uint32_t layer) { has_seat |= limit.seats.contains(layer); });
  return has_seat && (!eviction.spared || is_soft(limit, voices_[eviction.slot]));
}

// Groups and buses overlap, so an outer limit's victim may make room in an inner one as well.
void Seating::drop_needless_evictions() noexcept {
  for (std::size_t index = evictions_.size(); index-- > 0;) {
    const auto freed_by_another = [&](const Limit* limit) {
      return std::any_of(evictions_.begin(), evictions_.end(), [&](const Eviction& other) {
        return &other != &evictions_[index] && frees(other, *limit);
      });
    };
    if (std::all_of(full_limits_.begin(), full_limits_.end(), freed_by_another)) {
      evictions_.erase(evictions_.begin() + static_cast<std::ptrdiff_t>(index));
    }
  }
}

void Seating::seat(std::uint32_t slot) noexcept {
  const VoiceRecord& voice = voices_[slot];
  for_each_limit(slot, [&](Limit& limit) {
    if ((voice.benched && is_soft(limit, voice)) || limit.seats.contains(slot)) return;
    limit.seats.push(limit.seats.ordered() ? claim(slot, limit) : Claim{0, slot, 0});
  });
}

void Seating::leave_soft_seats(std::uint32_t slot) noexcept {
  const VoiceRecord& voice = voices_[slot];
  for_each_limit(slot, [&](Limit& limit) {
    if (is_soft(limit, voice)) leave(limit, slot);
  });
}

void Seating::leave_all_seats(std::uint32_t slot) noexcept {
  for_each_limit(slot, [&](Limit& limit) { leave(limit, slot); });
}

void Seating::leave_stream_seat(std::uint32_t slot) noexcept { leave(streams_, slot); }

void Seating::retire(std::uint32_t slot) noexcept {
  for_each_limit(slot, [&](Limit& limit) {
    if (!is_a_table(limit)) leave(limit, slot);
  });
  reweigh(slot);
}

void Seating::clear_buses() noexcept {
  for (const BusPlan::Step& step : buses_.steps()) {
    if (step.limit != nullptr) step.limit->seats.clear();
  }
}

void Seating::reweigh(std::uint32_t slot) noexcept {
  if (Track* const track = voices_.track_of(voices_[slot])) track->reweigh_below = 0;
  voices_.for_each_layer(voices_[slot].leader, [this](std::uint32_t layer) {
    for_each_limit(layer, [&](Limit& limit) {
      if (limit.rule == WhenFull::oldest || !limit.seats.ordered()) return;
      if (limit.seats.contains(layer)) limit.seats.update(claim(layer, limit));
    });
  });
}

}  // namespace throng::core
