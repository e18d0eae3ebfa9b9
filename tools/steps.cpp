#include "tools/steps.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

namespace throng::tools {

std::int64_t to_frame(double seconds, int sample_rate) {
  return std::llround(seconds * sample_rate);
}

std::int64_t frame_of(const Cue& cue, int repetition, int sample_rate) {
  // Each time is rounded by itself, so that the rounding of `every` does not add up.
  return to_frame(cue.at + repetition * cue.every, sample_rate);
}

Steps::Steps(std::span<const Cue> cues, int sample_rate) : cues_(cues), sample_rate_(sample_rate) {
  heap_.reserve(cues.size());
  for (std::uint32_t i = 0; i < cues.size(); ++i) {
    if (cues[i].repeat > 0) heap_.push_back({frame_of(cues[i], 0, sample_rate), i, 0});
  }
  std::ranges::make_heap(heap_, std::greater{});
}

Step Steps::take() {
  std::ranges::pop_heap(heap_, std::greater{});
  const Step step = heap_.back();
  const Cue& cue = cues_[step.cue];
  if (const int repetition = step.repetition + 1; repetition < cue.repeat) {
    heap_.back() = {frame_of(cue, repetition, sample_rate_), step.cue, repetition};
    std::ranges::push_heap(heap_, std::greater{});
  } else {
    heap_.pop_back();
  }
  return step;
}

}  // namespace throng::tools
