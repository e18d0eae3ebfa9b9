#include "backends/mixer_feed.hpp"

#include <throng/ranges.hpp>

#include <algorithm>
#include <string>

#include "backends/speakers.hpp"

namespace throng::backends {
namespace {

constexpr Range<int> kDeviceChannelsRange{1, 256};

/// For one frame. `device` is silent beforehand.
void map_channels(std::span<const float> mix, std::span<float> device) {
  if (mix.size() == 1) {
    device[0] = device[1] = mix[0];
  } else if (device.size() == 1) {
    // The mean cannot pass the limiter's ceiling, as a sum would.
    device[0] = 0.5f * (mix[0] + mix[1]);
  } else {
    std::ranges::copy(mix, device.begin());
  }
}

}  // namespace

MixerFeed::MixerFeed(Mixer& mixer, DeviceFormat format)
    : mixer_(mixer),
      mix_channels_(static_cast<std::size_t>(mixer.config().channels)),
      device_channels_(static_cast<std::size_t>(format.channels)),
      rate_ratio_(static_cast<double>(format.sample_rate) / mixer.config().sample_rate) {
  const int layout = layout_for(mixer.config().channels, format.channels);
  if (layout < mixer.config().channels) {
    downmix_.emplace(mixer, layout);
    mix_channels_ = static_cast<std::size_t>(layout);
  }
}

Result<std::unique_ptr<MixerFeed>> MixerFeed::create(Mixer& mixer, DeviceFormat format) {
  if (!kClipRateRange.contains(format.sample_rate) ||
      !kDeviceChannelsRange.contains(format.channels)) {
    return Error{"cannot play " + std::to_string(format.channels) + " channels at " +
                 std::to_string(format.sample_rate) + " Hz"};
  }
  std::unique_ptr<MixerFeed> feed(new MixerFeed(mixer, format));
  if (format.sample_rate != mixer.config().sample_rate) {
    int error = 0;
    feed->converter_.reset(src_callback_new(supply_converter, SRC_SINC_MEDIUM_QUALITY,
                                            static_cast<int>(feed->mix_channels_), &error,
                                            feed.get()));
    if (!feed->converter_) {
      return Error{std::string("cannot convert the sample rate: ") + src_strerror(error)};
    }
  }
  return feed;
}

void MixerFeed::fill(std::span<float> interleaved) noexcept THRONG_NONBLOCKING {
  if (device_channels_ == mix_channels_) return convert(interleaved);

  std::ranges::fill(interleaved, 0.0f);
  Chunk chunk;
  while (const std::size_t frames = std::min(interleaved.size() / device_channels_, kChunkFrames)) {
    const auto mix = std::span(chunk).first(frames * mix_channels_);
    convert(mix);
    for (std::size_t frame = 0; frame < frames; ++frame) {
      map_channels(mix.subspan(frame * mix_channels_, mix_channels_),
                   interleaved.first(device_channels_));
      interleaved = interleaved.subspan(device_channels_);
    }
  }
}

void MixerFeed::render(std::span<float> mix) noexcept {
  downmix_ ? downmix_->render(mix) : mixer_.render(mix);
}

void MixerFeed::convert(std::span<float> mix) noexcept {
  if (!converter_) return render(mix);
  // It always gives every frame, because the ratio is valid and its input never ends.
  src_callback_read(converter_.get(), rate_ratio_, static_cast<long>(mix.size() / mix_channels_),
                    mix.data());
  // Conversion brings out the peaks between the limited samples, which can be 3 dB higher. They
  // would wrap round in a backend that makes integers.
  for (float& sample : mix) sample = std::clamp(sample, -1.0f, 1.0f);
}

long MixerFeed::supply_converter(void* self, float** samples) noexcept {
  auto& feed = *static_cast<MixerFeed*>(self);
  feed.render(std::span(feed.converter_input_).first(kChunkFrames * feed.mix_channels_));
  *samples = feed.converter_input_.data();
  return kChunkFrames;
}

}  // namespace throng::backends
