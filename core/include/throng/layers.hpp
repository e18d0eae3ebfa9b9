#pragma once

#include <throng/clip.hpp>
#include <throng/name.hpp>
#include <throng/settings.hpp>

#include <vector>

// Sounds made of several clips. A play of one has one handle and one notice, counts once under
// every limit, and is stolen whole. Each layer that sounds takes a tracked voice.

namespace throng {

/// A clip and how to play it. Of the settings, those that `LayeredSound::whole` lists are not used,
/// but for the bus, and the spreads of a layer's first variation.
struct Variation {
  Clip clip{};
  SoundSettings settings{};
};

struct Layer {
  /// A random one is played, and never the same twice running.
  std::vector<Variation> variations{};
  /// It sounds only if the play has all of these tags.
  std::vector<Tag> when{};
};

struct LayeredSound {
  /// Only these are used: `name`, `priority`, `group`, `counts_as`, the limits and cooldowns,
  /// `ignore_pause`; the `bus` whose limits, pause and stop apply; and the spreads, which are drawn
  /// once for all layers.
  SoundSettings whole{};
  /// They start on one frame. At most `kMaxLayers`.
  std::vector<Layer> layers{};
};

}  // namespace throng
