#pragma once

#include <throng/mixer.hpp>

#include "dsp/block.hpp"
#include "dsp/kernels.hpp"
#include "dsp/limiter.hpp"

#include <array>
#include <optional>
#include <span>

namespace throng::backends {

/// A surround mixer's output on fewer speakers. Channels that are each under the ceiling can add up
/// to more, so it has a limiter of its own if the mixer has one. Audio thread.
class Downmix {
 public:
  /// `channels` is 2 or 6, and fewer than the mixer's.
  Downmix(Mixer& mixer, int channels);
  Downmix(const Downmix&) = delete;
  Downmix& operator=(const Downmix&) = delete;

  /// As `Mixer::render`.
  void render(std::span<float> interleaved) noexcept;

 private:
  /// The limiter takes whole groups of frames.
  static constexpr int kChunkFrames = 4 * dsp::kGroupFrames;

  void fold_next_chunk() noexcept;

  Mixer& mixer_;
  int channels_;
  dsp::Kernels kernels_;
  std::optional<dsp::Limiter> limiter_;
  dsp::BlockBuffer planar_;
  std::array<float, std::size_t{kChunkFrames} * kMaxChannels> chunk_{};
  /// In `chunk_`.
  std::span<const float> unread_;
};

}  // namespace throng::backends
