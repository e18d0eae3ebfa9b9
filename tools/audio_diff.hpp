#pragma once

#include <throng/audio_file.hpp>

#include <string>

namespace throng::tools {

/// -80 dBFS. Instruction sets round differently, and their renders stay within this of each other.
inline constexpr double kDefaultTolerance = 1e-4;

struct Comparison {
  bool matches;
  /// For a person: how the two differ, where, and by how much.
  std::string description;
};

/// They match if rate, channels and length are equal, no sample is NaN or infinite, and no two
/// samples are further apart than `tolerance`. It reads in blocks.
Result<Comparison> compare_audio(AudioReader& a, AudioReader& b, double tolerance);

}  // namespace throng::tools
