// Compiles the effects' vector code for each instruction set.

#include "dsp/effects/effect_kernels.hpp"

#include "dsp/kernels.hpp"
#include "dsp/targets.hpp"

#include <array>
#include <cstddef>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "dsp/effects/effect_kernels.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include "dsp/effects/effect_ops-inl.hpp"

namespace throng::dsp::HWY_NAMESPACE {

EffectKernels effect_table() {
  return {.lanes = kLanes,
          .filter = effects::filter,
          .magnitude = effects::magnitude,
          .blend = effects::blend,
          .read = effects::read,
          .reverberate = effects::reverberate};
}

}  // namespace throng::dsp::HWY_NAMESPACE

#if HWY_ONCE
namespace throng::dsp {

EffectKernels effect_kernels_for(Simd cap) {
  // In the order of `Simd`.
  constexpr std::array<EffectKernels (*)(), 5> kTables{
      HWY_CHOOSE_FALLBACK(effect_table), HWY_CHOOSE_NEON(effect_table),
      HWY_CHOOSE_SSE4(effect_table), HWY_CHOOSE_AVX2(effect_table), HWY_CHOOSE_AVX3(effect_table)};
  return kTables[static_cast<std::size_t>(kernels_for(cap).simd)]();
}

}  // namespace throng::dsp
#endif
