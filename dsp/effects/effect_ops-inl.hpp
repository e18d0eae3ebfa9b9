// The effects' vector code. effect_kernels.cpp compiles it once for each instruction set.
#if defined(THRONG_DSP_EFFECT_OPS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef THRONG_DSP_EFFECT_OPS_INL
#undef THRONG_DSP_EFFECT_OPS_INL
#else
#define THRONG_DSP_EFFECT_OPS_INL
#endif

#include "dsp/block_ops-inl.hpp"
#include "dsp/effects/effect_kernels.hpp"

#include <hwy/highway.h>

#include <cstddef>

HWY_BEFORE_NAMESPACE();
namespace throng::dsp::HWY_NAMESPACE::effects {

inline constexpr int kChunkVectors = kChunkFrames / kLanes;

HWY_INLINE Line line_of(Sweep sweep) {
  return {sweep.from, (sweep.to - sweep.from) * (1.0f / kChunkFrames)};
}
HWY_INLINE Vector total(Vector value) { return hn::SumOfLanes(kFloats, value); }

// Only the state passes from one vector to the next, so the recursion costs little.
inline void filter(const FilterStride& stride, FilterState& state, float* samples, int frames) {
  Vector responses[kLanes];
  for (int i = 0; i < kLanes; ++i) responses[i] = load(stride.response.data() + kGroupFrames - i);
  Vector first = splat(state[0]);
  Vector second = splat(state[1]);
  for (float* at = samples; at < samples + frames; at += kLanes) {
    const Vector in = load(at);
    Vector out = hn::Mul(first, load(stride.from_state[0].data()));
    out = hn::MulAdd(second, load(stride.from_state[1].data()), out);
    HWY_UNROLL(16)
    for (int i = 0; i < kLanes; ++i) out = hn::MulAdd(splat(at[i]), responses[i], out);
    store(out, at);

    Vector to_first = total(hn::Mul(in, load(stride.to_state[0].data())));
    Vector to_second = total(hn::Mul(in, load(stride.to_state[1].data())));
    to_first = hn::MulAdd(first, splat(stride.drift[0][0]), to_first);
    to_second = hn::MulAdd(first, splat(stride.drift[0][1]), to_second);
    first = hn::Add(first, hn::MulAdd(second, splat(stride.drift[1][0]), to_first));
    second = hn::Add(second, hn::MulAdd(second, splat(stride.drift[1][1]), to_second));
  }
  state = {hn::GetLane(first), hn::GetLane(second)};
}

inline float magnitude(const float* samples) {
  Vector sum = splat(0);
  for (int i = 0; i < kChunkFrames; i += kLanes) sum = hn::Add(sum, hn::Abs(load(samples + i)));
  return hn::GetLane(total(sum));
}

inline void blend(float* samples, Sweep gain, const float* other, Sweep other_gain) {
  Line own = line_of(gain);
  Line added = line_of(other_gain);
  for (int i = 0; i < kChunkFrames; i += kLanes) {
    store(hn::MulAdd(load(other + i), added.next(), hn::Mul(load(samples + i), own.next())),
          samples + i);
  }
}

HWY_INLINE void read_tap(Ring& ring, const Tap& tap, Chunk& out) {
  const float* const centre = ring.at(tap.age + tap.reach()) + tap.reach();
  Vector sums[kChunkVectors];
  for (int v = 0; v < kChunkVectors; ++v) {
    sums[v] = hn::Mul(load(centre + v * kLanes), splat(tap.weights[0]));
  }
  for (int i = 1; i <= tap.radius; ++i) {
    const Vector weight = splat(tap.weights[static_cast<std::size_t>(i)]);
    const int offset = i * tap.spacing;
    for (int v = 0; v < kChunkVectors; ++v) {
      const float* const at = centre + v * kLanes;
      sums[v] = hn::MulAdd(hn::Add(load(at - offset), load(at + offset)), weight, sums[v]);
    }
  }
  for (int v = 0; v < kChunkVectors; ++v) store(sums[v], out.data() + v * kLanes);
}

inline void fade_to(Ring& ring, const Tap& next, Sweep share, Chunk& out) {
  Chunk coming;
  read_tap(ring, next, coming);
  blend(out.data(), {1 - share.from, 1 - share.to}, coming.data(), share);
}

inline void read(Ring& ring, const Tap& tap, const Tap* next, Sweep share, Chunk& out) {
  read_tap(ring, tap, out);
  if (next != nullptr) fade_to(ring, *next, share, out);
}

/// A Hadamard transform of `Count` vectors, which multiplies their energy by `Count`.
template <int Count>
HWY_INLINE void scatter(Vector* values) {
  if constexpr (Count > 1) {
    scatter<Count / 2>(values);
    scatter<Count / 2>(values + Count / 2);
    HWY_UNROLL(8)
    for (int i = 0; i < Count / 2; ++i) {
      const Vector first = values[i];
      values[i] = hn::Add(first, values[i + Count / 2]);
      values[i + Count / 2] = hn::Sub(first, values[i + Count / 2]);
    }
  }
}

inline void scatter_into(Ring& ring, const PerLine<int>& lines, const PerLine<Chunk>& in) {
  PerLine<float*> out;
  for (std::size_t i = 0; i < kReverbLines; ++i) out[i] = ring.at(lines[i]);
  for (int frame = 0; frame < kChunkFrames; frame += kLanes) {
    Vector values[kReverbLines];
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < kReverbLines; ++i) values[i] = load(in[i].data() + frame);
    scatter<kReverbLines>(values);
    HWY_UNROLL(16)
    for (std::size_t i = 0; i < kReverbLines; ++i) store(values[i], out[i] + frame);
  }
  ring.publish();
}

