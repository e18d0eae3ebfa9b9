#pragma once

#include "dsp/kernels.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace throng::dsp {

/// A value for each group of frames in a block: first its peak over all channels, which the caller
/// then turns into the gain at its end.
class GroupGains {
 public:
  GroupGains(float first_gain, int frames) noexcept : frames_(frames) { gains_[0] = first_gain; }

  std::span<float> values() noexcept {
    return std::span(gains_).subspan(1, static_cast<std::size_t>(frames_ / kGroupFrames));
  }

  void measure(const Kernels& kernels, Block block) noexcept {
    const std::span<float> peaks = values();
    kernels.group_peaks(block.pair(0), frames_, peaks.data());
    for (int pair = 1; pair < block.pairs; ++pair) {
      std::array<float, kMaxGroups> more;
      kernels.group_peaks(block.pair(pair), frames_, more.data());
      for (std::size_t i = 0; i < peaks.size(); ++i) peaks[i] = std::max(peaks[i], more[i]);
    }
  }

  void apply(const Kernels& kernels, Block block, float ceiling) const noexcept {
    for (int pair = 0; pair < block.pairs; ++pair) {
      kernels.scale_groups(block.pair(pair), frames_, gains_.data(), ceiling);
    }
  }

 private:
  static constexpr std::size_t kMaxGroups = kMaxBlockFrames / kGroupFrames;

  int frames_;
  std::array<float, kMaxGroups + 1> gains_;
};

}  // namespace throng::dsp
