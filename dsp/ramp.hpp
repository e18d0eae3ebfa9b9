#pragma once

#include <algorithm>
#include <cmath>

namespace throng::dsp {

/// A value on its way to a target. `Curve::at(from, to, progress)` gives the way its shape.
template <class Curve>
class Ramp {
 public:
  explicit Ramp(float value = 1) noexcept : from_(value), to_(value) {}

  /// Sets out from the present value. With no frames it arrives at once.
  void aim(float target, int frames) noexcept {
    from_ = value();
    to_ = target;
    length_ = from_ == to_ ? 0 : frames;
    remaining_ = length_;
  }
  void advance(int frames) noexcept { remaining_ = std::max(0, remaining_ - frames); }

  float value() const noexcept {
    if (remaining_ == 0) return to_;
    return Curve::at(from_, to_, 1 - static_cast<double>(remaining_) / length_);
  }
  float target() const noexcept { return to_; }
  int remaining_frames() const noexcept { return remaining_; }
  bool moving() const noexcept { return remaining_ > 0; }
  bool rests_at(float value) const noexcept { return remaining_ == 0 && to_ == value; }

 private:
  float from_;
  float to_;
  int length_ = 0;
  int remaining_ = 0;
};

struct Straight {
  static float at(double from, double to, double progress) noexcept {
    return static_cast<float>(from + (to - from) * progress);
  }
};

/// Equal ratios in equal times, which is how pitch is heard.
struct Geometric {
  static float at(double from, double to, double progress) noexcept {
    return static_cast<float>(from * std::pow(to / from, progress));
  }
  /// The mean between two points of the curve.
  static double mean(double first, double last) noexcept {
    return first == last ? first : (last - first) / std::log(last / first);
  }
};

/// Eases the power, so that a fade-in and a fade-out of one length add up to a steady level.
struct EqualPower {
  static float at(double from, double to, double progress) noexcept {
    const double share = progress * progress * (3 - 2 * progress);
    return static_cast<float>(std::sqrt(from * from * std::max(0.0, 1 - share) + to * to * share));
  }
};

using GainFade = Ramp<EqualPower>;

/// Spreads a jump in gain over several blocks when one is too short to hide it.
class Settling {
 public:
  void start(int frames) noexcept { remaining_ = frames; }

  /// How much of the way to its target a gain should go in the next `frames`.
  float next_share(int frames) noexcept {
    const int span = std::max(remaining_, frames);
    remaining_ = span - frames;
    return span == frames ? 1 : static_cast<float>(frames) / static_cast<float>(span);
  }

 private:
  int remaining_ = 0;
};

/// Lands exactly on `to` at a share of 1.
inline float approach(float from, float to, float share) noexcept {
  return to + (from - to) * (1 - share);
}

}  // namespace throng::dsp