HWY_INLINE void add_feedback(Ring& ring, const Network& network, PerLine<Chunk>& sum) {
  PerLine<Chunk> fed;
  for (std::size_t i = 0; i < kReverbLines; ++i) read_tap(ring, network.paths[i].loop, fed[i]);
  if (network.fading >= 0) {
    fade_to(ring, network.next.loop, network.share, fed[static_cast<std::size_t>(network.fading)]);
  }
  for (std::size_t pair = 0; pair < network.turns.size(); ++pair) {
    Line cosines = line_of(network.turns[pair].cos);
    Line sines = line_of(network.turns[pair].sin);
    for (int frame = 0; frame < kChunkFrames; frame += kLanes) {
      const Vector cos = cosines.next();
      const Vector sin = sines.next();
      const Vector x = load(fed[2 * pair].data() + frame);
      const Vector y = load(fed[2 * pair + 1].data() + frame);
      float* const to_x = sum[2 * pair].data() + frame;
      float* const to_y = sum[2 * pair + 1].data() + frame;
      store(hn::MulAdd(x, cos, hn::NegMulAdd(y, sin, load(to_x))), to_x);
      store(hn::MulAdd(x, sin, hn::MulAdd(y, cos, load(to_y))), to_y);
    }
  }
}

inline void reverberate(Ring& ring, const Network& network) {
  PerLine<Chunk> signals;
  for (std::size_t stage = 0; stage < kReverbStages; ++stage) {
    for (std::size_t i = 0; i < kReverbLines; ++i) {
      read_tap(ring, network.paths[i].stages[stage], signals[i]);
    }
    if (network.fading >= 0) {
      fade_to(ring, network.next.stages[stage], network.share,
              signals[static_cast<std::size_t>(network.fading)]);
    }
    if (stage + 1 == kReverbStages) add_feedback(ring, network, signals);
    scatter_into(ring, network.lines[stage], signals);
  }
}

}  // namespace throng::dsp::HWY_NAMESPACE::effects
HWY_AFTER_NAMESPACE();

#endif
