#pragma once

#include <throng/audio_file.hpp>

#include <atomic>

namespace throng::assets {

/// Shared between a load and the threads that watch it. Neither orders any other memory.
struct LoadWatch {
  const std::atomic<bool>* cancelled = nullptr;
  std::atomic<double> fraction = 0;
};

Result<Clip> load_watched(const AudioSource& source, const LoadOptions& options, LoadWatch& watch);

}  // namespace throng::assets
