#pragma once

#include "core/clip_data.hpp"
#include "core/dimensions.hpp"
#include "core/route.hpp"
#include "dsp/frame_ring.hpp"

#include <cstdint>
#include <limits>
#include <memory>
#include <vector>

// A stream's frames are numbered as they are heard, with the loop unrolled. Its "exit" is the frame
// at which a released voice passes the loop's end for the last time.

namespace throng::core {

inline constexpr std::int64_t kNoExit = std::numeric_limits<std::int64_t>::max() / 2;
/// Frames that are read at a time.
inline constexpr int kStreamChunkFrames = 2048;

/// Reads a stream in the order in which a voice hears it. Never on the audio thread.
class StreamCursor {
 public:
  /// Both must outlive it. The source is opened when it is first needed.
  StreamCursor(const ClipData& clip, const Extent& extent) : clip_(clip), extent_(extent) {}

  /// Gives the ring its next `frames` of input, at most a chunk.
  Result<void> append_to(dsp::FrameRing& ring, int frames, std::int64_t exit);

 private:
  Result<void> read_clip(std::int64_t first, std::span<float> interleaved);
  Result<void> read_source(std::int64_t first, std::span<float> interleaved);

  const ClipData& clip_;
  const Extent& extent_;
  std::unique_ptr<StreamReader> reader_;
  /// A short loop, which would otherwise cost a seek on every lap.
  std::vector<float> loop_;
};

/// The first frames from `first` on, so that a voice can start before its stream is open.
Result<std::shared_ptr<const dsp::FrameRing>> read_head(const ClipData& clip, const Extent& extent,
                                                        std::int64_t first);

/// The first frame that differs from those of the endless loop, if the voice leaves it at `exit`.
std::int64_t parting_frame(const Extent& extent, std::int64_t exit) noexcept;

/// How a sound of a streamed clip is buffered. Immutable.
struct StreamPlan {
  /// Reads a head of its own if the clip's does not suit the extent.
  StreamPlan(const ClipData& clip, const Extent& extent, double unit_speed,
             const Dimensions& dimensions);

  /// The part of the head that holds for a voice with this exit.
  dsp::Stretch head_for(const Extent& extent, std::int64_t exit) const noexcept;

  /// Frames behind the playhead that the resampler may read.
  int look_behind;
  int ring_frames;
  /// For a voice that is so fast that a tick of it would not fit.
  int widest_ring_frames;
  /// Null if it could not be read. A voice then meets the same error, and reports it.
  std::shared_ptr<const dsp::FrameRing> head;
};

}  // namespace throng::core
