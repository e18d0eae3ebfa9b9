#pragma once

#include <throng/backend.hpp>
#include <throng/mixer.hpp>
#include <throng/result.hpp>

#include <cstdint>
#include <vector>

// Rendering as fast as the machine can, on the calling thread. It waits for streams.

namespace throng {

inline constexpr int kOfflineBlockFrames = 1024;

/// Hands `frames` frames, each of `config().channels` samples, to the sink in constant memory, and
/// stops at its first error. `block_frames` (at least 1) is the size of each `render` call.
/// `collect` runs along the way.
///
/// The first call on a mixer trims its latency, so that frame 0 of the output is frame 0 of the
/// clock. Later calls carry on where the last one ended.
Result<void> render_offline(Mixer& mixer, std::int64_t frames, const BlockSink& sink,
                            int block_frames = kOfflineBlockFrames);

/// The same, into memory.
std::vector<float> render_offline(Mixer& mixer, std::int64_t frames,
                                  int block_frames = kOfflineBlockFrames);

}  // namespace throng
