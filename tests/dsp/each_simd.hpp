#pragma once

#include <gtest/gtest.h>

#include <string>

#include "dsp/resampler.hpp"
#include "tests/support/signals.hpp"

namespace throng::test {

/// Runs each test on every instruction set that the machine has.
class EachSimd : public testing::TestWithParam<Simd> {
 protected:
  static constexpr int kBlock = 256;

  /// One channel of a timeline, played from its start at unity gain.
  Samples play(const dsp::Timeline& timeline, double speed, int frames, std::size_t side = 0) {
    dsp::Resampler resampler(kernels);
    const dsp::Motion motion = dsp::Motion::steady(speed);
    dsp::Playhead playhead;
    Samples heard;
    for (int at = 0; at < frames; at += kBlock) {
      dsp::StereoBuffer buffer(kBlock);
      resampler.mix(timeline, playhead, motion, kBlock, {{1, 1}, {}}, buffer.view());
      playhead =
          timeline.course().wrapped({playhead.position + motion.distance(kBlock), playhead.laps});
      const float* const samples = side == 0 ? buffer.view().left : buffer.view().right;
      heard.insert(heard.end(), samples, samples + kBlock);
    }
    heard.resize(frames);
    return heard;
  }

  Samples play(const Samples& mono, double speed, int frames) {
    const dsp::Waveform clip(mono, 1);
    return play(dsp::Timeline(clip), speed, frames);
  }

  dsp::Kernels kernels = dsp::kernels_for(GetParam());
};

}  // namespace throng::test

#define THRONG_ON_EACH_SIMD(Suite)                                               \
  INSTANTIATE_TEST_SUITE_P(, Suite, testing::ValuesIn(throng::supported_simd()), \
                           [](const auto& info) { return std::string(to_string(info.param)); })
