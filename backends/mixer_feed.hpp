#pragma once

#include <throng/backend.hpp>
#include <throng/mixer.hpp>

#include <samplerate.h>

#include <array>
#include <memory>
#include <optional>
#include <span>

#include "backends/downmix.hpp"

namespace throng::backends {

/// A mixer's output at a device's rate and channel count. Where both match, it is untouched.
class MixerFeed final : public Feed {
 public:
  /// Refuses a format that no device has.
  static Result<std::unique_ptr<MixerFeed>> create(Mixer& mixer, DeviceFormat format);

  void fill(std::span<float> interleaved) noexcept THRONG_NONBLOCKING override;

 private:
  // Small, because the converter reads ahead by up to this much.
  static constexpr std::size_t kChunkFrames = 64;
  using Chunk = std::array<float, kChunkFrames * kMaxChannels>;

  MixerFeed(Mixer& mixer, DeviceFormat format);
  // Both give `mix_channels_`: at the mixer's rate, and at the device's.
  void render(std::span<float> mix) noexcept;
  void convert(std::span<float> mix) noexcept;
  static long supply_converter(void* self, float** samples) noexcept;

  Mixer& mixer_;
  /// Only if the device has too few speakers for a surround mixer.
  std::optional<Downmix> downmix_;
  std::size_t mix_channels_;
  std::size_t device_channels_;
  double rate_ratio_;
  /// Null if the rates are equal.
  std::unique_ptr<SRC_STATE, SRC_STATE* (*)(SRC_STATE*)> converter_{nullptr, src_delete};
  Chunk converter_input_{};
};

}  // namespace throng::backends
