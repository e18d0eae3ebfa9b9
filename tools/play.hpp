#pragma once

#include <throng/result.hpp>
#include <throng/simd.hpp>

#include <filesystem>
#include <iosfwd>

namespace throng::tools {

struct PlayFileOptions {
  /// A scene or an audio file.
  std::filesystem::path file{};
  /// For an audio file: repeats its loop, or all of it, without end.
  bool loop = false;
  Simd max_simd = Simd::avx512;
};

/// `throng play`. Returns when the last frame has been heard. Warnings go to `log`.
Result<void> play(const PlayFileOptions& options, std::ostream& log);

}  // namespace throng::tools
