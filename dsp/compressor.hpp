#pragma once

#include <throng/compressor_settings.hpp>

#include "dsp/kernels.hpp"

#include <optional>

namespace throng::dsp {

class GroupGains;

/// Another signal for a compressor to listen to.
struct SideChain {
  Block block{};
  /// At 0 the block is not read.
  float gain = 0;
};

/// A feed-forward peak compressor that decides once for each group of frames. The caller applies
/// the makeup gain.
class Compressor {
 public:
  /// Keeps the present gain reduction, so settings can change while it runs.
  void configure(const CompressorSettings& settings, int sample_rate) noexcept;
  /// Lets go at the release rate and then does nothing.
  void disable() noexcept { slope_ = 0; }

  /// With no side chain, it listens to the block itself.
  void process(const Kernels& kernels, Block block, int frames,
               const std::optional<SideChain>& side_chain = {}) noexcept;
  /// For a block of silence.
  void rest(const Kernels& kernels, int frames,
            const std::optional<SideChain>& side_chain) noexcept;
  /// True if it is disabled and has let go.
  bool idle() const noexcept { return at_rest() && slope_ == 0; }

  float reduction_db() const noexcept { return reduction_db_; }
  float gain() const noexcept { return gain_; }

 private:
  bool at_rest() const noexcept { return held_db_ == 0 && reduction_db_ == 0; }
  /// False if all the gains would be 1.
  bool decide(const Kernels& kernels, const SideChain& heard, GroupGains& gains) noexcept;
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
