#pragma once

#include <throng/audio_file.hpp>

#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

// Reading through a whole audio file in constant memory. Any thread may call these.

namespace throng::tools {

/// Room for one read of a file with this many channels.
std::vector<float> make_block(int channels);

enum class LoudnessKind : std::uint8_t {
  /// Gated, as in ITU-R BS.1770.
  integrated,
  /// For a file shorter than one gating block: of the 400 ms that hold it.
  momentary,
};

struct Measurement {
  AudioInfo info;
  /// The largest magnitude of any sample.
  float peak = 0;
  LoudnessKind loudness_kind = LoudnessKind::integrated;
  /// None for a file under the gate of -70 LUFS, or one whose rate is too low to weigh.
  std::optional<double> lufs{};
};

/// A file that is cut short, or holds NaN or infinity, is an error.
Result<Measurement> measure_audio(const std::filesystem::path& file);
/// Finds the same errors, and measures nothing.
Result<void> verify_audio(const std::filesystem::path& file);

}  // namespace throng::tools
