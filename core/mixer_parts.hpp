#pragma once

#include <throng/mixer.hpp>

#include "core/engine.hpp"

#include <atomic>

namespace throng {

struct Mixer::Parts : core::Shared {
  explicit Parts(const MixerConfig& config) : Shared(config), engine(*this) {}

  core::Engine engine;
  std::atomic<bool> has_played{false};
};

}  // namespace throng
