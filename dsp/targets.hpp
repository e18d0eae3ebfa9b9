#pragma once

// Include this before Highway. These are the targets that `Simd` names; those with vectors of
// unknown length are left out.
#define HWY_DISABLED_TARGETS \
  (~(HWY_AVX3 | HWY_AVX2 | HWY_SSE4 | HWY_NEON | HWY_EMU128 | HWY_SCALAR))
