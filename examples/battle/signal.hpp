#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <vector>

// A very small synthesiser. Times are in seconds.

namespace battle {

/// Not the mixer's rate, so that every sound is resampled, as in most games.
inline constexpr int kClipRate = 44'100;

/// A value that changes with time.
using Curve = std::function<double(double seconds)>;
Curve steady(double value);
/// Starts at `from` and closes in on `to` by equal ratios, with this time constant.
Curve glide(double from, double to, double seconds);

enum class Wave : std::uint8_t { sine, saw, square };

/// Mono audio at `kClipRate`. Each operation gives a new signal.
class Signal {
 public:
  static Signal tone(double seconds, Wave wave, const Curve& hz);
  static Signal noise(double seconds, std::uint32_t seed);
  /// Sparse clicks of random size: debris and sparks.
  static Signal crackle(double seconds, const Curve& clicks_per_second, std::uint32_t seed);

  Signal low_pass(const Curve& hz, double q = 0.7) const;
  Signal band_pass(const Curve& hz, double q) const;
  Signal high_pass(const Curve& hz) const;
  /// Rises for `attack`, stays for `hold`, then falls 60 dB in `decay`.
  Signal envelope(double attack, double hold, double decay) const;
  /// Soft clipping, after scaling the peak to `drive`.
  Signal saturated(double drive) const;
  /// Adds a tail that falls 60 dB in `decay`.
  Signal reverberated(double decay, double wet) const;
  Signal delayed(double seconds) const;
  Signal with_peak(double peak) const;
  /// Cut or padded to this length, with a fade at the end.
  Signal lasting(double seconds) const;
  /// Folds what lies past this length back on to the start, so that it loops without a seam.
  Signal looped(double seconds) const;

  /// As long as the longer.
  Signal& operator+=(const Signal& other);
  friend Signal operator+(Signal a, const Signal& b) { return a += b; }

  const std::vector<float>& samples() const { return samples_; }

 private:
  struct FilterOutputs {
    double low, band, high;
  };

  template <class Function>
  static Signal generate(std::size_t frames, Function&& sample_at);
  template <class Function>
  Signal map(Function&& function) const;
  Signal filtered(double FilterOutputs::* output, const Curve& hz, double q) const;

  std::vector<float> samples_;
};

}  // namespace battle
