#pragma once

#include <throng/audio_source.hpp>
#include <throng/clip.hpp>
#include <throng/decoder.hpp>
#include <throng/result.hpp>

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <vector>

// Reading audio files: WAV, AIFF, FLAC, Ogg Vorbis, Opus and MP3. Any thread may call these,
// several at once. A file is recognised by its content, and an error's message starts with its
// name.

namespace throng {

namespace assets {
class OpenFile;
}

struct LoadOptions {
  /// Folds the channels to one. Otherwise more than two are folded to stereo.
  bool mono = false;
  /// Holds only the start. Each voice decodes the rest as it plays, on the stream thread.
  bool stream = false;
  /// The game's own formats. They are asked before ours.
  Codecs codecs{};

  bool operator==(const LoadOptions&) const = default;
};

/// Loads a file with its loop points. One that is cut short, or holds NaN, is refused.
Result<Clip> load_clip(const AudioSource& source, const LoadOptions& options = {});

/// Reads a file of any length in blocks, in constant memory, exactly as it is: every channel, in
/// the file's order, and NaN kept. One thread at a time.
class AudioReader {
 public:
  static Result<AudioReader> open(const AudioSource& source, const Codecs& codecs = {});

  AudioReader(AudioReader&&) noexcept;
  AudioReader& operator=(AudioReader&&) noexcept;
  ~AudioReader();

  /// `frames` is known, and may be 0. The loop is clamped, and `speakers` is filled in.
  const AudioInfo& info() const noexcept;
  /// Reads as many whole frames as fit, fewer only at the end, and gives their number. A file that
  /// ends before `info().frames` is an error.
  Result<std::int64_t> read(std::span<float> interleaved);
  /// Makes exactly this frame the next: 0 to `info().frames`.
  Result<void> seek(std::int64_t frame);

 private:
  explicit AudioReader(std::unique_ptr<assets::OpenFile> file);

  std::unique_ptr<assets::OpenFile> file_;
};

struct AudioData {
  /// Interleaved. Full scale is 1.
  std::vector<float> samples{};
  int sample_rate = 0;
  int channels = 0;
  /// Clamped to the samples.
  std::optional<LoopRegion> loop{};
};

/// All that an `AudioReader` gives, at once.
Result<AudioData> read_audio(const AudioSource& source, const Codecs& codecs = {});

}  // namespace throng
