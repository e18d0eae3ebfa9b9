#pragma once

#include <bit>
#include <string_view>

#include "assets/containers/layout.hpp"

// A loop is given as stated: it may be empty, or reach past the end.

namespace throng::assets {

/// The first loop in the body of a WAV's `smpl` chunk.
std::optional<LoopRegion> smpl_loop(std::string_view smpl, std::endian order);

/// From the bodies of an AIFF's `INST` and `MARK` chunks: the sustain loop, or else the release
/// loop.
std::optional<LoopRegion> aiff_loop(std::string_view inst, std::string_view mark);

/// Reads the comments of Vorbis, Opus and FLAC, which begin with the vendor's string. A loop tag
/// that cannot be understood is an error.
Result<Tags> read_comments(std::string_view comments, std::int64_t sample_rate);

/// Gathers the tags of a FLAC, whose metadata blocks may hold the chunks of the WAV or AIFF that it
/// was made from.
class FlacTags {
 public:
  static bool wants(int block_type) noexcept;
  void add(int block_type, std::string_view body);
  Result<Tags> tags() const;

 private:
  std::int64_t sample_rate_ = 0;
  std::string comments_;
  std::string smpl_;
  std::string inst_;
  std::string mark_;
};

}  // namespace throng::assets
