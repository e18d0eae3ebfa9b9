#pragma once

#include <throng/handles.hpp>
#include <throng/ranges.hpp>

#include "core/bus_gain.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace throng::core {

/// A `Duck` in gains and frames.
struct DuckRule {
  Bus by;
  float gain;
  float threshold;
  int attack_frames;
  int release_frames;
  int hold_frames;
};

/// The gain that a bus's ducks give it. Audio thread.
class Ducker {
 public:
  /// The rules must last until the next call. A duck that stays keeps its hold.
  void install(std::span<const DuckRule> rules) noexcept {
    const auto held = holds_;
    for (std::size_t i = 0; i < rules.size(); ++i) {
      if (i < rules_.size() && rules_[i].by == rules[i].by) continue;
      const auto old = std::ranges::find(rules_, rules[i].by, &DuckRule::by);
      holds_[i] = old != rules_.end() ? held[static_cast<std::size_t>(old - rules_.begin())] : 0;
    }
    rules_ = rules;
  }

  /// After a tick, in which `peak_of(bus)` was heard. True if that has changed the target.
  template <class PeakOf>
  bool listen(int frames, PeakOf peak_of) noexcept {
    const DuckRule* deepest = nullptr;
    for (std::size_t i = 0; i < rules_.size(); ++i) {
      const DuckRule& rule = rules_[i];
      const bool heard = peak_of(rule.by) >= rule.threshold;
      holds_[i] = heard ? rule.hold_frames + 1 : std::max(0, holds_[i] - frames);
      if (holds_[i] > 0 && (deepest == nullptr || rule.gain < deepest->gain)) deepest = &rule;
    }
    const float before = fade_.target();
    const float wanted = deepest != nullptr ? deepest->gain : 1;
    if (wanted != before) {
      fade_.aim(wanted,
                deepest != nullptr && wanted < before ? deepest->attack_frames : release_frames_);
    }
    if (deepest != nullptr) release_frames_ = deepest->release_frames;
    return wanted != before;
  }

  Sweep advance(int frames) noexcept { return step(fade_, frames); }
  bool moving() const noexcept { return fade_.moving(); }
  float gain() const noexcept { return fade_.value(); }
  float target() const noexcept { return fade_.target(); }

 private:
  std::span<const DuckRule> rules_;
  /// For each rule, the frames until it lets go.
  std::array<int, kMaxDucks> holds_{};
  dsp::GainFade fade_;
  /// Of the duck that set the target, which may have been removed since.
  int release_frames_ = 0;
};

}  // namespace throng::core
