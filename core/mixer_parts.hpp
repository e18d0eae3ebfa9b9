#pragma once

#include <throng/mixer.hpp>

#include "core/engine.hpp"

#include <atomic>
#include <memory>
#include <mutex>

namespace throng {

struct Mixer::Parts : core::Shared {
  explicit Parts(const MixerConfig& config) : Shared(config), engine(*this) {}

  /// If the sound has the mixer's first stream.
  void start_feeding(const LayeredSound& sound, Mixer& mixer);

  core::Engine engine;
  std::atomic<bool> has_played{false};
  std::mutex feeding_mutex;
  /// From `StreamSource::start_feeding`.
  std::shared_ptr<void> feeding;
};

}  // namespace throng
