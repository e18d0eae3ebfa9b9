#pragma once

#include <throng/simd.hpp>

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>

namespace throng {

/// What an effect will be given.
struct EffectFormat {
  int sample_rate = 48'000;
  /// 2, 6 or 8, in WAV order: left, right, centre, LFE, then the other pairs.
  int channels = 2;
  /// The longest block, at most 1024.
  int max_frames = 256;
  /// The widest instruction set that the mixer may use.
  Simd simd = Simd::avx512;
};

/// A view of planar channels.
struct EffectBlock {
  float* first;
  /// Floats from one channel to the next.
  int stride;
  int channels;
  /// A multiple of 32.
  int frames;

  std::span<float> channel(int index) const noexcept {
    return {first + std::ptrdiff_t{index} * stride, static_cast<std::size_t>(frames)};
  }
};

/// How a parameter goes from one value to another. `octaves` takes equal ratios in equal times.
enum class Blend : std::uint8_t { linear, octaves };

/// Declares a number of an effect that can change while it plays.
struct EffectParameter {
  /// Its name in a bank.
  std::string_view key;
  float min = 0;
  float max = 1;
  float initial = 0;
  std::string_view unit{};
  /// `octaves` needs a `min` above 0.
  Blend blend = Blend::linear;

  /// False for NaN.
  constexpr bool contains(float value) const noexcept { return value >= min && value <= max; }
  /// NaN gives `fallback`.
  constexpr float clamp(float value, float fallback) const noexcept {
    if (value < min) return min;
    if (value > max) return max;
    return contains(value) ? value : fallback;
  }
  /// Exactly `from` at a share of 0, and `to` at 1.
  float between(float from, float to, float share) const noexcept {
    if (blend == Blend::linear || share >= 1) return std::lerp(from, to, share);
    return from * std::pow(to / from, share);
  }
};

/// Changes the sound of one bus. Throng's own effects implement this too.
///
/// The `noexcept` functions but `parameters` run on the audio thread, so they must not lock,
/// allocate, free, wait or do I/O. The effect is destroyed on another thread.
class Effect {
 public:
  virtual ~Effect() = default;

  /// Called before any audio, off the audio thread. Allocate here.
  virtual void prepare(const EffectFormat& /*format*/) {}
  /// Works in place. Denormals are flushed to zero meanwhile.
  virtual void process(const EffectBlock& block) noexcept = 0;
  /// Forgets the audio so far, NaN included. Parameters keep the values last set, and arrive at
  /// once.
  virtual void reset() noexcept {}
  /// Whether it may still give sound if its input is silent from now on. While it says no and the
  /// bus is silent, `process` is not called. The default never cuts a tail, and never rests.
  virtual bool ringing() const noexcept { return true; }

  /// What `set_parameter` numbers. Any thread may ask, and the answer never changes.
  virtual std::span<const EffectParameter> parameters() const noexcept { return {}; }
  /// A fading snapshot calls this before every block. Smoothing is the effect's own job.
  virtual void set_parameter(int /*index*/, float /*value*/) noexcept {}
};

}  // namespace throng
