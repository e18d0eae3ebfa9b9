#pragma once

#include "tests/support/scratch_dir.hpp"

#include <throng/result.hpp>

#include <array>
#include <cstdint>
#include <filesystem>
#include <string>

namespace throng::bench {

enum class Encoding : std::uint8_t { vorbis, opus, flac, mp3, mono_wav };
inline constexpr std::array kCompressed{Encoding::vorbis, Encoding::opus, Encoding::flac,
                                        Encoding::mp3};

/// "Vorbis".
std::string name_of(Encoding encoding);
/// "vorbis", for the names of measurements.
std::string id_of(Encoding encoding);

/// Files of chords over noise, in a folder of their own. Each is encoded when it is first wanted.
class MusicFiles {
 public:
  static constexpr int kShortSeconds = 10;

  Result<std::filesystem::path> get(Encoding encoding, int seconds = kShortSeconds) const;

 private:
  test::ScratchDir folder_;
};

}  // namespace throng::bench
