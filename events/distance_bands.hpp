#pragma once

#include "events/bank_draft.hpp"

#include <span>

namespace throng::events {

/// Where one of a sound's `layers` is heard. If it has two distances, it crossfades with the layer
/// that overlaps or meets it at each.
DistanceBand band_of(const LayerDraft& layer, std::span<const LayerDraft> layers);

/// Narrows a band to within another.
void confine(DistanceBand& band, const DistanceBand& outer);

}  // namespace throng::events
