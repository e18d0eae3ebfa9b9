#include "events/overrides.hpp"

#include "events/wording.hpp"

namespace throng::events {
namespace {

/// Calls `visit` with each key of all its arguments.
template <class Visit, class... Each>
void for_each_key(Visit visit, Each&... overrides) {
  visit(overrides.volume_db...);
  visit(overrides.pitch...);
  visit(overrides.loop...);
  visit(overrides.min_distance...);
  visit(overrides.max_distance...);
  visit(overrides.start...);
  visit(overrides.end...);
}

double number_in(double value) { return value; }
template <class T>
double number_in(const Located<T>& key) {
  return key.value;
}

/// A falloff by points takes no notice of `max_distance`, so its last point is moved there.
void set_max_distance(SpaceSettings& space, float distance) {
  space.max_distance = distance;
  if (space.curve.empty() || space.curve.back().distance == 0) return;
  const float stretch = distance / space.curve.back().distance;
  for (CurvePoint& point : space.curve) point.distance *= stretch;
}

}  // namespace

void fill_in(Overrides& overrides, const Overrides& others) {
  const auto fill = [](auto& own, const auto& other) {
    if (!own) own = other;
  };
  for_each_key(fill, overrides, others);
}

bool needs_own_sound(const Overrides& overrides) {
  return overrides.loop || overrides.min_distance || overrides.max_distance || overrides.start ||
         overrides.end;
}

Digest digest_of(const Overrides& overrides) {
  Digest digest = 0;
  const auto add = [&](const auto& key) {
    digest = mix(digest, key ? digest_of(number_in(*key)) : ~Digest{0});
  };
  for_each_key(add, overrides);
  return digest;
}

void apply(const Overrides& overrides, SoundLayer& layer) {
  SoundSettings& settings = layer.settings;
  settings.volume_db += overrides.volume_db.value_or(0);
  settings.pitch *= overrides.pitch.value_or(1);
  settings.loop = overrides.loop.value_or(settings.loop);
  if (overrides.min_distance) settings.space.min_distance = overrides.min_distance->value;
  if (overrides.max_distance) set_max_distance(settings.space, overrides.max_distance->value);
  layer.has_range |= overrides.max_distance.has_value();
  if (overrides.start) layer.start = overrides.start;
  if (overrides.end) layer.end = overrides.end;
}

void check_range(const Overrides& overrides, std::span<const SoundLayer> layers,
                 std::string_view kind, std::string_view name, Problems& problems) {
  const auto& nearest = overrides.min_distance;
  const auto& farthest = overrides.max_distance;
  if (!nearest && !farthest) return;
  for (const SoundLayer& layer : layers) {
    const float least = nearest ? nearest->value : layer.settings.space.min_distance;
    const float most = farthest ? farthest->value : layer.settings.space.max_distance;
    if (most > least) continue;
    return problems.add((farthest ? farthest : nearest)->place,
                        title(kind, name) + ": it would be heard from a min_distance of " +
                            to_text(least) + " to a max_distance of " + to_text(most) +
                            "; set a max_distance above min_distance");
  }
}

}  // namespace throng::events
