// The code in docs/backends.md.

#include <gtest/gtest.h>
#include <throng/device_output.hpp>
#include <throng/paced_backend.hpp>

#include <atomic>
#include <functional>

#include "tests/backends/playback.hpp"
#include "tests/support/eventually.hpp"

namespace {

using throng::test::add_stereo;
using throng::test::eventually;
using throng::test::mix_of;
using throng::test::Samples;
using throng::test::stereo_noise;

/// Stands for a platform's audio API, which calls back for samples.
class Console {
 public:
  using Callback = std::function<void(float* samples, std::size_t count)>;

  bool open(int /*rate*/, int /*channels*/) { return is_open_ = true; }
  bool is_open() const { return is_open_; }
  int rate() const { return 48'000; }
  int channels() const { return 2; }
  void play(Callback callback) { callback_ = std::move(callback); }
  void close() { is_open_ = false; }

  Samples pull(std::size_t count) {
    Samples samples(count);
    callback_(samples.data(), count);
    return samples;
  }

 private:
  std::atomic<bool> is_open_ = false;
  Callback callback_;
};

class ConsoleBackend final : public throng::Backend {
 public:
  explicit ConsoleBackend(Console& console) : console_(console) {}
  ~ConsoleBackend() override { console_.close(); }

  throng::Result<throng::DeviceFormat> open(throng::DeviceFormat wanted) override {
    if (!console_.open(wanted.sample_rate, wanted.channels)) return throng::Error{"no audio port"};
    return throng::DeviceFormat{console_.rate(), console_.channels()};
  }

  throng::Result<void> start(throng::Feed& feed) override {
    console_.play([&feed](float* samples, std::size_t count) { feed.fill({samples, count}); });
    return {};
  }

 private:
  Console& console_;
};

TEST(OwnBackend, PlaysTheMix) {
  Console console;
  {
    throng::Mixer mixer;
    throng::DeviceOutput speakers{mixer, std::make_unique<ConsoleBackend>(console)};
    mixer.play(add_stereo(mixer, stereo_noise(2000)));
    ASSERT_TRUE(
        eventually([&] { return speakers.status().state == throng::DeviceState::playing; }));
    EXPECT_EQ(console.pull(2 * 3000), mix_of(stereo_noise(2000), 3000));
  }
  EXPECT_FALSE(console.is_open());
}

TEST(OwnBackend, TakesPushedBlocks) {
  struct {
    std::atomic<std::size_t> samples_sent = 0;
    bool send(std::span<const float> block) { return (samples_sent += block.size()) < 960; }
  } call;
  throng::Mixer mixer;

  auto send = [&](std::span<const float> block) -> throng::Result<void> {
    if (!call.send(block)) return throng::Error{"the call has ended"};
    return {};
  };
  const throng::PacedBackendSettings voice_chat{.format = {{16'000, 1}}, .block_frames = 320};
  throng::DeviceOutput output{mixer, throng::make_paced_backend(send, voice_chat)};

  output.open();
  ASSERT_TRUE(eventually([&] { return output.status().reason == "the call has ended"; }));
  EXPECT_EQ(call.samples_sent, 960);
}

}  // namespace
