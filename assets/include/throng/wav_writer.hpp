#pragma once

#include <throng/result.hpp>
#include <throng/staged_file.hpp>

#include <cstdint>
#include <filesystem>
#include <span>

namespace throng {

/// Writes a 32-bit float WAV as the samples come, through a `StagedFile`: the target changes only
/// on `commit`. The same samples give the same bytes. Past 4 GB the file is RF64. 6 and 8
/// channels are marked as 5.1 and 7.1, in the order in which a mixer renders them.
/// One thread at a time.
class WavWriter {
 public:
  static Result<WavWriter> create(const std::filesystem::path& path, int sample_rate, int channels);

  /// Takes any number of samples, as long as they come to whole frames in the end.
  Result<void> write(std::span<const float> interleaved);
  /// As `StagedFile::finish`.
  Result<void> finish();
  /// Finishes if need be, and replaces the target.
  Result<void> commit();

 private:
  WavWriter(StagedFile file, std::filesystem::path path, int sample_rate, int channels);

  StagedFile file_;
  std::filesystem::path path_;
  int sample_rate_;
  int channels_;
  std::uint64_t samples_ = 0;
  bool finished_ = false;
};

/// Creates, writes and commits in one call.
Result<void> write_wav(const std::filesystem::path& path, std::span<const float> interleaved,
                       int sample_rate, int channels);

}  // namespace throng
