#include "backends/pulse_surround.hpp"

#include <pulse/error.h>
#include <pulse/simple.h>
#include <throng/paced_backend.hpp>

#include <cstdint>
#include <string>

#include "backends/rtaudio_stream.hpp"

namespace throng::backends {
namespace {

constexpr pa_channel_map kWavOrder{8,
                                   {PA_CHANNEL_POSITION_FRONT_LEFT, PA_CHANNEL_POSITION_FRONT_RIGHT,
                                    PA_CHANNEL_POSITION_FRONT_CENTER, PA_CHANNEL_POSITION_LFE,
                                    PA_CHANNEL_POSITION_REAR_LEFT, PA_CHANNEL_POSITION_REAR_RIGHT,
                                    PA_CHANNEL_POSITION_SIDE_LEFT, PA_CHANNEL_POSITION_SIDE_RIGHT}};

class PulseSurround final : public Backend {
 public:
  explicit PulseSurround(int buffer_frames)
      : buffer_frames_(buffer_frames),
        writer_(make_paced_backend([this](std::span<const float> block) { return write(block); },
                                   {.block_frames = buffer_frames, .sink_blocks = true})) {}

  Result<DeviceFormat> open(DeviceFormat wanted) override {
    const pa_sample_spec spec{PA_SAMPLE_FLOAT32NE, static_cast<std::uint32_t>(wanted.sample_rate),
                              static_cast<std::uint8_t>(wanted.channels)};
    pa_channel_map map = kWavOrder;
    map.channels = spec.channels;
    constexpr std::uint32_t kServersChoice = ~std::uint32_t{0};
    const auto bytes = static_cast<std::uint32_t>(
        static_cast<std::size_t>(kDeviceBuffers * buffer_frames_) * pa_frame_size(&spec));
    const pa_buffer_attr buffers{.maxlength = kServersChoice,
                                 .tlength = bytes,
                                 .prebuf = kServersChoice,
                                 .minreq = kServersChoice,
                                 .fragsize = kServersChoice};
    int error = 0;
    stream_.reset(pa_simple_new(nullptr, "Throng", PA_STREAM_PLAYBACK, nullptr, "Playback", &spec,
                                &map, &buffers, &error));
    if (!stream_) return Error{std::string("cannot open a surround stream: ") + pa_strerror(error)};
    return writer_->open(wanted);
  }

  Result<void> start(Feed& feed) override { return writer_->start(feed); }
  Result<void> check() override { return writer_->check(); }

 private:
  Result<void> write(std::span<const float> block) {
    if (pa_simple_write(stream_.get(), block.data(), block.size_bytes(), nullptr) < 0) {
      return Error{kDeviceLost};
    }
    return {};
  }

  int buffer_frames_;
  std::unique_ptr<pa_simple, void (*)(pa_simple*)> stream_{nullptr, pa_simple_free};
  /// Last, so that its thread ends before the stream does.
  std::unique_ptr<Backend> writer_;
};

}  // namespace

std::unique_ptr<Backend> make_pulse_surround(int buffer_frames) {
  return std::make_unique<PulseSurround>(buffer_frames);
}

}  // namespace throng::backends
