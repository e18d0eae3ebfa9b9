#pragma once

#include <throng/compressor_settings.hpp>
#include <throng/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

namespace throng {

namespace core {
struct ClipData;
}
class StreamReader;
class StreamSource;

/// In frames of the clip. `end` is exclusive.
struct LoopRegion {
  std::int64_t start = 0;
  std::int64_t end = 0;
  constexpr bool operator==(const LoopRegion&) const = default;
};

struct ClipFormat {
  int sample_rate = 48'000;
  /// 1 or 2.
  int channels = 1;
  /// What a looping sound repeats unless it sets its own region. None: the whole clip.
  std::optional<LoopRegion> loop{};
};

/// Audio at its own rate: immutable, cheap to copy, and safe to share among threads and mixers.
/// Sounds and voices keep their clip alive, so the game may drop its copies at any time.
class Clip {
 public:
  /// An empty clip, of which no sound can be made.
  Clip() = default;

  /// Copies the samples. Refuses no samples, NaN, infinity and a format or loop out of range.
  static Result<Clip> from_samples(std::span<const float> interleaved, const ClipFormat& format);

  /// The same from a decoder, without a second copy in memory. It reads each frame once, in order.
  static Result<Clip> from_reader(StreamReader& reader, std::int64_t frames,
                                  const ClipFormat& format);

  /// A clip of which only the first 0.2 s are held; it reads those now. Each voice reads the rest
  /// as it plays, off the audio thread.
  static Result<Clip> from_stream(std::shared_ptr<const StreamSource> source, std::int64_t frames,
                                  const ClipFormat& format);

  /// A copy at another rate, to save memory. `loop`, in frames of this clip, replaces the clip's
  /// own region. The copy's loop is seamless and keeps its exact period. Refuses a stream.
  Result<Clip> converted(int sample_rate, std::optional<LoopRegion> loop = {}) const;

  explicit operator bool() const noexcept { return data_ != nullptr; }
  /// True for copies of one clip.
  bool operator==(const Clip&) const = default;

  /// True for a clip from a stream or a `PcmQueue`, whose samples are not held.
  bool is_stream() const noexcept;
  ClipFormat format() const noexcept;
  /// 0 for a `PcmQueue`'s.
  std::int64_t frames() const noexcept;
  Seconds duration() const noexcept;
  /// The largest magnitude of any sample. A stream's is taken to be 1.
  float peak() const noexcept;
  std::size_t memory_bytes() const noexcept;
  /// The interleaved samples, within 1e-5 of the clip's peak. None for a stream.
  std::vector<float> samples() const;

 private:
  friend struct core::ClipData;
  std::shared_ptr<const core::ClipData> data_;
};

}  // namespace throng
