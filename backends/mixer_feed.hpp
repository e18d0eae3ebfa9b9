#pragma once

#include <throng/backend.hpp>
#include <throng/mixer.hpp>

#include <samplerate.h>

#include <array>
#include <memory>
#include <span>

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
  using Chunk = std::array<float, kChunkFrames * 2>;

  MixerFeed(Mixer& mixer, DeviceFormat format);
  void fill_stereo(std::span<float> stereo) noexcept;
  static long supply_converter(void* self, float** samples) noexcept;

  Mixer& mixer_;
  std::size_t channels_;
  double rate_ratio_;
  /// Null if the rates are equal.
  std::unique_ptr<SRC_STATE, SRC_STATE* (*)(SRC_STATE*)> converter_{nullptr, src_delete};
  Chunk converter_input_{};
};

}  // namespace throng::backends
