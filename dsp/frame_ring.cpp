#include "dsp/frame_ring.hpp"

#include <algorithm>
#include <array>

namespace throng::dsp {

FrameRing::FrameRing(int channels, int capacity)
    : prefilter_(channels),
      channels_(channels),
      capacity_(capacity),
      values_(static_cast<std::size_t>(channels) * static_cast<std::size_t>(capacity)) {}

void FrameRing::restart(std::int64_t frame) noexcept {
  end_ = frame;
  next_input_ = frame - kPrefilterReach;
}

/// No frame lies before the prefilter's ringing at the start.
int FrameRing::frames_to_edge(std::int64_t frame) const noexcept {
  return capacity_ - static_cast<int>((frame + kPrefilterReach) % capacity_);
}

std::size_t FrameRing::place_of(int channel, std::int64_t frame) const noexcept {
  return static_cast<std::size_t>(std::int64_t{channel + 1} * capacity_ - frames_to_edge(frame));
}

void FrameRing::append(std::span<const float> interleaved) noexcept {
  const auto channels = static_cast<std::size_t>(channels_);
  std::array<std::array<float, Prefilter::kMostFrames + kPadding>, 2> filtered;
  while (!interleaved.empty()) {
    const auto block =
        interleaved.first(std::min(interleaved.size(), Prefilter::kMostFrames * channels));
    interleaved = interleaved.subspan(block.size());
    prefilter_.run(block, {filtered[0].data(), filtered[1].data()});
    const auto count = static_cast<int>(block.size() / channels);
    next_input_ += count;
    // Just after a restart, the first values have a history that is not theirs.
    const auto fresh =
        static_cast<int>(std::max<std::int64_t>(next_input_ - kPrefilterReach - end_, 0));
    const int before_edge = std::min(fresh, frames_to_edge(end_));
    for (int channel = 0; channel < channels_; ++channel) {
      const float* const values =
          filtered[static_cast<std::size_t>(channel)].data() + count - fresh;
      std::copy_n(values, before_edge, &values_[place_of(channel, end_)]);
      std::copy(values + before_edge, values + fresh,
                &values_[place_of(channel, end_ + before_edge)]);
    }
    end_ += fresh;
  }
}

void FrameRing::copy(int channel, std::int64_t first, int count, float* out) const noexcept {
  const int before_edge = std::min(count, frames_to_edge(first));
  out = std::copy_n(&values_[place_of(channel, first)], before_edge, out);
  if (count > before_edge) {
    std::copy_n(&values_[place_of(channel, first + before_edge)], count - before_edge, out);
  }
}

bool RingView::covers(std::int64_t begin, std::int64_t end) const noexcept {
  begin = std::max<std::int64_t>(begin, -kPrefilterReach);
  if (head.holds(begin)) begin = head.end;
  if (body.holds(begin)) begin = body.end;
  return begin >= end;
}

const float* RingView::window(int channel, std::int64_t first, int count, int /*laps*/,
                              float* scratch) const noexcept {
  first += origin;
  for (int done = 0; done < count;) {
    const std::int64_t frame = first + done;
    const Stretch& stretch = head.holds(frame) ? head : body;
    if (!stretch.holds(frame)) {
      scratch[done++] = 0;
      continue;
    }
    const auto frames = static_cast<int>(std::min<std::int64_t>(stretch.end - frame, count - done));
    stretch.ring->copy(channel, frame, frames, scratch + done);
    done += frames;
  }
  return scratch;
}

}  // namespace throng::dsp
