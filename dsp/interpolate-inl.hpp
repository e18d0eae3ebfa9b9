// The interpolation kernel. kernels.cpp compiles it once for each instruction set.
//
// It needs no gathers and no table. While the step is near 1 or below, one vector of outputs reads
// about one vector of inputs, so each tap is an unaligned load with its lanes rearranged.
#if defined(THRONG_DSP_INTERPOLATE_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_DSP_INTERPOLATE_INL
#undef THRONG_DSP_INTERPOLATE_INL
#else
#define THRONG_DSP_INTERPOLATE_INL
#endif

#include "dsp/block_ops-inl.hpp"
#include "dsp/kernel.hpp"
#include "dsp/kernels.hpp"

#include <hwy/cache_control.h>
#include <hwy/highway.h>

#include <cstdint>

HWY_BEFORE_NAMESPACE();
namespace throng::dsp::HWY_NAMESPACE {

using Ints = hn::RebindToSigned<Floats>;
using IntVector = hn::Vec<Ints>;
inline constexpr Ints kInts;

/// The lanes' positions, relative to the first lane's frame, keep as many bits of fraction as a
/// float's mantissa has. They are derived afresh on each pass, so nothing accumulates.
inline constexpr int kLaneFractionBits = 23;
inline constexpr int kDroppedBits = kFractionBits - kLaneFractionBits;

/// A tick reads too little of each clip for the processor to notice and fetch ahead. This far on
/// lies what the voice will read in its next tick.
inline constexpr int kPrefetchFrames = 320;

// Ways to fetch taps. Each is made from the lanes' frame offsets; lane i of `tap(frames, k)` is
// `frames[offsets[i] + k]`.

/// For a step of exactly 1.
struct InOrder {
  HWY_INLINE explicit InOrder(IntVector /*offsets*/) {}
  HWY_INLINE static Vector tap(const float* frames, int k) { return load(frames + k); }
};

/// For a step below 1.
struct WithinOneVector {
  IntVector offsets;

  HWY_INLINE Vector tap(const float* frames, int k) const {
    return hn::TableLookupLanes(load(frames + k), hn::IndicesFromVec(kFloats, offsets));
  }
};

/// For any step up to `kMaxKernelStep`.
struct WithinTwoVectors {
  IntVector offsets;

  HWY_INLINE Vector tap(const float* frames, int k) const {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    // One instruction, which Highway exposes only from 1.0.5 on. All six taps share two loads.
    const IntVector lanes = hn::Add(offsets, hn::Set(kInts, k));
    return Vector{_mm512_permutex2var_ps(load(frames).raw, lanes.raw, load(frames + kLanes).raw)};
#else
    const IntVector last_lane = hn::Set(kInts, kLanes - 1);
    const auto lanes = hn::IndicesFromVec(kFloats, hn::And(offsets, last_lane));
    return hn::IfThenElse(hn::RebindMask(kFloats, hn::Gt(offsets, last_lane)),
                          hn::TableLookupLanes(load(frames + k + kLanes), lanes),
                          hn::TableLookupLanes(load(frames + k), lanes));
#endif
  }
};

/// The kernel's polynomials at each lane's fraction, split into even and odd parts.
struct Weights {
  Vector t;
  Vector middle_even;
  Vector middle_odd;
  Vector outer_even;
  Vector outer_odd;
};

HWY_INLINE Weights weights_at(IntVector positions) {
  // With the exponent of 2.0 put on it, the fraction reads as a float from 2 to 4.
  const IntVector fraction_bits = hn::Set(kInts, (1 << kLaneFractionBits) - 1);
  const IntVector shifted = hn::OrAnd(hn::BitCast(kInts, splat(2)), positions, fraction_bits);
  const Vector t = hn::Sub(hn::BitCast(kFloats, shifted), splat(3));
  const Vector t2 = hn::Mul(t, t);
  constexpr auto kM = kMiddlePair;
  constexpr auto kO = kOuterPair;
  return {t, hn::MulAdd(hn::MulAdd(splat(kM[4]), t2, splat(kM[2])), t2, splat(kM[0])),
          hn::MulAdd(hn::MulAdd(splat(kM[5]), t2, splat(kM[3])), t2, splat(kM[1])),
          hn::MulAdd(hn::MulAdd(splat(kO[4]), t2, splat(kO[2])), t2, splat(kO[0])),
          hn::MulAdd(splat(kO[3]), t2, splat(kO[1]))};
}

template <class Fetch>
HWY_INLINE Vector weigh(const float* frames, const Fetch& fetch, const Weights& weights) {
  const Vector x2 = fetch.tap(frames, 2);
  const Vector x3 = fetch.tap(frames, 3);
  const Vector sum = hn::Add(x3, x2);
  const Vector slope = hn::Sub(x3, x2);

  // The other pairs add only what departs from the line through the inner pair.
  const Vector x1 = fetch.tap(frames, 1);
  const Vector x4 = fetch.tap(frames, 4);
  Vector even = hn::MulAdd(hn::Sub(hn::Add(x4, x1), sum), weights.middle_even, sum);
  Vector odd =
      hn::MulAdd(hn::NegMulAdd(splat(3), slope, hn::Sub(x4, x1)), weights.middle_odd, slope);

  const Vector x0 = fetch.tap(frames, 0);
  const Vector x5 = fetch.tap(frames, 5);
  even = hn::MulAdd(hn::Sub(hn::Add(x5, x0), sum), weights.outer_even, even);
  odd = hn::MulAdd(hn::NegMulAdd(splat(5), slope, hn::Sub(x5, x0)), weights.outer_odd, odd);
  return hn::MulAdd(odd, weights.t, even);
}

template <class Fetch, bool kStereo>
class Interpolator {
 public:
  HWY_INLINE explicit Interpolator(const Reading& in)
      : lane_steps_(hn::Mul(hn::Iota(kInts, 0),
                            hn::Set(kInts, static_cast<std::int32_t>(in.step >> kDroppedBits)))),
        channels_(in.channels),
        position_(in.fraction),
        stride_(in.step * kLanes) {}

