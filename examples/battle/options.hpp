#pragma once

#include <throng/result.hpp>

#include <filesystem>
#include <optional>

namespace battle {

inline constexpr const char* kUsage =
    "usage: throng-demo [-o FILE] [--sounds FOLDER] [--no-device]\n"
    "  -o FILE          the WAV to write (default: battle.wav)\n"
    "  --sounds FOLDER  your own sounds: laser.wav, explosion.wav, music.wav and so on\n"
    "  --no-device      do not play through the sound device\n";

struct Options {
  std::filesystem::path wav = "battle.wav";
  std::optional<std::filesystem::path> sounds{};
  bool use_device = true;
  bool help = false;
};

throng::Result<Options> parse_options(int argc, const char* const* argv);

}  // namespace battle
