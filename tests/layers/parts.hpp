#pragma once

#include "tests/core/rig.hpp"

namespace throng::test {

inline Layer layer(const Clip& clip, const SoundSettings& settings = {},
                   const std::vector<Tag>& when = {}) {
  return {{{clip, settings}}, when};
}

/// A loop whose output is its gain.
inline Sound probe(Mixer& mixer, SoundSettings settings) {
  settings.loop = true;
  return mixer.add_sound(flat(1), settings);
}

}  // namespace throng::test
