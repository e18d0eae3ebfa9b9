#pragma once

#include "events/bank_draft.hpp"

#include <throng/clip.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace throng::events {

/// The part of its file that a sound plays, in frames of the file.
struct SoundRegion {
  std::int64_t start;
  std::int64_t end;
  /// None if the sound neither loops nor has loop points.
  std::optional<LoopRegion> loop;
};

/// Completes the sound's times and loop points by the file's. None, and a problem, if they do not
/// fit the file or each other. `owner` starts the message.
std::optional<SoundRegion> find_region(const AudioDraft& sound, const Clip& clip,
                                       const std::string& owner, Problems& problems);

}  // namespace throng::events
