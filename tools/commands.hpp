#pragma once

#include "tools/audio_diff.hpp"
#include "tools/scene.hpp"

#include <throng/offline.hpp>
#include <throng/result.hpp>
#include <throng/simd.hpp>

#include <filesystem>
#include <iosfwd>
#include <optional>

// `throng render`, `check` and `diff`, apart from reading their arguments. Results go to `out`, and
// warnings to `log`.

namespace throng::tools {

struct RenderOptions {
  std::filesystem::path scene{};
  std::filesystem::path output{};
  std::optional<std::filesystem::path> report{};
  int block_frames = kOfflineBlockFrames;
  Simd max_simd = Simd::avx512;
  /// For a `log` that is a terminal.
  bool shows_progress = false;
};

/// On an error neither output has changed, except that the report is written to say which streams
/// failed. It ends with a summary in `log`, since an output may be the standard one.
Result<void> render(const RenderOptions& options, std::ostream& log);

Result<void> check(const std::filesystem::path& file, std::ostream& out, std::ostream& log);

/// True if the files match.
Result<bool> diff(const std::filesystem::path& a, const std::filesystem::path& b, double tolerance,
                  std::ostream& out);

}  // namespace throng::tools