  HWY_INLINE Frames next() {
    const auto fraction = static_cast<std::uint32_t>(position_) >> kDroppedBits;
    const IntVector positions =
        hn::Add(lane_steps_, hn::Set(kInts, static_cast<std::int32_t>(fraction)));
    const Fetch fetch{hn::ShiftRight<kLaneFractionBits>(positions)};
    const Weights weights = weights_at(positions);
    const std::int64_t frame = whole_frames(position_);
    position_ += stride_;

    hwy::Prefetch(channels_[0] + frame + kPrefetchFrames);
    if constexpr (kStereo) hwy::Prefetch(channels_[1] + frame + kPrefetchFrames);
    const Vector left = weigh(channels_[0] + frame, fetch, weights);
    if constexpr (kStereo) return {left, weigh(channels_[1] + frame, fetch, weights)};
    return {left, left};
  }

 private:
  IntVector lane_steps_;
  std::array<const float*, 2> channels_;
  Fixed position_;
  Fixed stride_;
};

template <bool kStereo>
struct MixJob {
  const GainRamp& gain;
  Stereo out;

  template <class Fetch>
  HWY_NOINLINE void run(const Reading& in, int frames) const {
    Interpolator<Fetch, kStereo> source(in);
    accumulate(source, frames, gain, out);
  }
};

struct StoreJob {
  float* out;

  template <class Fetch>
  HWY_NOINLINE void run(const Reading& in, int frames) const {
    Interpolator<Fetch, false> source(in);
    float* const to = out;
    for (int at = 0; at < frames; at += kLanes) store(source.next().left, to + at);
  }
};

template <class Job>
HWY_INLINE void run_with_best_fetch(const Job& job, const Reading& in, int frames) {
  if (kLanes == 1 || in.step == kOneFrame) {
    job.template run<InOrder>(in, frames);
  } else if (in.step < kOneFrame && kLanes < 16) {
    job.template run<WithinOneVector>(in, frames);
  } else {
    job.template run<WithinTwoVectors>(in, frames);
  }
}

inline void mix(const Reading& in, int frames, const GainRamp& gain, Stereo out) {
  if (in.channels[1] == nullptr) {
    run_with_best_fetch(MixJob<false>{gain, out}, in, frames);
  } else {
    run_with_best_fetch(MixJob<true>{gain, out}, in, frames);
  }
}

inline void interpolate(const Reading& in, int frames, float* out) {
  run_with_best_fetch(StoreJob{out}, in, frames);
}

}  // namespace throng::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
