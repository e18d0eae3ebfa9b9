#pragma once

#include <throng/audio_file.hpp>

#include <cstdint>
#include <string>
#include <vector>

#include "tests/support/signals.hpp"

// Audio files made by the real encoders.

namespace throng::test {

enum class Kind : std::uint8_t {
  wav,
  aiff,
  ima_wav,
  ms_adpcm_wav,
  ima_aiff,
  flac,
  ogg_flac,
  vorbis,
  opus,
  /// Variable bitrate, with a LAME header.
  mp3,
  /// Variable bitrate, with no header.
  bare_mp3,
};

inline constexpr Kind kEveryKind[] = {
    Kind::wav,      Kind::aiff,   Kind::ima_wav, Kind::ms_adpcm_wav, Kind::ima_aiff, Kind::flac,
    Kind::ogg_flac, Kind::vorbis, Kind::opus,    Kind::mp3,          Kind::bare_mp3};
inline constexpr Kind kKindsWithComments[] = {Kind::flac, Kind::ogg_flac, Kind::vorbis, Kind::opus};

std::string name_of(Kind kind);

struct Recording {
  Samples samples;
  int channels = 2;
  int sample_rate = 48'000;
  /// Such as "LOOPSTART=100".
  std::vector<std::string> comments{};
  /// For Opus and MP3, where it makes the bitrate constant. 0 is the encoder's choice.
  int kilobits = 0;
  /// For FLAC.
  int bits = 16;
  int ogg_serial = 1;
  /// For Opus.
  bool as_speech = false;
  /// For MP3.
  bool with_checksums = false;
};

std::string encode(Kind kind, const Recording& recording);
/// In one of libsndfile's formats.
std::string encode(int format, const Recording& recording);

/// Gliding tones and bursts of noise: no part is like another, and codecs use all their tools.
Samples music(int frames, int channels = 2);

/// Its name is "file".
AudioSource in_memory(const std::string& bytes);

}  // namespace throng::test
