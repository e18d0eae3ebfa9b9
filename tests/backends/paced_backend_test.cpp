#include <throng/paced_backend.hpp>

#include <gtest/gtest.h>
#include <throng/device_output.hpp>

#include <chrono>

#include "tests/backends/playback.hpp"
#include "tests/support/eventually.hpp"

namespace throng::test {
namespace {

/// Plays noise into a sink that fails once it has `samples` samples, and gives what it got.
Samples record(std::size_t samples, const PacedBackendSettings& settings) {
  Samples heard;
  const auto sink = [&](std::span<const float> block) -> Result<void> {
    heard.insert(heard.end(), block.begin(), block.end());
    if (heard.size() >= samples) return Error{"tape ran out"};
    return {};
  };
  Mixer mixer;
  DeviceOutput output{mixer, make_paced_backend(sink, settings)};
  mixer.play(add_stereo(mixer, stereo_noise(2000)));
  EXPECT_TRUE(eventually([&] { return output.status().state == DeviceState::no_device; }));
  EXPECT_EQ(output.status().reason, "tape ran out");
  return heard;
}

TEST(PacedBackend, PushesTheMixFromItsFirstFrameUntilTheSinkFails) {
  EXPECT_EQ(record(2 * 3000, {.block_frames = 500}), mix_of(stereo_noise(2000), 3000));
}

TEST(PacedBackend, PushesBlocksInTheSinksFormat) {
  EXPECT_EQ(record(1, {.format = DeviceFormat{16'000, 1}, .block_frames = 320}).size(), 320);
  EXPECT_EQ(record(1, {.block_frames = -1}).size(), 2 * 32);
}

TEST(PacedBackend, IsNeverAheadOfTheClock) {
  // A lower bound, which no load on the machine can break.
  const auto start = std::chrono::steady_clock::now();
  record(2 * 11 * 960, {.block_frames = 960});
  EXPECT_GE(std::chrono::steady_clock::now() - start, std::chrono::milliseconds(200));
}

TEST(PacedBackend, LetsABlockingSinkSetThePace) {
  // Two minutes of audio, which by the clock would outlast `eventually`.
  constexpr std::size_t kSamples = 48'000 * 120;
  EXPECT_EQ(record(kSamples,
                   {.format = DeviceFormat{48'000, 1}, .block_frames = 4800, .sink_blocks = true})
                .size(),
            kSamples);
}

TEST(PacedBackend, WithoutASinkIsNoDevice) {
  Mixer mixer;
  DeviceOutput output{mixer, make_paced_backend({})};
  EXPECT_FALSE(output.open_and_wait());
}

}  // namespace
}  // namespace throng::test
