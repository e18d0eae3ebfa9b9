#pragma once

#include "bench/files/music_files.hpp"

#include <cstdint>
#include <filesystem>
#include <vector>

namespace throng::bench {

enum class Keep : std::uint8_t {
  /// Every block overwrites the last, which no loader can do.
  nothing,
  /// In one buffer that is allocated once, at the right size.
  samples,
};

struct Decoded {
  std::int64_t frames = 0;
  /// Interleaved.
  std::vector<float> samples{};
};

/// Decodes one of the stereo files to floats with the codec's own library, and checks nothing.
/// A failure shows as too few frames.
Decoded decode_bare(Encoding encoding, const std::filesystem::path& file, Keep keep);

}  // namespace throng::bench
