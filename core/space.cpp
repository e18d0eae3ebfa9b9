#include "core/space.hpp"

#include "core/containers.hpp"
#include "dsp/decibels.hpp"

#include <utility>

namespace throng::core {
namespace {

/// Keeps a sound that is exactly at a listener from dividing by zero.
constexpr float kTinyDistance = 1e-12f;

dsp::Bearing bearing_from(const Ear& ear, Vec3 offset, float distance,
                          const SpaceRules& rules) noexcept {
  if (ear.half_width != 0) {
    const float pan = std::clamp(offset.x / ear.half_width, -1.0f, 1.0f);
    // Close to the sine of as many quarter turns, so that the pan grows evenly across the screen.
    const float right = pan * (1.5708f - pan * pan * (0.6416f - pan * pan * 0.0708f));
    return {right, std::sqrt(std::max(1 - right * right, 0.0f))};
  }
  const float scale = rules.focus_at(distance) / (distance + kTinyDistance);
  return {dot(offset, ear.right) * scale, dot(offset, ear.forward) * scale};
}

}  // namespace

// A newcomer has its spots while it is judged, before anyone has made room for it.
Space::Space(const Dimensions& dimensions, World& world, VoicePool& voices)
    : world_(world),
      voices_(voices),
      spots_(with_room_for<Spot>(dimensions.tracked() + kMaxLayers)),
      links_(dimensions.slots),
      gains_(dimensions.slots, 1.0f),
      orphans_(with_room_for<Orphan>(dimensions.tracked())),
      new_orphans_(with_room_for<Orphan>(dimensions.tracked())) {}

inline void Space::assess(Spot& spot) noexcept {
  if (spot.emitter != nullptr) {
    spot.position = spot.emitter->position.load();
    spot.occlusion = spot.emitter->occlusion.load(std::memory_order_relaxed);
  }
  const Ear* nearest = ears_.data();
  float least = dot(spot.position - nearest->position, spot.position - nearest->position);
  for (const Ear& ear : std::span(ears_).subspan(1, ear_count_ - 1)) {
    const float squared = dot(spot.position - ear.position, spot.position - ear.position);
    if (squared < least) nearest = &ear;
    least = std::min(least, squared);
  }
  spot.distance = std::sqrt(least);
  const SpaceRules& rules = *spot.rules;
  const bool plain = spot.occlusion == 0 && rules.is_plain();
  gains_[spot.slot] = rules.gain_at(spot.distance) * (plain ? 1 : refine(spot, *nearest));
}

/// Sets the voice's Doppler shift, and returns the gain of its cone, occlusion and band.
float Space::refine(const Spot& spot, const Ear& ear) noexcept {
  const SpaceRules& rules = *spot.rules;
  const Vec3 way = ear.position - spot.position;
  const float per_distance = 1 / (spot.distance + kTinyDistance);
  // The way to the listener turns about as a sound passes through it, so near it counts for less.
  const float focus = rules.focus_at(spot.distance);

  if (rules.has_doppler()) {
    const Vec3 velocity = spot.emitter != nullptr ? spot.emitter->velocity.load() : Vec3{};
    const float shift = rules.doppler_shift(dot(velocity, way) * per_distance * focus,
                                            dot(ear.velocity, way) * per_distance * focus);
    if (std::exchange(voices_[spot.slot].doppler_goal, shift) != shift) voices_.stir(spot.slot);
  }
  float db = rules.occlusion_db(spot.occlusion);
  if (rules.has_cone() && spot.emitter != nullptr) {
    const Vec3 direction = spot.emitter->direction.load();
    if (direction != Vec3{}) db += focus * rules.cone_db(dot(direction, way) * per_distance);
  }
  return rules.band_gain(spot.distance) * (db == 0 ? 1 : dsp::db_to_gain(db));
}

void Space::update() noexcept {
  std::swap(orphans_, new_orphans_);
  new_orphans_.clear();
  if (!world_.take_change()) return;
  ear_count_ = world_.read_ears(ears_);
  if (!spots_.empty()) ++version_;
  for (Spot& spot : spots_) {
    assess(spot);
    if (!spot.may_be_orphaned) continue;
    // Pairs with the release in `EmitterTable::remove`.
    const int fade_frames = spot.emitter->farewell.load(std::memory_order_acquire);
    if (fade_frames == EmitterCell::kInUse) continue;
    spot.may_be_orphaned = false;
    new_orphans_.push_back({spot.slot, voices_[spot.slot].generation, fade_frames});
  }
}

void Space::enter(std::uint32_t slot, const PlayRequest& request) noexcept {
  if (!request.placed) return;
  EmitterCell* const emitter = request.emitter ? &world_.emitters.at(request.emitter) : nullptr;
  VoiceRecord& voice = voices_[slot];
  links_[slot] = {.spot = static_cast<std::uint32_t>(spots_.size())};
  spots_.push_back({emitter, &voice.sound->space, request.position, request.occlusion, 0, slot,
                    emitter != nullptr && voice.looping});
  assess(spots_.back());
  if (emitter == nullptr) return;

  links_[slot].next = std::exchange(emitter->first_slot, slot);
  if (links_[slot].next != kNoSlot) links_[links_[slot].next].previous = slot;
  // Its removal may have been looked at before this voice was here.
  if (voice.looping && emitter->farewell.load(std::memory_order_relaxed) != EmitterCell::kInUse) {
    world_.touch();
  }
}

void Space::follow_sound(std::uint32_t slot) noexcept {
  if (links_[slot].spot == kNoSlot) return;
  Spot& spot = spots_[links_[slot].spot];
  spot.rules = &voices_[slot].sound->space;
  voices_[slot].doppler_goal = 1;
  assess(spot);
}

void Space::leave(std::uint32_t slot, Emitter held) noexcept {
  if (!voices_[slot].placed) return;
  if (const Links links = links_[slot]; links.spot != kNoSlot) {
    if (EmitterCell* const emitter = spots_[links.spot].emitter) {
      (links.previous != kNoSlot ? links_[links.previous].next : emitter->first_slot) = links.next;
      if (links.next != kNoSlot) links_[links.next].previous = links.previous;
    }
    spots_[links.spot] = spots_.back();
    links_[spots_.back().slot].spot = links.spot;
    spots_.pop_back();
    links_[slot] = {};
    gains_[slot] = 1;
  }
  if (held) world_.emitters.release(held, EmitterTable::kReference);
}

// Between two listeners a sound would jump sides, so their bearings are blended. The nearer one
// outweighs the others steeply.
dsp::Bearing Space::bearing(const Spot& spot) const noexcept {
  if (ear_count_ == 1) {
    return bearing_from(ears_[0], spot.position - ears_[0].position, spot.distance, *spot.rules);
  }
  dsp::Bearing sum;
  float total = 0;
  for (const Ear& ear : std::span(ears_).first(ear_count_)) {
    const Vec3 offset = spot.position - ear.position;
    const float distance = std::sqrt(dot(offset, offset));
    const float nearness = (spot.distance + kTinyDistance) / (distance + kTinyDistance);
    const float fourth_power = nearness * nearness * nearness * nearness;
    const float weight = fourth_power * fourth_power;
    const dsp::Bearing own = bearing_from(ear, offset, distance, *spot.rules);
    sum = {sum.right + weight * own.right, sum.front + weight * own.front};
    total += weight;
  }
  return {sum.right / total, sum.front / total};
}

}  // namespace throng::core
