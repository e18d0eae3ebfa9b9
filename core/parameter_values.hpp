#pragma once

#include <throng/effect.hpp>

#include "dsp/ramp.hpp"

#include <algorithm>
#include <cstddef>
#include <span>
#include <utility>
#include <vector>

namespace throng::core {

/// The numbers of one effect or compressor: as the game has set them, on their way there, and
/// with the snapshots laid over. Made at set-up; from then on it belongs to the audio thread.
class ParameterValues {
 public:
  ParameterValues(std::span<const EffectParameter> declared, std::span<const float> initial) {
    values_.reserve(declared.size());
    for (std::size_t i = 0; i < declared.size(); ++i) {
      values_.push_back({declared[i], initial[i], initial[i], initial[i], initial[i]});
    }
  }

  /// The next `configure` leaves this one to commands, which keep the order of the game's calls.
  void bind(std::size_t index) noexcept { values_[index].bound = true; }
  void configure(std::span<const float> numbers) noexcept {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      if (!std::exchange(values_[i].bound, false)) aim(i, numbers[i], 0);
    }
  }
  void aim(std::size_t index, float target, int frames) noexcept {
    Value& value = values_[index];
    target = value.declared.clamp(target, value.to);
    if (target == value.to && frames >= value.progress.remaining_frames()) return;
    value.from = value.own();
    value.to = target;
    value.progress = Progress(0);
    value.progress.aim(1, frames);
  }

  // In this order, in each tick in which anything moves.

  /// True if any has further to go.
  bool advance(int frames) noexcept {
    bool moving = false;
    for (Value& value : values_) {
      value.progress.advance(frames);
      value.wanted = value.own();
      value.covered = 0;
      moving |= value.progress.moving();
    }
    return moving;
  }
  /// Shares add up, so the value as set does not show while one snapshot hands over to another.
  void blend(std::size_t index, float toward, float share) noexcept {
    if (share == 0) return;
    Value& value = values_[index];
    const float goal = value.declared.clamp(toward, value.wanted);
    value.covered = std::min(1.0f, value.covered + share);
    value.overlay = value.covered == share
                        ? goal
                        : value.declared.between(value.overlay, goal, share / value.covered);
    value.wanted = value.declared.between(value.own(), value.overlay, value.covered);
  }
  /// Calls `give(index, value)` for each that has changed.
  template <class Give>
  void flush(Give give) noexcept {
    for (std::size_t i = 0; i < values_.size(); ++i) {
      Value& value = values_[i];
      if (std::exchange(value.given, value.wanted) != value.wanted) give(i, value.given);
    }
  }

  std::size_t size() const noexcept { return values_.size(); }
  /// As of the last flush.
  float operator[](std::size_t index) const noexcept { return values_[index].given; }

 private:
  using Progress = dsp::Ramp<dsp::Straight>;

  struct Value {
    EffectParameter declared;
    float from;
    float to;
    float wanted;
    float given;
    Progress progress{1};
    /// What the snapshots so far ask for, and how far.
    float overlay = 0;
    float covered = 0;
    bool bound = false;

    float own() const noexcept { return declared.between(from, to, progress.value()); }
  };

  std::vector<Value> values_;
};

}  // namespace throng::core
