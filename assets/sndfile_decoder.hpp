#pragma once

#include <throng/clip.hpp>
#include <throng/result.hpp>

#include <sndfile.h>

#include <cstdint>
#include <istream>
#include <memory>
#include <optional>
#include <span>

namespace throng::assets {

/// Decodes WAV, AIFF and FLAC from the start to the end. Its errors give the cause, for the caller
/// to put after the file's name.
class SndfileDecoder {
 public:
  /// The stream must outlive the decoder.
  static Result<SndfileDecoder> open(std::istream& file, std::int64_t file_bytes);

  int sample_rate() const noexcept { return info_.samplerate; }
  int channels() const noexcept { return info_.channels; }
  /// The header's word. None if it does not say.
  std::optional<std::int64_t> stated_frames() const noexcept;
  /// The file's first loop, as stated: it may be empty or reach past the end.
  std::optional<LoopRegion> stated_loop() const;

  /// Gives the number of frames read, which is 0 at the end. Ending early is an error.
  Result<std::int64_t> read(std::span<float> interleaved);

 private:
  SndfileDecoder(SNDFILE* handle, const SF_INFO& info) : handle_(handle, sf_close), info_(info) {}

  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle_;
  SF_INFO info_;
  std::int64_t frames_read_ = 0;
};

}  // namespace throng::assets
