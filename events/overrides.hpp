#pragma once

#include "events/loaded_sound.hpp"

#include <string>

namespace throng::events {

/// Takes each key that `overrides` lacks from `others`.
void fill_in(Overrides& overrides, const Overrides& others);
/// True if a play's own volume and pitch cannot stand for them.
bool needs_own_sound(const Overrides& overrides);
Digest digest_of(const Overrides& overrides);

void apply(const Overrides& overrides, SoundLayer& layer);
/// Reports a range that they would leave empty in one of the layers.
void check_range(const Overrides& overrides, std::span<const SoundLayer> layers,
                 std::string_view kind, std::string_view name, Problems& problems);

}  // namespace throng::events
