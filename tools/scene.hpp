#pragma once

#include "events/bank_contents.hpp"
#include "tools/timeline.hpp"

#include <throng/result.hpp>

#include <cstdint>
#include <filesystem>
#include <iosfwd>
#include <vector>

namespace throng::tools {

/// A bank and a timeline, checked and loaded.
struct Scene {
  events::BankContents bank;
  /// It has no frames if the file is only a bank.
  Timeline timeline;
  /// Every file that was read.
  std::vector<std::filesystem::path> inputs;
};

enum class Purpose : std::uint8_t {
  perform,
  /// The file may be only a bank, and streamed files are read to their ends.
  check,
};

/// The error lists every problem, as that of `load_bank` does. Warnings go to `log`.
Result<Scene> load_scene(const std::filesystem::path& file, Purpose purpose, std::ostream& log);

/// A scene that streams an audio file, past any compressor: once, or in a loop without end.
Result<Scene> scene_of_audio_file(const std::filesystem::path& file, bool loop);

std::vector<events::KeyList> list_scene_keys();

}  // namespace throng::tools
