#pragma once

#include <throng/clip.hpp>
#include <throng/result.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>

// Where a streamed clip gets its frames. `load_clip` makes these for audio files; implement them
// for anything else that has a known length and can seek.

namespace throng {

class Mixer;

/// One voice's way into a stream. One thread at a time uses it, and never the audio thread.
class StreamReader {
 public:
  virtual ~StreamReader() = default;

  /// Fills the whole buffer from frame `first` on. The frames lie within the stream, and mostly
  /// follow the last ones that were read. After an error the reader is not used again.
  virtual Result<void> read(std::int64_t first, std::span<float> interleaved) = 0;
};

/// Any thread may call it, several at once.
class StreamSource {
 public:
  virtual ~StreamSource() = default;

  /// For messages, such as the file's path.
  virtual std::string name() const = 0;
  virtual Result<std::unique_ptr<StreamReader>> open() const = 0;

  /// Sees to it that some thread calls `mixer.feed_streams()` until the result is destroyed. Return
  /// `start_stream_thread(mixer)`, or null if the game makes those calls itself. A mixer asks when
  /// a sound is added, until it has got a result, and destroys that before anything else.
  virtual std::shared_ptr<void> start_feeding(Mixer& mixer) const = 0;
};

}  // namespace throng
