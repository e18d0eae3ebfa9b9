#pragma once

#include <throng/clip.hpp>
#include <throng/result.hpp>

#include <filesystem>
#include <optional>
#include <vector>

// Reading audio files. Any thread may call these, several at once. A file is recognised by its
// content, and an error's message starts with its path.

namespace throng {

/// Loads a mono or stereo WAV, AIFF or FLAC file, with a WAV's `smpl` loop. A file that is cut
/// short, or holds NaN, is refused.
Result<Clip> load_clip(const std::filesystem::path& path);

struct AudioData {
  /// Interleaved. Full scale is 1.
  std::vector<float> samples{};
  int sample_rate = 0;
  int channels = 0;
  /// Clamped to the samples.
  std::optional<LoopRegion> loop{};
};

/// A file's samples exactly as they are, for comparing and measuring: any number of channels or
/// frames, none included, and NaN kept.
Result<AudioData> read_audio(const std::filesystem::path& path);

}  // namespace throng
