#pragma once

#include "tools/cue.hpp"

#include <compare>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

namespace throng::tools {

/// The frame nearest to a time.
std::int64_t to_frame(double seconds, int sample_rate);
std::int64_t frame_of(const Cue& cue, int repetition, int sample_rate);

/// One run of a cue.
struct Step {
  std::int64_t frame;
  std::uint32_t cue;
  int repetition;
  auto operator<=>(const Step&) const = default;
};

/// Walks through the runs of some cues, by frame and then in file order. It holds one step for
/// each cue however often that repeats, and only its constructor allocates.
class Steps {
 public:
  /// The cues must outlive it.
  Steps(std::span<const Cue> cues, int sample_rate);

  bool empty() const { return heap_.empty(); }
  const Step& next() const { return heap_.front(); }
  Step take();

 private:
  std::span<const Cue> cues_;
  int sample_rate_;
  std::vector<Step> heap_;
};

}  // namespace throng::tools
