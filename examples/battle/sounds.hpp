#pragma once

#include <throng/clip.hpp>
#include <throng/result.hpp>

#include "examples/battle/kinds.hpp"

#include <filesystem>

namespace battle {

using Clips = ByKind<throng::Clip>;

throng::Result<Clips> synthesise_clips();

/// The same, but where the folder has a file such as `laser.wav`, that sound comes from it.
/// `kKindNames` has the names. A folder with none of them is an error.
throng::Result<Clips> load_clips(const std::filesystem::path& folder);

}  // namespace battle
