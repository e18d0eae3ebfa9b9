#pragma once

#include <throng/mixer.hpp>

#include <memory>

namespace throng {

/// Feeds the mixer's streams from a thread until the result is destroyed. A clip that streams from
/// a file does this by itself; it is here for a `StreamSource` of the game's own.
std::shared_ptr<void> start_stream_thread(Mixer& mixer);

}  // namespace throng
