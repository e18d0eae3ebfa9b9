#pragma once

#include "events/bank_draft.hpp"

#include <throng/clip.hpp>

#include <cstdint>
#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

namespace throng::events {

/// The audio of one sound.
struct SoundAudio {
  Clip clip;
  /// In frames of `clip`. None: the clip's own.
  std::optional<LoopRegion> loop;
};

/// Loads the audio of a bank's sounds, each file and each conversion once.
class ClipLoader {
 public:
  explicit ClipLoader(Problems& problems) : problems_(problems) {}

  /// None, and a problem, if the file is bad or the loop points do not fit it.
  std::optional<SoundAudio> load(const std::string& owner, const SoundDraft& sound);

  std::vector<std::filesystem::path> files() const;

 private:
  const Result<Clip>& load_once(const std::filesystem::path& file);
  const Result<Clip>& convert_once(const Result<Clip>& original, int sample_rate,
                                   std::optional<LoopRegion> loop);

  Problems& problems_;
  /// By canonical path, so that two spellings of one file meet.
  std::map<std::filesystem::path, Result<Clip>> originals_;
  /// By entry of `originals_`, rate, and the loop's start and end.
  std::map<std::tuple<const void*, int, std::int64_t, std::int64_t>, Result<Clip>> conversions_;
};

}  // namespace throng::events
