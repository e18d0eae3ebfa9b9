// The voices' two-pole filter. kernels.cpp compiles it once for each instruction set.
#if defined(THRONG_DSP_FILTER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_DSP_FILTER_INL
#undef THRONG_DSP_FILTER_INL
#else
#define THRONG_DSP_FILTER_INL
#endif

#include "dsp/block_ops-inl.hpp"
#include "dsp/kernels.hpp"

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace throng::dsp::HWY_NAMESPACE {

// A recursion seems to need each output before the next. But a vector of outputs is the sum of each
// input's impulse response and of what the last two outputs leave behind, and only that last part
// waits for the vector before.
inline void two_pole(float* samples, int frames, const TwoPole& filter, TwoPoleState& state,
                     float* scratch) {
  samples[-2] = state.inputs[0];
  samples[-1] = state.inputs[1];
  state.inputs = {samples[frames - 2], samples[frames - 1]};
  const Vector of_sum = splat(filter.of_sum);
  const Vector of_difference = splat(filter.of_difference);
  for (int at = 0; at < frames; at += kLanes) {
    const Vector newest = load(samples + at);
    const Vector oldest = load(samples + at - 2);
    const Vector sum = hn::MulAdd(splat(2), load(samples + at - 1), hn::Add(newest, oldest));
    store(hn::MulAdd(of_difference, hn::Sub(newest, oldest), hn::Mul(of_sum, sum)), scratch + at);
  }

  Vector responses[kLanes];
  for (int lane = 0; lane < kLanes; ++lane) {
    responses[lane] = load(filter.response.data() + kGroupFrames - lane);
  }
  const Vector of_level = load(filter.of_level.data());
  const Vector of_slope = hn::Mul(responses[0], splat(filter.of_slope));
  const hn::RebindToSigned<Floats> ints;
  const auto last_lane = hn::IndicesFromVec(kFloats, hn::Set(ints, kLanes - 1));
  const auto lane_before = hn::IndicesFromVec(kFloats, hn::Set(ints, kLanes > 1 ? kLanes - 2 : 0));
  const bool subtracts = filter.subtracts;
  Vector level = splat(state.level);
  Vector slope = splat(state.slope);

  for (int at = 0; at < frames; at += kLanes) {
    Vector sums[2] = {splat(0), splat(0)};
    for (int lane = 0; lane < kLanes; ++lane) {
      sums[lane % 2] = hn::MulAdd(splat(scratch[at + lane]), responses[lane], sums[lane % 2]);
    }
    // Kept as a change from the last output, which a low cutoff would lose in rounding otherwise.
    const Vector change =
        hn::MulAdd(slope, of_slope, hn::MulAdd(level, of_level, hn::Add(sums[0], sums[1])));
    const Vector out = hn::Add(level, change);
    store(subtracts ? hn::Sub(load(samples + at), out) : out, samples + at);
    const Vector last = hn::TableLookupLanes(change, last_lane);
    slope = kLanes > 1 ? hn::Sub(last, hn::TableLookupLanes(change, lane_before)) : last;
    level = hn::Add(level, last);
  }
  state.level = hn::GetLane(level);
  state.slope = hn::GetLane(slope);
}

}  // namespace throng::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
