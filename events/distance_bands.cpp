#include "events/distance_bands.hpp"

#include <algorithm>
#include <tuple>

namespace throng::events {
namespace {

/// The part of a layer's range that a fade takes, where no overlap gives its length.
constexpr float kFadeShare = 0.1f;

struct Stretch {
  float from;
  float to;
  float length() const { return to - from; }
};

Stretch range_of(const LayerDraft& layer) {
  return {layer.distance.front(), layer.distance.back()};
}

/// Where `nearer` gives way to `farther`. None unless they sound together and overlap or meet.
std::optional<Stretch> crossfade(const LayerDraft& nearer, const LayerDraft& farther) {
  if (nearer.distance.size() != 2 || farther.distance.size() != 2) return {};
  if (!std::ranges::is_permutation(nearer.when, farther.when)) return {};
  const Stretch inner = range_of(nearer);
  const Stretch outer = range_of(farther);
  if (inner.from >= outer.from || inner.to >= outer.to || inner.to < outer.from) return {};
  if (inner.to > outer.from) return Stretch{outer.from, inner.to};
  const float half = kFadeShare * std::min(inner.length(), outer.length()) / 2;
  return Stretch{inner.to - half, inner.to + half};
}

void keep_longest(std::optional<Stretch>& longest, const std::optional<Stretch>& fade) {
  if (fade && (!longest || fade->length() > longest->length())) longest = fade;
}

}  // namespace

DistanceBand band_of(const LayerDraft& layer, std::span<const LayerDraft> layers) {
  const std::vector<float>& edges = layer.distance;
  if (edges.empty()) return {};
  if (edges.size() == 4) return {edges[0], edges[1], edges[2], edges[3]};

  std::optional<Stretch> rise;
  std::optional<Stretch> fall;
  for (const LayerDraft& other : layers) {
    keep_longest(rise, crossfade(other, layer));
    keep_longest(fall, crossfade(layer, other));
  }
  const Stretch range = range_of(layer);
  const float fade = kFadeShare * range.length();
  // A range that reaches very far must not take for ever to rise.
  if (!rise) rise = Stretch{range.from, range.from + std::min(fade, range.from)};
  if (!fall) fall = Stretch{range.to - fade, range.to};
  return {rise->from, rise->to, fall->from, fall->to};
}

void confine(DistanceBand& band, const DistanceBand& outer) {
  if (outer.rise_to > band.rise_to) {
    std::tie(band.rise_from, band.rise_to) = std::tie(outer.rise_from, outer.rise_to);
  }
  if (outer.fall_from < band.fall_from) {
    std::tie(band.fall_from, band.fall_to) = std::tie(outer.fall_from, outer.fall_to);
  }
}

}  // namespace throng::events
