#include "backends/mixer_feed.hpp"

#include <throng/ranges.hpp>

#include <algorithm>
#include <string>

namespace throng::backends {
namespace {

constexpr Range<int> kDeviceChannelsRange{1, 256};

/// `device` is silent beforehand.
void map_channels(std::span<const float> stereo, std::span<float> device, std::size_t channels) {
  for (std::size_t frame = 0; frame < stereo.size() / 2; ++frame) {
    const float left = stereo[2 * frame];
    const float right = stereo[2 * frame + 1];
    if (channels == 1) {
      // The mean cannot pass the limiter's ceiling, as a sum would.
      device[frame] = 0.5f * (left + right);
    } else {
      device[frame * channels] = left;
      device[frame * channels + 1] = right;
    }
  }
}

}  // namespace

MixerFeed::MixerFeed(Mixer& mixer, DeviceFormat format)
    : mixer_(mixer),
      channels_(static_cast<std::size_t>(format.channels)),
      rate_ratio_(static_cast<double>(format.sample_rate) / mixer.config().sample_rate) {}

Result<std::unique_ptr<MixerFeed>> MixerFeed::create(Mixer& mixer, DeviceFormat format) {
  if (!kClipRateRange.contains(format.sample_rate) ||
      !kDeviceChannelsRange.contains(format.channels)) {
    return Error{"cannot play " + std::to_string(format.channels) + " channels at " +
                 std::to_string(format.sample_rate) + " Hz"};
  }
  std::unique_ptr<MixerFeed> feed(new MixerFeed(mixer, format));
  if (format.sample_rate != mixer.config().sample_rate) {
    int error = 0;
    feed->converter_.reset(
        src_callback_new(supply_converter, SRC_SINC_MEDIUM_QUALITY, 2, &error, feed.get()));
    if (!feed->converter_) {
      return Error{std::string("cannot convert the sample rate: ") + src_strerror(error)};
    }
  }
  return feed;
}

void MixerFeed::fill(std::span<float> interleaved) noexcept THRONG_NONBLOCKING {
  if (channels_ == 2) return fill_stereo(interleaved);

  std::ranges::fill(interleaved, 0.0f);
  Chunk chunk;
  while (const std::size_t frames = std::min(interleaved.size() / channels_, kChunkFrames)) {
    const auto stereo = std::span(chunk).first(frames * 2);
    fill_stereo(stereo);
    map_channels(stereo, interleaved, channels_);
    interleaved = interleaved.subspan(frames * channels_);
  }
}

void MixerFeed::fill_stereo(std::span<float> stereo) noexcept {
  if (!converter_) return mixer_.render(stereo);
  // It always gives every frame, because the ratio is valid and its input never ends.
  src_callback_read(converter_.get(), rate_ratio_, static_cast<long>(stereo.size() / 2),
                    stereo.data());
  // Conversion brings out the peaks between the limited samples, which can be 3 dB higher. They
  // would wrap round in a backend that makes integers.
  for (float& sample : stereo) sample = std::clamp(sample, -1.0f, 1.0f);
}

long MixerFeed::supply_converter(void* self, float** samples) noexcept {
  auto& feed = *static_cast<MixerFeed*>(self);
  feed.mixer_.render(feed.converter_input_);
  *samples = feed.converter_input_.data();
  return kChunkFrames;
}

}  // namespace throng::backends
