// Vector code on whole blocks. kernels.cpp compiles it once for each instruction set.
#if defined(THRONG_DSP_BLOCK_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_DSP_BLOCK_OPS_INL
#undef THRONG_DSP_BLOCK_OPS_INL
#else
#define THRONG_DSP_BLOCK_OPS_INL
#endif

#include "dsp/kernel.hpp"
#include "dsp/kernels.hpp"

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace throng::dsp::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

using Floats = hn::ScalableTag<float>;
using Vector = hn::Vec<Floats>;
inline constexpr Floats kFloats;
inline constexpr int kLanes = static_cast<int>(hn::MaxLanes(kFloats));
static_assert(kGroupFrames % kLanes == 0);

/// Nested buses at full volume must not reach infinity, even in a meter's sum of squares.
inline constexpr float kLargestSample = 1e15f;

HWY_INLINE Vector splat(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Vector load(const float* from) { return hn::LoadU(kFloats, from); }
HWY_INLINE void store(Vector value, float* to) { hn::StoreU(value, kFloats, to); }
HWY_INLINE float largest(Vector value) { return hn::GetLane(hn::MaxOfLanes(kFloats, value)); }
HWY_INLINE Vector clip(Vector value, Vector ceiling) {
  return hn::Min(hn::Max(value, hn::Neg(ceiling)), ceiling);
}

/// A straight line, a vector at a time.
class Line {
 public:
  HWY_INLINE Line(float start, float slope)
      : value_(hn::MulAdd(hn::Iota(kFloats, 0), splat(slope), splat(start))),
        stride_(splat(slope * kLanes)) {}

  HWY_INLINE Vector next() {
    const Vector value = value_;
    value_ = hn::Add(value_, stride_);
    return value;
  }

 private:
  Vector value_;
  Vector stride_;
};

struct Frames {
  Vector left;
  Vector right;
};

/// Adds `frames` frames from `source.next()` to `out`.
template <class Source>
HWY_INLINE void accumulate(Source& source, int frames, const GainRamp& gain, Stereo out) {
  Line left_gain(gain.start[0], gain.slope[0]);
  Line right_gain(gain.start[1], gain.slope[1]);
  int at = 0;
  for (; at + kLanes <= frames; at += kLanes) {
    const Frames in = source.next();
    store(hn::MulAdd(in.left, left_gain.next(), load(out.left + at)), out.left + at);
    store(hn::MulAdd(in.right, right_gain.next(), load(out.right + at)), out.right + at);
  }
  if (at == frames) return;
  const auto wanted = hn::FirstN(kFloats, static_cast<std::size_t>(frames - at));
  const Frames in = source.next();
  const Vector left = hn::IfThenElseZero(wanted, in.left);
  const Vector right = hn::IfThenElseZero(wanted, in.right);
  store(hn::MulAdd(left, left_gain.next(), load(out.left + at)), out.left + at);
  store(hn::MulAdd(right, right_gain.next(), load(out.right + at)), out.right + at);
}

struct PlainSource {
  Stereo at;

  HWY_INLINE Frames next() {
    const Frames frames{load(at.left), load(at.right)};
    at = at.from(kLanes);
    return frames;
  }
};

inline void add(Stereo in, int frames, const GainRamp& gain, Stereo out) {
  PlainSource source{in};
  accumulate(source, frames, gain, out);
}

inline Levels scale(Stereo block, int frames, const GainRamp& gain) {
  Levels levels;
  for (std::size_t side = 0; side < 2; ++side) {
    float* const samples = side == 0 ? block.left : block.right;
    Line line(gain.start[side], gain.slope[side]);
    Vector peak = splat(0);
    Vector energy = splat(0);
    for (int at = 0; at < frames; at += kLanes) {
      const Vector scaled = clip(hn::Mul(load(samples + at), line.next()), splat(kLargestSample));
      store(scaled, samples + at);
      peak = hn::Max(peak, hn::Abs(scaled));
      energy = hn::MulAdd(scaled, scaled, energy);
    }
    levels.peak[side] = largest(peak);
    levels.energy[side] = hn::GetLane(hn::SumOfLanes(kFloats, energy));
  }
  return levels;
}

inline void group_peaks(Stereo block, int frames, float* peaks) {
  for (int group = 0; group < frames; group += kGroupFrames) {
    Vector peak = splat(0);
    for (int at = group; at < group + kGroupFrames; at += kLanes) {
      peak =
          hn::Max(peak, hn::Max(hn::Abs(load(block.left + at)), hn::Abs(load(block.right + at))));
    }
    *peaks++ = largest(peak);
  }
}

inline void scale_groups(Stereo block, int frames, const float* gains, float ceiling) {
  for (int group = 0; group < frames; group += kGroupFrames, ++gains) {
    Line line(gains[0], (gains[1] - gains[0]) / kGroupFrames);
    for (int at = group; at < group + kGroupFrames; at += kLanes) {
      const Vector gain = line.next();
      store(clip(hn::Mul(load(block.left + at), gain), splat(ceiling)), block.left + at);
      store(clip(hn::Mul(load(block.right + at), gain), splat(ceiling)), block.right + at);
    }
  }
}

inline void interleave(Stereo block, int frames, float* out) {
  for (int at = 0; at < frames; at += kLanes) {
    hn::StoreInterleaved2(load(block.left + at), load(block.right + at), kFloats, out + 2 * at);
  }
}

inline void decimate(float* samples, int frames_out, float* scratch) {
  constexpr int kPairs = kHalfBand.size();
  for (int at = 0; at < frames_out + 2 * kPairs; at += kLanes) {
    Vector even;
    Vector odd;
    hn::LoadInterleaved2(kFloats, samples + 2 * at, even, odd);
    store(even, samples + at);
    store(odd, scratch + at);
  }
  for (int at = 0; at < frames_out; at += kLanes) {
    const float* const odd = scratch + at + kPairs;
    Vector sum = hn::Mul(load(samples + at + kPairs), splat(0.5f));
    for (std::size_t pair = 0; pair < kHalfBand.size(); ++pair) {
      const Vector both = hn::Add(load(odd + pair), load(odd - 1 - pair));
      sum = hn::MulAdd(both, splat(kHalfBand[pair]), sum);
    }
    store(sum, samples + at);
  }
}

// No fused multiply-add, which would round differently by target.
inline void sparse_fir(const float* in, int frames, const SparseFir& fir, float* out) {
  const Vector centre = splat(fir.taps[0]);
  const Vector near = splat(fir.taps[1]);
  const Vector far = splat(fir.taps[2]);
  const int spacing = fir.spacing;
  const bool has_far = fir.taps[2] != 0;
  for (int at = 0; at < frames; at += kLanes) {
    const float* const x = in + at;
    Vector sum = hn::Mul(hn::Add(load(x - spacing), load(x + spacing)), near);
    if (has_far) {
      sum = hn::Add(sum, hn::Mul(hn::Add(load(x - 2 * spacing), load(x + 2 * spacing)), far));
    }
    store(hn::Add(sum, hn::Mul(load(x), centre)), out + at);
  }
}

}  // namespace throng::dsp::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
