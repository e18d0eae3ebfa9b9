#include <throng/device_output.hpp>

#include <gtest/gtest.h>

#include <atomic>
#include <thread>

#include "tests/backends/playback.hpp"
#include "tests/support/eventually.hpp"

namespace throng::test {
namespace {

/// Set up before the output is made. The test then plays the part of the audio thread.
struct Device {
  Result<DeviceFormat> opens_as = DeviceFormat{};
  Result<void> starts_as{};
  std::atomic<bool> may_open = true;
  std::atomic<bool> unplugged = false;

  std::atomic<int> opens = 0;
  std::atomic<int> wanted_rate = 0;
  std::atomic<Feed*> feed = nullptr;
  std::atomic<bool> closed = false;
  std::atomic<std::thread::id> closed_on{};
};

class ScriptedBackend final : public Backend {
 public:
  explicit ScriptedBackend(Device& device) : device_(device) {}
  ~ScriptedBackend() override {
    device_.closed_on = std::this_thread::get_id();
    device_.closed = true;
  }

  Result<DeviceFormat> open(DeviceFormat wanted) override {
    device_.wanted_rate = wanted.sample_rate;
    ++device_.opens;
    EXPECT_TRUE(eventually([this] { return device_.may_open.load(); }));
    return device_.opens_as;
  }
  Result<void> start(Feed& feed) override {
    device_.feed = &feed;
    return device_.starts_as;
  }
  Result<void> check() override {
    if (device_.unplugged) return Error{"unplugged"};
    return {};
  }

 private:
  Device& device_;
};

class Output : public testing::Test {
 protected:
  DeviceOutput& connect() {
    return output.emplace(mixer, std::make_unique<ScriptedBackend>(device));
  }

  bool reaches(DeviceState state) {
    return eventually([&] { return output->status().state == state; });
  }

  void expect_time_is_kept(const std::string& reason) {
    ASSERT_TRUE(reaches(DeviceState::no_device));
    EXPECT_EQ(output->status().reason, reason);
    EXPECT_EQ(output->open_and_wait().error().message, reason);
    EXPECT_TRUE(device.closed);
    const Voice voice = mixer.play(sound);
    ASSERT_TRUE(voice);
    EXPECT_TRUE(eventually([&] { return !mixer.is_playing(voice); }));
  }

  Device device;
  Mixer mixer;
  Sound sound = add_stereo(mixer, stereo_noise(2000));
  std::optional<DeviceOutput> output;
};

TEST_F(Output, StaysClosedUntilTheFirstPlay) {
  connect();
  // Time for a mistaken open to show. A slow machine can only make this pass.
  std::this_thread::sleep_for(std::chrono::milliseconds(50));
  EXPECT_EQ(output->status().state, DeviceState::closed);
  EXPECT_EQ(device.opens, 0);
  EXPECT_EQ(mixer.now(), 0);

  mixer.play(sound);
  EXPECT_TRUE(reaches(DeviceState::playing));
  EXPECT_EQ(device.opens, 1);
}

TEST_F(Output, ASlowOpenBlocksNobodyAndLosesNothing) {
  device.may_open = false;
  connect();
  const Voice voice = mixer.play(sound);
  ASSERT_TRUE(eventually([&] { return device.opens == 1; }));
  output->open();
  EXPECT_EQ(output->status().state, DeviceState::opening);
  EXPECT_TRUE(mixer.is_playing(voice));

  device.may_open = true;
  ASSERT_TRUE(reaches(DeviceState::playing));
  Samples heard(2 * 3000);
  device.feed.load()->fill(heard);
  EXPECT_EQ(heard, mix_of(stereo_noise(2000), 3000));
}

TEST_F(Output, OpensOnceForManyCallers) {
  device.opens_as = DeviceFormat{44'100, 1};
  connect();
  std::vector<std::thread> callers(4);
  for (auto& caller : callers) {
    caller = std::thread([this] {
      const auto format = output->open_and_wait();
      EXPECT_TRUE(format && *format == (DeviceFormat{44'100, 1}));
    });
  }
  for (auto& caller : callers) caller.join();
  EXPECT_EQ(device.opens, 1);
  EXPECT_EQ(output->status().format, (DeviceFormat{44'100, 1}));
}

TEST_F(Output, AsksForTheMixersRate) {
  Mixer slow({.sample_rate = 22'050});
  DeviceOutput speakers(slow, std::make_unique<ScriptedBackend>(device));
  ASSERT_TRUE(speakers.open_and_wait());
  EXPECT_EQ(device.wanted_rate, 22'050);
}

TEST_F(Output, KeepsTimeIfTheDeviceDoesNotOpen) {
  device.opens_as = Error{"nothing there"};
  connect().open();
  expect_time_is_kept("nothing there");
}

TEST_F(Output, KeepsTimeIfTheDeviceDoesNotStart) {
  device.starts_as = Error{"busy"};
  connect().open();
  expect_time_is_kept("busy");
}

TEST_F(Output, KeepsTimeIfTheFormatIsAbsurd) {
  device.opens_as = DeviceFormat{0, -1};
  connect().open();
  expect_time_is_kept("cannot play -1 channels at 0 Hz");
}

TEST_F(Output, KeepsTimeIfTheDeviceGoes) {
  ASSERT_TRUE(connect().open_and_wait());
  device.unplugged = true;
  expect_time_is_kept("unplugged");
}

TEST_F(Output, ANullBackendIsNoDevice) {
  output.emplace(mixer, nullptr);
  const Voice voice = mixer.play(sound);
  EXPECT_TRUE(eventually([&] { return !mixer.is_playing(voice); }));
  EXPECT_TRUE(reaches(DeviceState::no_device));
}

TEST_F(Output, CollectsWhilePlaying) {
  const auto garbage = leave_garbage(mixer);
  ASSERT_TRUE(connect().open_and_wait());
  ASSERT_FALSE(garbage.expired());
  Samples block(2 * 1024);
  device.feed.load()->fill(block);
  EXPECT_TRUE(eventually([&] { return garbage.expired(); }));
}

TEST_F(Output, ClosesOnItsOwnThreadInEveryState) {
  for (const DeviceState state :
       {DeviceState::closed, DeviceState::opening, DeviceState::playing}) {
    device.closed = false;
    connect();
    if (state != DeviceState::closed) output->open();
    if (state == DeviceState::playing) {
      ASSERT_TRUE(reaches(state));
    }
    output.reset();
    EXPECT_TRUE(device.closed);
    EXPECT_NE(device.closed_on.load(), std::this_thread::get_id());
  }
}

}  // namespace
}  // namespace throng::test
