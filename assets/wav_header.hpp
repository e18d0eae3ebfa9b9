#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace throng::assets {

/// All that comes before the samples of a 32-bit float WAV. Its length depends only on the
/// channels, so it can be rewritten once the number of frames is known. Without that number, it
/// tells a reader to read to the end.
std::string wav_header(int sample_rate, int channels, std::optional<std::uint64_t> frames);

}  // namespace throng::assets
