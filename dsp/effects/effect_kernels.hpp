#pragma once

#include <throng/simd.hpp>

#include "dsp/block.hpp"
#include "dsp/effects/ring.hpp"

#include <array>

namespace throng::dsp {

using FilterState = std::array<float, 2>;

/// What a second-order filter does in one vector's worth of frames.
struct FilterStride {
  /// The impulse response, after `kGroupFrames` zeros.
  std::array<float, 2 * kGroupFrames> response{};
  /// What each half of the state adds to each output, and each input to each half.
  std::array<std::array<float, kGroupFrames>, 2> from_state{};
  std::array<std::array<float, kGroupFrames>, 2> to_state{};
  /// What each half adds to the state. A low cutoff would be lost in the rounding of a factor
  /// near 1, so this is the change alone.
  std::array<FilterState, 2> drift{};
};

inline constexpr int kReverbLines = 16;
inline constexpr int kReverbStages = 3;
template <class T>
using PerLine = std::array<T, kReverbLines>;

/// One of a reverb's parallel paths. Each stage reads what the one before it wrote, and the last
/// adds `loop`, which reads what that stage wrote itself.
struct PathTaps {
  std::array<Tap, kReverbStages> stages;
  Tap loop;
  bool operator==(const PathTaps&) const = default;
};

/// The angle by which a pair of lines is turned into each other.
struct Turn {
  Sweep cos;
  Sweep sin;
};

/// A reverb's network during one chunk.
struct Network {
  /// Where each stage writes.
  std::array<PerLine<int>, kReverbStages> lines{};
  PerLine<PathTaps> paths{};
  std::array<Turn, kReverbLines / 2> turns{};
  /// The path that has gone by `share` toward `next`, or -1.
  int fading = -1;
  PathTaps next{};
  Sweep share{};
};

/// The effects' vector code for one instruction set. A magnitude is a sum of absolute values, which
/// keeps NaN where a peak would drop it.
struct EffectKernels {
  int lanes;

  void (*filter)(const FilterStride& stride, FilterState& state, float* samples, int frames);

  // These do one chunk.
  float (*magnitude)(const float* samples);
  /// Scales `samples`, and adds `other`.
  void (*blend)(float* samples, Sweep gain, const float* other, Sweep other_gain);
  /// Reads `tap`, faded by `share` toward `next` unless that is null.
  void (*read)(Ring& ring, const Tap& tap, const Tap* next, Sweep share, Chunk& out);
  /// Runs every stage. The outputs are the last stage's lines.
  void (*reverberate)(Ring& ring, const Network& network);
};

/// For the instruction set that `kernels_for` chooses.
EffectKernels effect_kernels_for(Simd cap);

}  // namespace throng::dsp
