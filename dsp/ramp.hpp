#pragma once

#include <algorithm>
#include <cmath>

namespace throng::dsp {

/// A value on its way to a target. `Curve::at(from, to, progress)` gives the way its shape.
template <class Curve>
class Ramp {
 public:
  explicit Ramp(float value = 1) noexcept : from_(value), to_(value) {}

  /// Sets out from the present value. With no frames it arrives at once. Games repeat such calls on
  /// every frame, so one for the same target can only hasten it, and one that goes on in the same
  /// direction does not ease in again.
  void aim(float target, int frames) noexcept {
    if (target == to_ && frames >= remaining_) return;
    const float present = value();
    eased_ = Curve::kEases && (!moving() || (target > present) != (to_ > present));
    from_ = present;
    to_ = target;
    remaining_ = from_ == to_ ? 0 : frames;
    length_ = static_cast<unsigned>(remaining_) & 0x7FFF'FFFF;
  }
  void advance(int frames) noexcept { remaining_ = std::max(0, remaining_ - frames); }

  float value() const noexcept {
    if (remaining_ == 0) return to_;
    const double progress = 1 - static_cast<double>(remaining_) / length_;
    return Curve::at(from_, to_, eased_ ? progress * progress * (3 - 2 * progress) : progress);
  }
  float target() const noexcept { return to_; }
  int remaining_frames() const noexcept { return remaining_; }
  bool moving() const noexcept { return remaining_ > 0; }
  bool rests_at(float value) const noexcept { return remaining_ == 0 && to_ == value; }

 private:
  float from_;
  float to_;
  unsigned length_ : 31 = 0;
  unsigned eased_ : 1 = 0;
  int remaining_ = 0;
};

struct Straight {
  static constexpr bool kEases = false;
  static float at(double from, double to, double progress) noexcept {
    return static_cast<float>(from + (to - from) * progress);
  }
};

/// Equal ratios in equal times, which is how pitch is heard.
struct Geometric {
  static constexpr bool kEases = false;
  static float at(double from, double to, double progress) noexcept {
    return static_cast<float>(from * std::pow(to / from, progress));
  }
  /// The mean between two points of the curve.
  static double mean(double first, double last) noexcept {
    return first == last ? first : (last - first) / std::log(last / first);
  }
};

/// Moves the power, so that a fade-in and a fade-out of one length add up to a steady level.
struct EqualPower {
  static constexpr bool kEases = true;
  static float at(double from, double to, double share) noexcept {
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
