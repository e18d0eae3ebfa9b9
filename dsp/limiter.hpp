#pragma once

#include "dsp/kernels.hpp"

#include <vector>

namespace throng::dsp {

/// A look-ahead limiter with linked channels. Below its ceiling it only delays; above, no sample
/// gets past.
class Limiter {
 public:
  /// -1 dBFS, rounded down.
  static constexpr float kCeiling = 0.89125f;

  Limiter(int sample_rate, int pairs);

  int latency_frames() const noexcept { return static_cast<int>(recent_.size()) * kGroupFrames; }
  void process(const Kernels& kernels, Block block, int frames) noexcept;
  /// True if silence in would give silence out and change nothing.
  bool at_rest() const noexcept { return silent_groups_ > recent_.size() && gain_ == 1; }
  float gain() const noexcept { return gain_; }

 private:
  struct Group {
    /// The gain that brings the group's peak to the ceiling.
    float needed = 1;
    float envelope = 1;
  };

  float next_gain(float peak) noexcept;
  void delay(float* samples, float* line, int frames) const noexcept;

  /// The groups that are in the delay line.
  std::vector<Group> recent_;
  std::size_t oldest_ = 0;
  BlockBuffer delay_line_;
  int hold_groups_;
  float release_decay_;

  int hold_left_ = 0;
  float envelope_ = 1;
  float gain_ = 1;
  std::size_t silent_groups_ = 0;
};

}  // namespace throng::dsp
