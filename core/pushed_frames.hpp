#pragma once

#include "dsp/frame_ring.hpp"

#include <atomic>
#include <cstdint>

namespace throng::core {

/// A `PcmQueue`'s state, between its one writer and the audio thread of its one voice.
class PushedFrames {
 public:
  PushedFrames(int channels, std::int64_t capacity_frames, std::int64_t prebuffer_frames);

  const std::int64_t capacity;
  const std::int64_t prebuffer;
  dsp::FrameRing ring;

  /// Released by the writer once the ring has all that follows from them.
  std::atomic<std::int64_t> written{0};
  std::atomic<bool> finished{false};
  /// Released by the audio thread, which reads no farther back from here than the resampler can.
  std::atomic<std::int64_t> played{0};
  std::atomic<bool> has_voice{false};
};

}  // namespace throng::core
