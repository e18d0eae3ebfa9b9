#pragma once

#include <throng/audio_source.hpp>
#include <throng/clip.hpp>
#include <throng/result.hpp>

#include <cstddef>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

// Implement `Codec` and `Decoder` to add a file format. They must not throw. Their errors give only
// the cause, such as "is damaged"; Throng puts the file's name in front.

namespace throng {

/// In the order of the bits of a WAV's channel mask.
enum class Speaker : std::uint8_t {
  front_left,
  front_right,
  front_centre,
  low_frequency,
  back_left,
  back_right,
  front_left_of_centre,
  front_right_of_centre,
  back_centre,
  side_left,
  side_right,
  top_centre,
  top_front_left,
  top_front_centre,
  top_front_right,
  top_back_left,
  top_back_centre,
  top_back_right,
  unknown,
};

/// For `AudioInfo::frames`, from a decoder whose file does not say. Throng then counts them.
inline constexpr std::int64_t kUnknownFrames = -1;

struct AudioInfo {
  /// Such as "WAV" or "Ogg".
  std::string container{};
  /// Such as "Signed 16 bit PCM" or "Vorbis".
  std::string codec{};
  int sample_rate = 0;
  /// The file's own, before any folding.
  int channels = 0;
  std::int64_t frames = kUnknownFrames;
  /// From a decoder it may reach past the end; Throng clamps it.
  std::optional<LoopRegion> loop{};
  /// One for each channel. A decoder may leave it empty for the usual order of a WAV.
  std::vector<Speaker> speakers{};
};

/// One open file. One thread at a time uses it, and never the audio thread.
class Decoder {
 public:
  virtual ~Decoder() = default;

  virtual AudioInfo info() const = 0;
  /// Decodes the next frames, at most as many as fit, and gives their number: 0 only at the end.
  virtual Result<std::int64_t> read(std::span<float> interleaved) = 0;
  /// Makes exactly this frame the next. It lies within the file.
  virtual Result<void> seek(std::int64_t frame) = 0;
};

/// A file format. Any thread may call it, several at once.
class Codec {
 public:
  virtual ~Codec() = default;

  /// `start` is the file's first 512 bytes, or all of a shorter file.
  virtual bool recognises(std::span<const std::byte> start) const = 0;
  /// Called once for loading, and once more for each voice that streams the file. The reader and
  /// the codec outlive the decoder.
  virtual Result<std::unique_ptr<Decoder>> open(ByteReader& file) const = 0;
};

using Codecs = std::vector<std::shared_ptr<const Codec>>;

}  // namespace throng
