#pragma once

#include <throng/audio_source.hpp>

namespace throng::assets {

/// The same source, but if it is a path, one that fails once the file is not as it is now.
AudioSource pinned(const AudioSource& source);

}  // namespace throng::assets
