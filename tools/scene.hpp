#pragma once

#include "events/bank_contents.hpp"
#include "tools/timeline.hpp"

#include <throng/result.hpp>

#include <cstdint>
#include <filesystem>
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

enum class Accept : std::uint8_t { scene, scene_or_bank };

/// The error lists every problem, as that of `load_bank` does.
Result<Scene> load_scene(const std::filesystem::path& file, Accept accept = Accept::scene);

/// A scene that plays an audio file once, past any compressor.
Result<Scene> scene_of_audio_file(const std::filesystem::path& file);

std::vector<events::KeyList> list_scene_keys();

}  // namespace throng::tools
