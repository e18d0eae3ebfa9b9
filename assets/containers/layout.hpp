#pragma once

#include <throng/decoder.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace throng::assets {

enum class Format : std::uint8_t { wav, aiff, flac, ogg_flac, vorbis, opus, mpeg };

struct Tags {
  std::optional<LoopRegion> loop{};
  /// As in an extensible WAV. 0 if there is none.
  std::int64_t channel_mask = 0;
};

/// What a walk through the frames of an MP3 has found.
struct MpegIndex {
  /// The Xing or Info frame is not counted. It is first, if `has_info_frame`.
  std::int64_t packets = 0;
  bool has_info_frame = false;
  /// How many packets before one must be decoded for it to come out right.
  int packets_before = 0;
  /// Of every `step`th packet, from the layout's `begin`.
  std::vector<std::int64_t> offsets{};
  std::int64_t step = 1;
};

/// What is learned from examining a file once, and then shared by all of its decoders.
///
/// A codec library is shown `header` followed by the bytes from `begin` to `end`, which is the same
/// file without its tags and pictures. So no voice pays for those, in time or in memory.
struct Layout {
  Format format;
  std::string header{};
  std::int64_t begin = 0;
  std::int64_t end = 0;
  Tags tags{};
  /// What an AIFF states beside the size of its audio, which is all that libsndfile goes by.
  std::int64_t least_frames = 0;
  int ogg_serial = 0;
  /// Some of an Opus file is coded as speech, as encoders do at low bitrates.
  bool has_opus_speech = false;
  MpegIndex mpeg{};
};

}  // namespace throng::assets
