#pragma once

#include <throng/compressor_settings.hpp>

#include "dsp/kernels.hpp"

namespace throng::dsp {

/// A feed-forward peak compressor that decides once for each group of frames. The caller applies
/// the makeup gain.
class Compressor {
 public:
  /// Keeps the present gain reduction, so settings can change while it runs.
  void configure(const CompressorSettings& settings, int sample_rate) noexcept;
  /// Lets go at the release rate and then does nothing.
  void disable() noexcept { slope_ = 0; }

  void process(const Kernels& kernels, Stereo block, int frames) noexcept;
  /// For a block of silence.
  void rest(int frames) noexcept;

  float reduction_db() const noexcept { return reduction_db_; }
  float gain() const noexcept { return gain_; }

 private:
  float wanted_reduction_db(float peak) const noexcept;
  void follow(float wanted_db) noexcept;

  float threshold_db_ = 0;
  float knee_db_ = 0;
  float knee_start_ = 0;
  float slope_ = 0;
  float attack_decay_ = 0;
  float release_decay_ = 0;

  float held_db_ = 0;
  float reduction_db_ = 0;
  float gain_ = 1;
};

}  // namespace throng::dsp
